"""Taking the effects of categories out of every column, without a column for each level.

The category with most levels is solved for directly. What is left is one equation for each level
of the others: inverted where those are few, and otherwise solved by conjugate gradients.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from reportgen.arrays import Array, column_squares
from reportgen.blocks.block import Block
from reportgen.design.groupings import Grouping
from reportgen.errors import DataError
from reportgen.rows.dataset import Dataset
from reportgen.rows.summaries import Sums

Columns = Callable[[Block], tuple[Array, Array]]  # a block's matrix, and its rows' weights

_INVERTED_LEVELS = 2_000
_KEPT_CELLS = 20_000_000  # of the table that exact leverages need
_SPARSEST = 20  # cells for each one that is not zero
_NULL = 1e-10  # of an eigenvalue, where the largest are near 1
_SOLVED = 1e-12
_MOST_ITERATIONS = 20_000
_SLICE_WIDTH = 2  # long slices, since each one's totals have a row for every level


def _indicators(levels: Sequence[Array], sizes: Sequence[int], weights: Array) -> Any:
    """A sparse matrix with a row for each row, and a column for each level of each category."""
    from scipy import sparse

    starts, count = np.cumsum([0, *sizes]), len(levels)
    places = (np.column_stack(levels) + starts[:-1]).ravel()
    steps = np.arange(0, len(places) + 1, count)
    return sparse.csr_array((weights.repeat(count), places, steps), (len(weights), starts[-1]))


@dataclass(frozen=True)
class _LevelSums(Sums):
    totals: Array  # of the weighted columns, by level
    squares: Array  # of each column
    pairs: Any  # the weight that each level shares with each level of the later categories


def _level_sums(block: Block, groupings: Sequence[Grouping], columns: Columns) -> _LevelSums:
    matrix, weights = columns(block)
    levels, sizes = [g.levels(block) for g in groupings], list(map(len, groupings))
    weighted = _indicators(levels, sizes, weights)
    pairs = 0
    if len(groupings) > 1:
        pairs = weighted.T.tocsr() @ _indicators(levels[1:], sizes[1:], np.ones(len(block)))
    return _LevelSums(weighted.T @ matrix, weights @ (matrix * matrix), pairs)


@dataclass(frozen=True, eq=False)
class Absorber:
    """The normal equations of some categories' effects, under one set of weights."""

    groupings: tuple[Grouping, ...]  # the one with most levels first
    weights: Array  # by level, for all the categories in turn
    shares: Any  # of each level of the first: its weight's shares in the others' levels
    others: Any  # the weights that the others' levels share with each other

    @cached_property
    def _starts(self) -> Array:
        return np.cumsum([0, *map(len, self.groupings)])

    @property
    def _first(self) -> int:
        return len(self.groupings[0])

    @property
    def first_places(self) -> Array:
        return self._starts[:-1]

    def places(self, block: Block) -> Array:
        """A row for each category: each row's level among all levels, negative if unseen."""
        levels = np.array([grouping.levels(block) for grouping in self.groupings])
        return np.where(levels < 0, levels, levels + self._starts[:-1, None])

    @cached_property
    def _quick_shares(self) -> Any:
        """Dense, unless nearly all are zero or there are too many."""
        is_dense = self.shares.nnz * _SPARSEST > np.prod(self.shares.shape) < _KEPT_CELLS
        return self.shares.toarray() if is_dense else self.shares

    @cached_property
    def _inverse(self) -> tuple[Array, int] | None:
        """Of the others' equations, with their rank."""
        if self.shares is None or self.shares.shape[1] > _INVERTED_LEVELS:
            return None
        shares = self._quick_shares
        spanned = shares.T @ (shares * self.weights[: self._first, None])
        equations = np.asarray(self.others.toarray() - spanned)
        scale = self.weights[self._first :] ** -0.5
        values, vectors = np.linalg.eigh(equations * np.outer(scale, scale))
        root = scale[:, None] * vectors[:, values > _NULL] / np.sqrt(values[values > _NULL])
        return root @ root.T, root.shape[1]

    @cached_property
    def _components(self) -> list[Array]:
        """For each later category: which levels, its own and the first's, are linked by rows."""
        from scipy import sparse
        from scipy.sparse.csgraph import connected_components

        found = []
        for start, end in zip(self._starts[1:-1], self._starts[2:], strict=True):
            links = self.shares[:, start - self._first : end - self._first]
            graph = sparse.block_array([[None, links], [links.T, None]])
            labels = np.zeros(len(self.weights), int)
            labels[np.r_[: self._first, start:end]] = connected_components(graph, directed=False)[1]
            found.append(labels)
        return found

    @cached_property
    def rank(self) -> int:
        """Exact, unless there are three categories or more and two have very many levels."""
        if self._inverse:
            return self._first + self._inverse[1]
        return len(self.weights) - sum(int(labels.max()) + 1 for labels in self._components)

    def totals(self, block: Block, values: Array) -> Array:
        """By level."""
        return np.bincount(
            self.places(block).ravel(), np.tile(values, len(self.groupings)), len(self.weights)
        )

    def spread_of(self, totals: Array) -> float:
        """As `leverage`, for the sum of some rows with these totals."""
        constant = totals[: self._first].sum() ** 2 / self.weights[: self._first].sum()
        squares = np.array([totals @ (totals / self.weights)])
        return float(totals @ self.effects(totals[:, None], squares)[:, 0] - constant)

    def is_linked(self, places: Array) -> Array:
        """Whether rows at these levels can be told from the fitted ones."""
        if self.rank == len(self.weights) - len(self.groupings) + 1:
            return np.ones(places.shape[1], bool)
        pairs = zip(self._components, places[1:], strict=True)
        return np.asarray(
            np.all(
                [np.ones(places.shape[1], bool), *(c[places[0]] == c[own] for c, own in pairs)],
                axis=0,
            )
        )

    def effects(self, totals: Array, squares: Array) -> Array:
        """By level, of the columns that have these weighted totals and sums of squares."""
        first, rest = totals[: self._first], totals[self._first :]
        means = first / self.weights[: self._first, None]
        if self.shares is None:
            return np.asarray(means)
        target = rest - self.shares.T @ first
        others = self._inverse[0] @ target if self._inverse else self._iterated(target, squares)
        return np.vstack([means - self.shares @ others, others])

    def _iterated(self, target: Array, squares: Array) -> Array:
        own, later = np.split(self.weights[:, None], [self._first])
        back, solution, left = self.shares.T.tocsr(), 0 * target, target.copy()
        direction = left / later
        size, enough = (left * direction).sum(axis=0), _SOLVED**2 * squares
        for _ in range(_MOST_ITERATIONS):
            if not (active := size > enough).any():
                return solution
            image = self.others @ direction - back @ (own * (self.shares @ direction))
            step = np.divide(size, (direction * image).sum(axis=0), out=0 * size, where=active)
            solution, left = solution + step * direction, left - step * image
            before, size = size, (left * left / later).sum(axis=0)
            direction = (
                left / later + np.divide(size, before, out=0 * size, where=active) * direction
            )
        raise DataError.quoting_no_row(
            "The absorbed categories are so thinly linked that their effects can't be told "
            "apart. Absorb fewer of them, or coarser ones."
        )

    def within(self, places: Array, columns: Array, root_weight: Array) -> Array:
        """What the categories leave of further weighted columns, given all the fitted rows."""
        sizes = list(map(len, self.groupings))
        weighted = _indicators(list(places - self._starts[:-1, None]), sizes, root_weight)
        return np.asarray(
            columns - weighted @ self.effects(weighted.T @ columns, column_squares(columns))
        )

    @cached_property
    def _reach(self) -> tuple[Array, Array] | None:
        if self._inverse is None or np.prod(self.shares.shape) > _KEPT_CELLS:
            return None
        reach = self._quick_shares @ self._inverse[0]
        return reach, np.asarray((self._quick_shares * reach).sum(axis=1)).ravel()

    def leverage(self, places: Array) -> Array:
        """At unit weight, beyond the constant's. With very many levels in two categories it is
        that of a balanced table."""
        constant = 1 / self.weights[: self._first].sum()
        if self._reach is None or self._inverse is None:
            return np.asarray((1 / self.weights[places] - constant).sum(axis=0))
        (reach, own), first, rest = self._reach, places[0], places[1:] - self._first
        leverage = 1 / self.weights[first] + own[first] - constant
        for one in rest:
            leverage += sum(self._inverse[0][one, other] for other in rest) - 2 * reach[first, one]
        return np.asarray(leverage)


