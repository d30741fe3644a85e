"""Recognising rows that add up others."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError, listing
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.parsing import Parsed

FIRST, LAST = 0, -1
_ROUNDED = 1e-3  # a total of unrounded values, shown beside rounded ones
_EXACT = 1e-9
_SEARCHED_ROWS = 5_000
_LONGEST_DOSE_SERIES = 11  # such as 5, 5, 10, 20, 40, where each is the sum of those before


def adds_up(pieces: Sequence[Parsed], end: int, responses: Collection[str]) -> bool:
    """Two columns must agree roughly, or one with many terms exactly: a chance match of one
    small sum, as in 1, 2, 3, is ordinary data."""
    filled = [parsed for parsed in pieces if parsed.rows]
    rough = others = 0
    exact, convincing = False, False
    for name, ends in filled[end].ends.items() if filled else ():
        if math.isnan(value := ends[end]):
            continue
        rest = sum(parsed.sums[name][0] for parsed in filled) - value
        terms = sum(parsed.sums[name][1] for parsed in filled) - 1
        if value and terms >= 3 and math.isclose(rest, value, rel_tol=_ROUNDED):
            rough += 1
            # Small whole numbers of both signs can match by chance however many there are.
            telling = abs(value) >= terms or not value.is_integer()
            if terms >= 5 and telling and math.isclose(rest, value, rel_tol=_EXACT):
                exact = True
                like_doses = value.is_integer() and terms <= _LONGEST_DOSE_SERIES
                convincing |= name in responses or not like_doses
        else:
            others += 1
    return (rough >= 2 and rough >= others) or convincing or (exact and not others)


def _next_subtotal(values: Array, start: int) -> int | None:
    """The first value that is the sum of all since `start`, which must be three or more."""
    run = values[start:]
    before, terms = np.cumsum(run) - run, np.cumsum(run != 0) - 1
    # Small counts match by chance.
    telling = (np.abs(run) >= 100) | (run != np.round(run))
    found = np.flatnonzero(np.isclose(run, before, _EXACT, 0) & telling & (terms >= 3))
    return start + int(found[0]) if len(found) else None


def refuse_subtotals(data: Dataset, responses: Collection[str]) -> None:
    """They can't just be left out: one of two rows, or of rounded values, would stay unseen."""
    block = data.fetch(np.arange(min(data.rows, _SEARCHED_ROWS)))
    in_file_order = np.argsort(block.rows)
    for name in responses:
        values = block[name][in_file_order]
        if (first := _next_subtotal(values, 0)) and (second := _next_subtotal(values, first + 1)):
            rows = listing([str(row) for row in block.rows[in_file_order[[first, second]]]])
            raise DataError(
                f"{data.name}: in rows {rows}, {name} is the sum of the rows above, so the table "
                "has subtotals. Leave them all out with where, as in: where: region != 'Total'."
            )
