"""One candidate's least-squares solution, from the shared R factor."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.arrays import Array, column_squares, inverse_of_triangle, orthonormalised
from reportgen.design.design import ESTIMATED, Design
from reportgen.errors import DataError
from reportgen.least_squares.factorisation import Factorisation
from reportgen.least_squares.rank import independent_columns, is_residue
from reportgen.least_squares.refinement import gradient
from reportgen.least_squares.system import Problem, System
from reportgen.rows.dataset import Dataset

_REFINE_ABOVE = 300  # the amplification of rounding past which the solution is refined
_BROKEN = 1e-9  # of a row's size: past it, the row lacks a relation among the columns
_WORST_CONDITION = 1e13  # past it, leverages and residuals have no digits left
_COSTLY_CELLS = 100_000
_REFINE_COSTLY_ABOVE = 1e5


@dataclass(frozen=True)
class Solution:
    """The fit in coordinates where the weighted design is orthonormal.

    With z a centred row of the joint design, q = z @ basis is its row of Q, and q @ effects its
    fitted value less `offset`. Every test is a statement about `effects`, whose classical
    covariance is sigma² times the identity.
    """

    design: Design
    system: System
    columns: Array  # each coefficient's place in the joint design
    response: int  # and the response's
    kept: Array  # which of the model's coefficients the data identify
    q: Array  # the basis, in the coordinates of `factor.r`
    r: Array
    inverse: Array
    effects: Array
    estimates: Array
    residual_squares: float
    is_exact: bool = False
    # For each estimated threshold or rate, the Gauss-Newton step that would fit better still.
    newton_steps: tuple[float, ...] = ()

    @property
    def factor(self) -> Factorisation:
        return self.system.factor

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def rows(self) -> int:
        return self.factor.rows

    @property
    def df(self) -> int:
        return self.rows - self.parameters

    @property
    def df_inference(self) -> float:
        """Infinite where no dispersion is estimated, so that t is normal."""
        return np.inf if self.system.problem.has_known_dispersion else self.df

    @property
    def parameters(self) -> int:
        """With the absorbed ones."""
        return self.rank + self.system.absorbed_df

    @property
    def all_estimates(self) -> Array:
        """One for each of the design's columns, 0 where it was dropped."""
        estimates = np.zeros(self.design.width)
        estimates[self.kept] = self.estimates
        return estimates

    @property
    def total_squares(self) -> float:
        """Of the response about its mean."""
        return float(self.system.spreads[self.response] ** 2)

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.residual_squares / self.df))

    @cached_property
    def places(self) -> Array:
        return np.asarray(self.columns[self.kept])

    @cached_property
    def terms(self) -> Array:
        return np.array(self.design.terms)[self.kept]

    @property
    def offset(self) -> float:
        return float(self.factor.centre[self.response]) * self.design.formula.intercept

    def _embedded(self, places: Array, weights: Array) -> Array:
        """Weights on the model's own columns, as weights on a centred row of the joint design."""
        spread = np.zeros((len(self.factor.centre), *weights.shape[1:]))
        spread[places] = weights
        if not self.design.formula.intercept:
            spread[0] = self.factor.centre[places] @ weights
        return spread

    @cached_property
    def basis(self) -> Array:
        return self._embedded(self.places, self.inverse)

    @cached_property
    def to_residual(self) -> Array:
        response = self._embedded(np.array([self.response]), np.ones(1))
        return np.asarray(response - self.basis @ self.effects)

    @cached_property
    def to_estimates(self) -> Array:
        """The coefficients are this times `effects`, with `offset` added to the intercept."""
        mapping = self.inverse.copy()
        if self.design.formula.intercept:
            mapping[0] -= self.factor.centre[self.places] @ self.inverse
        return mapping

    @cached_property
    def from_estimates(self) -> Array:
        """The inverse of `to_estimates`."""
        centres = self.factor.centre[self.places] * self.design.formula.intercept
        return np.asarray(self.r + np.outer(self.r[:, 0], centres))

    @cached_property
    def to_pulls(self) -> Array:
        return np.asarray(self.basis @ self.to_estimates.T)

    @cached_property
    def condition(self) -> float:
        return float(
            np.abs(self.inverse * np.sqrt(column_squares(self.r))[:, None]).sum(axis=0).max()
        )

    @cached_property
    def constant(self) -> Array | None:
        """The constant's direction, if the columns span it (as `0 + g` does)."""
        along = self.q[0]
        rest = (
            np.eye(1, len(self.q))[0] - self.q @ along if not self.design.formula.intercept else 0.0
        )
        return along if np.linalg.norm(rest) < 1e-13 * max(self.condition, 100) else None

    @cached_property
    def coordinates(self) -> Array:
        """Each of the model's columns, kept or dropped, in the basis."""
        return np.asarray(self.q.T @ _columns(self.design, self.factor)[:, self.columns])

    @cached_property
    def dependencies(self) -> dict[int, Array]:
        """Each dropped coefficient's place in the model, to its column in terms of the kept
        ones."""
        dropped = np.setdiff1d(self.design.listed, self.kept).astype(int)
        places = self.columns[dropped]
        combinations = self.to_estimates @ (
            self.q.T @ _columns(self.design, self.factor)[:, places]
        )
        if self.design.formula.intercept:
            combinations[0] += self.factor.centre[places]
        sizes = np.abs(combinations) * self.factor.norms[self.places, None]
        rounding = 1e-11 * sizes.max(axis=0, initial=0)
        if self.system.absorbed:
            rounding += 1e-11 * self.system.sizes[places]
        combinations[sizes <= rounding] = 0
        return dict(zip(dropped.tolist(), combinations.T, strict=True))

    def breaks_dependency(self, rows: Array, which: list[int]) -> Array:
        """Which rows of the model's own columns lack a relation that held in all fitted rows."""
        if not which:
            return np.zeros(len(rows), bool)
        combinations = np.array([self.dependencies[place] for place in which]).T
        own, others = rows[:, which], rows[:, self.kept]
        scale = np.abs(own) + np.abs(others) @ np.abs(combinations)
        if self.system.absorbed:
            scale += self.system.sizes[self.columns[which]] / np.sqrt(self.factor.weight)
        return np.asarray((np.abs(own - others @ combinations) > _BROKEN * scale).any(axis=1))


