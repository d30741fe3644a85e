"""A last row that may sum up the others, though it has no label that says so, nor exact sums."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from reportgen.arrays import Array
from reportgen.sources.spellings import label_shape, looks_like_value

_LABELS_COMPARED = 200
_FEWEST_ROWS = 4
_ROUNDED = 0.03  # what rounding the cells, or the total, may do to a sum
_NO_ACCIDENT = 1e-3
_ALIKE = 1.6  # sums over the same rows are about the same multiple of each column's mean


class Ending(NamedTuple):
    """A column's last number, and what those before it come to."""

    last: float
    rows: int
    total: float
    squares: float
    least: float
    greatest: float

    @classmethod
    def of(cls, values: Array, has_blanks: bool = True) -> "Ending":
        rest = values[:-1][~np.isnan(values[:-1])] if has_blanks else values[:-1]
        extent = float(rest.min(initial=math.inf)), float(rest.max(initial=-math.inf))
        squares = float(np.einsum("i,i", rest, rest))
        return cls(float(values[-1]), len(rest), float(rest.sum()), squares, *extent)

    @classmethod
    def joined(cls, parts: Sequence["Ending"]) -> "Ending":
        every = [*parts, cls.of(np.array([part.last for part in parts]))]
        lasts, rows, totals, squares, least, greatest = zip(*every, strict=True)
        return cls(lasts[-1], sum(rows), sum(totals), sum(squares), min(least), max(greatest))

    @property
    def mean(self) -> float:
        return self.total / self.rows

    @property
    def stands_out(self) -> bool:
        return self.least >= 0 and self.last > 2.1 * self.greatest > 0 < self.mean

    @property
    def is_near_sum(self) -> bool:
        return self.stands_out and math.isclose(self.last, self.total, rel_tol=_ROUNDED)

    @property
    def towers(self) -> bool:
        """The longer the others' tail, the farther beyond them a real row may lie."""
        return self.stands_out and self.last / self.greatest > self.greatest / self.mean / 1.5

    @property
    def chance(self) -> float:
        """That a real row is the mean or the sum to as many places as this shows. NaN if not."""
        exponent = int(Decimal(repr(self.last)).normalize().as_tuple().exponent)
        unit = max(10.0 ** min(exponent, 0), 1e-9 * abs(self.last))
        if min(abs(self.last - self.mean), abs(self.last - self.total)) > 0.501 * unit:
            return math.nan
        sd = math.sqrt(max(self.squares / self.rows - self.mean * self.mean, 0))
        return unit / max(2 * sd, unit)


def ends_with_own_label(captions: Iterable[pa.Array]) -> bool:
    """Whether the last row has a text, or a blank, unlike those above."""
    for values in captions:
        labels = [str(cell or "").strip() for cell in values[-_LABELS_COMPARED:].to_pylist()]
        shapes = list(map(label_shape, labels))
        if labels and not looks_like_value(labels[-1]) and shapes[-1] not in shapes[:-1]:
            return True
    return False


def resembles_summary(columns: Iterable[Ending], has_own_label: bool) -> bool:
    """Whether its figures are the means, or the sums to rounding or over some other rows."""
    shown = [one for one in columns if math.isfinite(one.last) and one.rows >= _FEWEST_ROWS]
    sums = sum(one.is_near_sum for one in shown)
    if not has_own_label:
        return sums == len(shown) > 1
    if sums or math.prod(one.chance for one in shown) < _NO_ACCIDENT:
        return True
    multiples = [one.last / one.mean for one in shown if one.towers]
    return len(multiples) == len(shown) > 1 and max(multiples) < _ALIKE * min(multiples)
