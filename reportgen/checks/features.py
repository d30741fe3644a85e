"""The variables that residuals are examined against, on the sampled rows."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.functions import function_of, levelled_column, own_column
from reportgen.formulas.tree import Node
from reportgen.formulas.variables import variables
from reportgen.inference.distributions import normal_quantile
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.resolution import resolved

_SPLINE_KNOTS = np.array([0.05, 0.275, 0.5, 0.725, 0.95])  # Harrell's placement
ZIGZAG_PIECES = 12
_ZIGZAG_KNOTS = np.linspace(0, 1, ZIGZAG_PIECES + 1)


def rank_shares(values: Array) -> Array:
    """Mid-ranks over n + 1. Values that differ only by rounding are ties."""
    order = np.argsort(values)
    ascending = values[order]
    spread = ascending[-1 - len(values) // 20] - ascending[len(values) // 20]
    is_edge = np.ones(len(values) + 1, bool)
    is_edge[1:-1] = ascending[1:] - ascending[:-1] > 1e-10 * spread
    edges = np.flatnonzero(is_edge)
    shares = np.empty(len(values))
    shares[order] = ((edges[:-1] + edges[1:] + 1) / (2 * len(values) + 2)).repeat(
        edges[1:] - edges[:-1]
    )
    return shares


def bins(shares: Array, count: int) -> Array:
    """Equal groups by rank, cut alike from both ends so that a change of sign changes nothing."""
    place = (shares - 0.5) * count
    return np.asarray((place + np.copysign(0.5 + 1e-9, place)).astype(int) + count // 2)


def hinges(values: Array, knots: Array) -> Array:
    """A basis of the broken lines through these knots."""
    pieces: Array = np.clip(values, knots[:-1, None], knots[1:, None]) - knots[:-1, None]
    return pieces.T


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    values: Array
    node: Node | None = None  # None for fitted values, time and weights
    is_category: bool = False

    @cached_property
    def codes(self) -> Array:
        return np.asarray(np.unique(self.values, return_inverse=True)[1])

    @cached_property
    def levels(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def standard(self) -> Array:
        centred = self.values - self.values.mean()
        return np.asarray(centred / (np.sqrt(centred @ centred / len(centred)) or 1))

    @cached_property
    def shares(self) -> Array:
        return rank_shares(self.values)

    @cached_property
    def scores(self) -> Array:
        return normal_quantile(self.shares)

    @cached_property
    def fifths(self) -> Array:
        return self.codes if self.is_category else bins(self.shares, 5).astype(np.int8)

    @cached_property
    def ninths(self) -> Array:
        return bins(self.shares, 9).astype(np.int8)

    @cached_property
    def bends(self) -> bool:
        """Whether it has the three values that a curve needs."""
        inside = (self.values > self.values.min()) & (self.values < self.values.max())
        return not self.is_category and bool(inside.any())

    def columns(self) -> Array:
        """Centred, as it would enter a product."""
        if not self.is_category:
            return self.standard[:, None]
        dummies = (self.codes[:, None] == np.arange(self.levels)).astype(float)
        return np.asarray(dummies - dummies.mean(axis=0))

    @cached_property
    def square(self) -> Array:
        return np.array([self.standard, self.standard**2]).T

    @cached_property
    def cubic(self) -> Array:
        return np.vstack([self.square.T, self.standard * self.standard**2]).T

    @cached_property
    def spline(self) -> Array:
        """A natural cubic spline, which is straight beyond its outer knots."""
        knots = np.unique(np.quantile(self.standard, _SPLINE_KNOTS))
        if len(knots) < 3:
            return self.square
        cubes = np.maximum(self.standard - knots[:, None], 0)
        cubes *= cubes * cubes
        steps = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
        return np.vstack([self.standard, steps[:-1] - steps[-1]]).T

    @cached_property
    def zigzag(self) -> Array:
        """Enough pieces to follow a step or a wave."""
        return hinges(self.standard, np.unique(np.quantile(self.standard, _ZIGZAG_KNOTS)))


@dataclass
class Features:
    """Shared by the candidates, so that each variable is ranked once."""

    block: Block
    vocabulary: Vocabulary
    _made: dict[Node, Feature] = field(default_factory=dict)

    def of(self, design: Design) -> list[Feature]:
        """One per predictor: its log or root where only that enters, else the column itself."""
        by_variables: dict[tuple[Node, ...], list[Node]] = {}
        for factor in design.formula.factors:
            # A wave's column has no other effect to examine.
            if not (
                (function := function_of(factor))
                and function.cycle(factor)
                and function.result != "category"
            ):
                by_variables.setdefault(variables(factor), []).append(factor)
        return [self._feature(_representative(group), design) for group in by_variables.values()]

    def _feature(self, node: Node, design: Design) -> Feature:
        if node not in self._made:
            factor = design.factors.get(node)
            values = np.asarray(
                evaluate(
                    factor.node if factor else resolved(node, self.vocabulary),
                    self.block,
                    design.learned,
                )
            )
            levels = factor.levels if factor else levelled_column(node) in self.vocabulary.labels
            values = values[:, 0] if values.ndim == 2 else values
            self._made[node] = Feature(node.code, values, node, bool(levels))
        return self._made[node]


def _representative(factors: list[Node]) -> Node:
    first, own = factors[0], variables(factors[0])
    if itself := next((f for f in factors if (f,) == own or (own_column(f) and f == f.bare)), None):
        return itself
    function = function_of(first)
    rises = function is not None and function.shape is not None
    return first if rises or len(own) > 1 else own[0]