def _columns(design: Design, factor: Factorisation) -> Array:
    return factor.r if design.formula.intercept else factor.uncentred


def solve(design: Design, system: System, data: Dataset) -> Solution:
    factor, own, response = (
        system.factor,
        system.joint.places_of(design),
        system.joint.response_of(design),
    )
    columns, norms = _columns(design, factor), factor.norms
    is_least_squares = type(system.problem) is Problem
    if (
        is_least_squares
        and factor.rows > 1
        and is_residue(system.spreads[response], norms[response], 0)
    ):
        raise DataError.quoting_no_row(
            f"{data.name}: {design.formula.response} has the same value in all {factor.rows:,} "
            "fitted rows, so there is nothing to explain. Check the column and the filters."
        )
    kept = independent_columns(columns[:, own], system.sizes[own])
    if len(kept) + system.absorbed_df >= factor.rows or not len(kept):
        raise _unsupported(design, len(kept), system.absorbed_df, data)
    q, r = orthonormalised(columns[:, own[kept]])
    effects = q.T @ columns[:, response]
    squares = float(np.linalg.norm(columns[:, response] - q @ effects)) ** 2
    fit = Solution(
        design, system, own, response, kept, q, r, inverse_of_triangle(r), effects, effects, squares
    )
    if fit.condition > _WORST_CONDITION:
        raise DataError.quoting_no_row(
            f"{data.name}: the terms of the model {design.name} so nearly duplicate each other "
            "that its figures can't be computed reliably. Use fewer powers, or write them as "
            "poly(x, n) without raw = TRUE, which gives the same curve."
        )
    fit = _without_steps(fit)
    estimates = fit.to_estimates @ fit.effects
    estimates[0] += fit.offset
    fit = replace(fit, estimates=estimates)
    is_plain = is_least_squares and not (system.absorbed or fit.newton_steps)
    if is_plain and _needs_refining(fit):
        fit = _refined(_refined(fit, data), data)
    if system.problem.has_known_dispersion:
        return fit
    sizes = np.abs(fit.estimates) * norms[fit.places]
    if is_residue(fit.residual_squares**0.5, system.sizes[response], float(sizes.sum())):
        estimates = np.where(sizes < 1e-12 * sizes.max(), 0.0, fit.estimates)
        return replace(fit, estimates=estimates, residual_squares=0.0, is_exact=True)
    return fit


def _without_steps(fit: Solution) -> Solution:
    """The columns for estimated thresholds and rates, which come last, only widen the errors."""
    if ESTIMATED not in fit.design.terms:
        return fit
    free, steps = fit.terms == ESTIMATED, np.zeros(fit.design.width)
    steps[fit.kept] = fit.inverse @ fit.effects
    return replace(
        fit,
        effects=np.where(free, 0, fit.effects),
        residual_squares=fit.residual_squares + float(fit.effects[free] @ fit.effects[free]),
        newton_steps=tuple(steps[np.equal(fit.design.terms, ESTIMATED)].tolist()),
    )


def _needs_refining(fit: Solution) -> bool:
    """Rounding grows with the condition number, and where the residual is a tiny part of y."""
    closeness = fit.factor.norms[fit.response] / max(fit.residual_squares**0.5, 1e-300)
    if fit.rows * fit.rank > _COSTLY_CELLS:
        return fit.condition > _REFINE_COSTLY_ABOVE or closeness > 1e10
    return bool(max(fit.condition, closeness) > _REFINE_ABOVE)


def _refined(fit: Solution, data: Dataset) -> Solution:
    """One step of the corrected semi-normal equations (Björck 1987)."""
    places = [*fit.places.tolist(), fit.response]
    step = partial(
        gradient,
        design=fit.system.joint,
        places=places,
        estimates=fit.estimates,
        weights=data.weights,
    )
    found = data.fold(step, fit.system.joint.width + 4 * fit.rank)
    offsets = fit.factor.centre[fit.places] * fit.design.formula.intercept
    correction = found.centred(offsets) @ fit.inverse
    return replace(
        fit,
        estimates=fit.estimates + fit.to_estimates @ correction,
        residual_squares=max(found.residual_squares - float(correction @ correction), 0.0),
    )


def _unsupported(design: Design, rank: int, absorbed: int, data: Dataset) -> DataError:
    if not rank:
        return DataError.quoting_no_row(
            f"{data.name}: every predictor of the model {design.name} is zero."
        )
    counts = data.profile.counts
    ids = [name for name in design.formula.predictors if len(counts.get(name, ())) > data.rows / 2]
    hint = (
        f" {ids[0]} has a level for nearly every row: if it names the rows, make it the id."
        if ids
        else ""
    )
    return DataError.quoting_no_row(
        f"{data.name}: the model {design.name} has {design.width + absorbed:,} coefficients "
        f"but only {data.rows:,} usable {'row' if data.rows == 1 else 'rows'}, which leaves no "
        f"residual degrees of freedom to measure its error. Use fewer terms or more rows.{hint}"
    )
