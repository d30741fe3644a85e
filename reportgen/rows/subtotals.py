"""Recognising subtotals among the fitted rows."""

from collections.abc import Collection

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError, listing
from reportgen.rows.dataset import Dataset

_EXACT = 1e-9
_SEARCHED_ROWS = 5_000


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
