"""One step of iteratively reweighted least squares, as a least-squares problem."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.outcomes import Outcomes
from reportgen.inference.distributions import normal_quantile
from reportgen.least_squares.absorption import Absorber
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.least_squares.system import Problem
from reportgen.rows.dataset import weights_of

_SURE = 30  # how far from the mean's link lie the rows of an absorbed level with one outcome
_RAREST = 1e-15  # a tail's chance


@dataclass(frozen=True, eq=False)
class LinearPredictor:
    coefficients: Array  # on the joint design's columns
    absorber: Absorber | None = None
    levels: Array = field(default_factory=lambda: np.zeros(0))  # the absorbed effects

    @classmethod
    def of(cls, fit: Solution) -> "LinearPredictor":
        coefficients = np.zeros(fit.system.joint.width)
        coefficients[fit.places] = fit.estimates
        if (absorbed := fit.system.absorbed) is None:
            return cls(coefficients)
        levels = absorbed.effects[:, fit.response] - absorbed.effects @ coefficients
        return cls(coefficients, absorbed.absorber, levels)

    def at(self, matrix: Array, block: Block) -> Array:
        """Less any offset."""
        linear: Array = matrix @ self.coefficients
        if self.absorber:
            linear += self.levels[self.absorber.places(block)].sum(axis=0)
        return linear

    def halfway_to(self, other: "LinearPredictor") -> "LinearPredictor":
        coefficients = (self.coefficients + other.coefficients) / 2
        return replace(self, coefficients=coefficients, levels=(self.levels + other.levels) / 2)


class Separation(NamedTuple):
    """Rows whose outcome some terms foretell without fail."""

    terms: tuple[str, ...]
    rows: int


class Position(NamedTuple):
    """Where some rows stand before a step."""

    matrix: Array
    outcome: Array
    weights: Array  # the config's
    offset: Array
    linear: Array  # with the offset
    mean: Array
    is_live: Array | bool  # not in an absorbed level whose outcome is sure


@dataclass(frozen=True, eq=False)
class Working(Problem):
    design: Design
    distribution: Distribution
    outcomes: Outcomes
    predictor: LinearPredictor | None = None  # None starts from the outcomes themselves
    is_newton: bool = False  # rows are weighted by the observed information
    # By absorbed category: -1 for each level that has only zeros, and 1 if it has only events.
    sure_levels: tuple[Array, ...] = ()
    # For Firth's adjustment: a centre and a basis that give each row's leverage at unit weight.
    leverages: tuple[Array, Array] | None = None
    # Known once it is solved.
    deviance: float = np.nan
    saturated: float = np.nan
    baseline: float = np.nan  # the intercept of a model that has nothing else but the offset
    separation: Separation | None = None

    @property
    def is_weighted(self) -> bool:
        return True

    @property
    def has_known_dispersion(self) -> bool:
        return self.distribution.is_discrete

    @property
    def is_adjusted(self) -> bool:
        return self.separation is not None

    @cached_property
    def response(self) -> int:
        return self.joint.response_of(self.design)

    def position(self, block: Block) -> Position:
        matrix, weights = self.joint.matrix(block), weights_of(block, self.weights)
        outcome, offset = matrix[:, self.response].copy(), self.design.offset(block)
        family, sides = self.distribution, self.sure_sides(block)
        if self.predictor:
            linear = self.predictor.at(matrix, block) + offset
        else:
            linear = family.link(family.first_mean(outcome, weights))
        if self.sure_levels:
            linear = np.where(sides, family.link(self.outcomes.mean) + _SURE * sides, linear)
        return Position(matrix, outcome, weights, offset, linear, family.mean(linear), sides == 0)

    def sure_sides(self, block: Block) -> Any:
        pairs = zip(self.sure_levels, self.design.groupings, strict=False)
        return np.sign(sum(sides[grouping.levels(block)] for sides, grouping in pairs))

    def weighed(self, at: Position) -> tuple[Array, Array]:
        """The matrix with the working response in it, and the working weights."""
        family, matrix = self.distribution, at.matrix
        slope = family.slope(at.mean)
        per_variance = at.weights * slope / family.variance(at.mean)
        score, weights = per_variance * (at.outcome - at.mean), per_variance * slope
        if self.leverages:
            centre, basis = self.leverages
            leverage, bend = weights * row_squares((matrix - centre) @ basis), family.bend(at.mean)
            score += leverage * bend / 2
            if self.is_newton and np.ndim(bend):
                # The adjustment moves with the mean, and a step that ignored that would overshoot.
                weights = weights + leverage * slope
        elif self.is_newton and not family.is_canonical:
            weights = at.weights * family.information(at.outcome, at.mean)
        matrix[:, self.response] = at.linear - at.offset + score / weights
        return matrix, weights

    def columns(self, block: Block) -> tuple[Array, Array]:
        return self.weighed(self.position(block))

    @property
    def has_exact_tails(self) -> bool:
        """A share or a rate has no distribution of its own to consult."""
        if not self.distribution.is_discrete:
            return True
        return not self.outcomes.fractions and (self.distribution.is_chance or not self.weights)

    def tails(self, block: Block, linear: Array, fit: Solution) -> tuple[Array, Array]:
        outcome, family = self.design.scale.original(block, self.design.learned), self.distribution
        dispersion = family.dispersion_in_tails(fit.residual_squares, self.deviance, fit.df)
        weights = weights_of(block, self.weights)
        return family.tails(outcome, family.mean(linear), weights, dispersion)

    def normal_scores(self, residuals: Residuals) -> Array | None:
        """Dunn and Smyth's (1996) randomised quantile residuals."""
        if not self.has_exact_tails:
            return None
        block = residuals.rows.block
        below, at_most = self.tails(block, residuals.fitted, residuals.fit)
        return scores_between(below, at_most, block.rows)


def scores_between(below: Array, at_most: Array, rows: Array) -> Array:
    """A normal score from within each outcome's step of the distribution function. The place
    comes from the row's number (by SplitMix64), so that every run gives the same."""
    mixed = rows.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    shares = below + (at_most - below) * ((mixed >> np.uint64(11)) * 2.0**-53)
    return normal_quantile(np.clip(shares, _RAREST, 1 - _RAREST))


def working_of(fit: Solution) -> Working:
    assert isinstance(fit.system.problem, Working)
    return fit.system.problem
