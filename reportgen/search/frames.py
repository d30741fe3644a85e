"""Some of the rows with their weights, and each term's columns over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.search.structure import Term, width

_SWEEPS = 8  # over several absorbed categories; the search needs no more than a few digits
_FIRST_ROOM = 64
_CACHED_CELLS = 60_000  # for each column of a term, to stay in the processor's cache


def columns_of(term: Term, places: Sequence[Array]) -> Array:
    """With each piece taken at its own places among the rows."""
    first, *rest = (piece.columns.take(at, 1) for piece, at in zip(term, places, strict=False))
    return (first[:, None] * rest[0]).reshape(width(term), -1) if rest else first


@dataclass
class _Stack:
    columns: Array  # with room for more
    places: dict[Term, Array] = field(default_factory=dict)
    count: int = 0

    def append(self, term: Term, columns: Array) -> None:
        end = self.count + len(columns)
        if end > len(self.columns):
            full, self.columns = self.columns, np.empty((2 * end, columns.shape[1]))
            self.columns[: self.count] = full[: self.count]
        self.columns[self.count : end] = columns
        self.places[term], self.count = np.arange(self.count, end), end


@dataclass(frozen=True, eq=False)
class Frame:
    rows: Array  # places among all that are searched
    weights: Array
    fixed: Array  # the columns that every model has, over all searched rows
    groups: Sequence[Array]  # the absorbed levels' codes, likewise
    _columns: dict[Term, Array] = field(default_factory=dict, init=False)
    _squares: dict[Term, Array] = field(default_factory=dict, init=False)
    _products: dict[Term, Array] = field(default_factory=dict, init=False)

    @cached_property
    def root(self) -> Array:
        return np.sqrt(self.weights)

    @cached_property
    def total(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def is_plain(self) -> bool:
        return not self.groups and bool((self.weights == 1).all())

    @cached_property
    def _levels(self) -> list[tuple[Array, Array]]:
        """Each grouping's codes here, and its levels' weights."""
        return [
            (codes[self.rows], np.bincount(codes[self.rows], self.weights, codes.max() + 1))
            for codes in self.groups
        ]

    @cached_property
    def absorbed_leverage(self) -> Array:
        shares = (self.weights / totals[codes] for codes, totals in self._levels)
        return np.asarray(sum(shares, np.zeros(len(self.rows))))

    def level_effects(self, values: Array) -> Array:
        """What the absorbed levels explain of `values`, for all searched rows."""
        effects = np.zeros(self.fixed.shape[1])
        for _ in range(_SWEEPS if len(self.groups) > 1 else 1):
            for everywhere, (codes, totals) in zip(self.groups, self._levels, strict=True):
                sums = np.bincount(codes, self.weights * (values - effects[self.rows]), len(totals))
                effects += (sums / np.maximum(totals, 1e-300))[everywhere]
        return effects

    def weighted(self, columns: Array) -> Array:
        """Less the absorbed levels' means."""
        if self.groups:
            columns = columns - np.array([self.level_effects(own)[self.rows] for own in columns])
        return columns if self.is_plain else columns * self.root

    def columns(self, term: Term) -> Array:
        """The empty term stands for the fixed columns."""
        if (found := self._columns.get(term)) is None:
            if len(term) == 2 and self.is_plain:
                first, second = self.columns(term[:1]), self.columns(term[1:])
                found = (first[:, None] * second).reshape(-1, len(self.rows))
            else:
                own = columns_of(term, [self.rows] * 2) if term else self.fixed.take(self.rows, 1)
                found = self.weighted(own)
            self._columns[term] = found
        return found

    @cached_property
    def _fitted(self) -> "_Stack":
        return _Stack(np.empty((_FIRST_ROOM, len(self.rows))))

    def places(self, terms: Sequence[Term]) -> Array:
        """Among the columns that have been in any model so far, which these now join."""
        stack = self._fitted
        for term in terms:
            if term not in stack.places:
                stack.append(term, self.columns(term))
        return np.concatenate([stack.places[term] for term in terms])

    def products(self, terms: Sequence[Term]) -> Array:
        """Of their columns with all those. Each product is worked out once, whatever the models
        and the responses that need it."""
        stack, by_known = self._fitted, dict[int, list[Term]]()
        for term in terms:
            known = self._products[term].shape[1] if term in self._products else 0
            if known < stack.count:
                by_known.setdefault(known, []).append(term)
        for known, own in by_known.items():
            others, step = stack.columns[known : stack.count].T, 1 + _CACHED_CELLS // len(self.rows)
            for part in (own[start : start + step] for start in range(0, len(own), step)):
                found, start = np.concatenate(list(map(self.columns, part))) @ others, 0
                for term in part:
                    more = found[start : (start := start + len(self._columns[term]))]
                    self._products[term] = (
                        np.hstack([self._products[term], more]) if known else more
                    )
        return np.concatenate([self._products[term] for term in terms])

    def squares(self, term: Term) -> Array:
        if (found := self._squares.get(term)) is None:
            found = self._squares[term] = self.columns(term) @ self.columns(term).T
        return found