@dataclass(frozen=True, eq=False)
class Absorbed:
    """The categories' effects on some columns, less each column's mean, which thus stays."""

    absorber: Absorber
    effects: Array
    spreads: Array  # each column's weighted norm about its mean, before

    @classmethod
    def of(cls, groupings: Sequence[Grouping], columns: Columns, data: Dataset) -> "Absorbed":
        """The first of the `columns` is the constant."""
        ordered = tuple(sorted(groupings, key=lambda grouping: -len(grouping)))
        first, origin = len(ordered[0]), columns(data.sample.take(slice(100)))[0].mean(axis=0)
        origin[0] = 0
        shifted = partial(_shifted, columns=columns, origin=origin)
        step = partial(_level_sums, groupings=ordered, columns=shifted)
        sums = data.fold(step, max(_SLICE_WIDTH, len(origin) // 10))
        weights, shares, others = sums.totals[:, 0], None, None
        if len(ordered) > 1:
            shares = (sums.pairs[:first] / weights[:first, None]).tocsr()
            others = sums.pairs[first:]
        absorber = Absorber(ordered, weights, shares, others)
        total = sums.totals[:first].sum(axis=0)
        means = total / total[0]
        effects = absorber.effects(sums.totals - np.outer(weights, means), sums.squares)
        return cls(absorber, effects, np.sqrt(np.maximum(sums.squares - total * means, 0)))

    def at(self, places: Array) -> Array:
        return np.asarray(sum(self.effects.take(own, axis=0) for own in places))


def _shifted(block: Block, columns: Columns, origin: Array) -> tuple[Array, Array]:
    matrix, weights = columns(block)
    return matrix - origin, weights
