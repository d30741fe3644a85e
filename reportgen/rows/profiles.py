"""Mergeable summaries of the columns over the rows used."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.numbers import as_single
from reportgen.rows.group_totals import GroupTotals, counts_of

_TYPED_CODES = (
    [-200.0, -888.0, -777.0, -998.0, -997.0, -99.9, -999.9, -99.99, 999.9, 9999.9, 998.0, 888.0]
    + [-(10.0**digits - 1) for digits in range(1, 11)]
    + [10.0**digits - 1 for digits in range(2, 11)]
)
MISSING_CODES = frozenset([*_TYPED_CODES, *(as_single(c) for c in _TYPED_CODES if c % 1)])
_ROWS_AT_ONCE = 8_192


@dataclass(frozen=True)
class Extent:
    """A column's range, with any repeats of a usual missing-value code at its ends kept apart."""

    low: float
    high: float
    codes: Counter[float]

    @classmethod
    def of(cls, values: Array) -> "Extent":
        codes: Counter[float] = Counter()
        while len(values):
            low, high = float(values.min()), float(values.max())
            if not (ends := MISSING_CODES.intersection((low, high))):
                return cls(low, high, codes)
            for code in ends:
                codes[code] = int(np.count_nonzero(values == code))
                values = values[values != code]
        return cls(np.inf, -np.inf, codes)

    def __add__(self, other: "Extent") -> "Extent":
        return Extent(
            min(self.low, other.low), max(self.high, other.high), self.codes + other.codes
        )

    @property
    def least(self) -> float:
        return min([self.low, *self.codes])

    @property
    def greatest(self) -> float:
        return max([self.high, *self.codes])

    def suspect_codes(self) -> dict[float, int]:
        """The codes that are repeated and far from the other values."""
        width = self.high - self.low

        def far(code: float) -> bool:
            if code > 0:
                return code - self.high > 3 * width
            return code < self.low and (self.low >= 0 or self.low - code > width / 2)

        return {
            code: n for code, n in sorted(self.codes.items()) if n > 1 and width >= 0 and far(code)
        }


@dataclass(frozen=True)
class Moments:
    """Means and centred cross products, merged as in Chan, Golub and LeVeque (1979)."""

    count: int
    mean: Array
    products: Array

    @classmethod
    def of(cls, columns: Sequence[Array], rows: int) -> "Moments":
        total = cls(0, np.zeros(len(columns)), np.zeros((len(columns), len(columns))))
        for start in range(0, rows if columns else 0, _ROWS_AT_ONCE):
            values = np.array([column[start : start + _ROWS_AT_ONCE] for column in columns])
            mean = values.mean(axis=1)
            values -= mean[:, None]
            total += cls(values.shape[1], mean, values @ values.T)
        return total

    def __add__(self, other: "Moments") -> "Moments":
        if not (self.count and other.count):
            return self if self.count else other
        count, gap = self.count + other.count, other.mean - self.mean
        products = np.outer(gap, gap * (self.count * other.count / count))
        products += self.products
        products += other.products
        mean = self.mean + gap * (other.count / count)
        return Moments(count, mean, products)

    @property
    def sd(self) -> Array:
        return np.asarray(np.sqrt(np.diag(self.products) / (self.count - 1)))

    @property
    def correlations(self) -> Array:
        size = np.sqrt(np.diag(self.products))
        return np.asarray(np.clip(self.products / np.outer(size, size), -1, 1))


@dataclass(frozen=True)
class Profile:
    measured: tuple[str, ...]
    extents: dict[str, Extent]
    moments: Moments
    tallies: dict[str, GroupTotals]  # for categories and factor() columns

    @classmethod
    def of(cls, block: Block, measured: tuple[str, ...], counted: Sequence[str]) -> "Profile":
        counts = {name: counts_of(block[name]) for name in counted}
        extents = {name: Extent.of(block[name]) for name in measured}
        return cls(measured, extents, Moments.of([block[n] for n in measured], len(block)), counts)

    def __add__(self, other: "Profile") -> "Profile":
        extents = {name: extent + other.extents[name] for name, extent in self.extents.items()}
        tallies = {name: own + other.tallies[name] for name, own in self.tallies.items()}
        return Profile(self.measured, extents, self.moments + other.moments, tallies)

    @cached_property
    def counts(self) -> dict[str, Counter[float]]:
        """Of the rows with each level, from the lowest level up."""
        merged = {name: own.merged() for name, own in self.tallies.items()}
        return {
            name: Counter(dict(zip(own.keys[0].tolist(), own.totals[0].tolist(), strict=True)))
            for name, own in merged.items()
        }

    def mean(self, name: str) -> float:
        return float(self.moments.mean[self.measured.index(name)])
