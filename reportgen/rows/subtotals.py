"""Recognising subtotals that no label gave away, among the fitted rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.errors import DataError, row_list
from reportgen.reading.binding import Binding
from reportgen.rows.dataset import Dataset

_EXACT, _ROUNDED = 1e-9, 2e-3
_SEARCHED_ROWS = 5_000
_COLUMNS_SEARCHED = 6
_MOST_LINKS = 12


def _chain(values: Array, tolerance: float, is_above: bool) -> list[int]:
    """From the top, the rows that each add up two or more since the one before, or if they stand
    above their rows, until the next."""
    found: list[int] = []
    start = 0
    while start < len(values) - 2 and len(found) < _MOST_LINKS:
        run = values[start:]
        if is_above:
            fits = np.isclose(np.cumsum(run) - run[0], run[0], tolerance, 0) & (run[0] != 0)
        else:
            fits = np.isclose(np.cumsum(run) - run, run, tolerance, 0) & (run != 0)
        ends = np.flatnonzero(fits & (np.cumsum(run != 0) >= 3))
        if not len(ends):
            break
        found.append(start if is_above else start + int(ends[0]))
        start += int(ends[0]) + 1
    return found


def _is_lone_subtotal(values: Array, rows: list[int], chains: list[list[int]]) -> bool:
    """One will do if it is the exact sum of many rows in two columns."""
    agreeing = sum(other[:1] == rows[:1] for other in chains)
    if not rows or rows[0] < 5 or agreeing < 2 or values.min() < 0:
        return False
    return bool(values[rows[0]] >= 100 and values[rows[0]] > 2 * values[: rows[0]].max())


def _subtotals(columns: list[Array], responses: int) -> list[int]:
    """Sums match by chance, the more so the fewer, smaller and rougher they are."""
    for is_above in (False, True):
        exact = [_chain(values, _EXACT, is_above) for values in columns]
        rough = [_chain(values, _ROUNDED, is_above) for values in columns]
        for place, values in enumerate(columns):
            if not is_above and _is_lone_subtotal(values, exact[place], exact):
                return exact[place]
            for rows, fewest in ((exact[place], 2), (rough[place], 4)):
                sums = values[rows]
                # A repeated design, such as 10, 20, 30, gives one sum over and over.
                if len(set(sums.tolist())) < 2 or values.min() < 0:
                    continue
                telling = ((sums >= 100) | (sums != np.round(sums))).mean() > 0.7
                long_runs = np.diff(rows).mean() > 3
                echoed = any(other[:2] == rows[:2] for at, other in enumerate(rough) if at != place)
                needed = fewest + (not long_runs) + (place >= responses) + 3 * (not telling)
                if len(rows) >= needed or (echoed and long_runs and rows is exact[place]):
                    return rows
    return []


def refuse_subtotals(data: Dataset, binding: Binding) -> None:
    """They can't just be left out: one of a single row would stay unseen."""
    if binding.config.data.totals == []:
        return
    block = data.fetch(np.arange(min(data.rows, _SEARCHED_ROWS)))
    in_file_order = np.argsort(block.rows)
    names = [n for n in data.profile.measured if data.vocabulary.kinds[n] == "number"]
    names = sorted(names, key=lambda name: name not in binding.responses)[:_COLUMNS_SEARCHED]
    columns = [block[name][in_file_order] for name in names]
    if found := _subtotals(columns, len(set(names) & set(binding.responses))):
        rows = row_list(block.rows[in_file_order[found[:2]]].tolist())
        raise DataError.quoting_no_row(
            f"{data.name}: the figures in {rows} are sums of other rows, so the table has "
            "subtotals. List their labels, as in data.totals: [All regions], or leave them out "
            "with where. If every row is data, set data.totals: []."
        )


def _among(block: Block, rows: Sequence[int]) -> Array:
    return np.isin(rows, block.rows).astype(int)


def refuse_summary_rows(data: Dataset, binding: Binding, doubtful: Sequence[int]) -> None:
    """One that the config leaves out does no harm."""
    if not doubtful or binding.config.data.totals == []:
        return
    if (fitted := data.fold(partial(_among, rows=doubtful))).any():
        row = doubtful[int(fitted.argmax())]
        raise DataError.quoting_no_row(
            f"{data.name}: row {row:,} ends the table, and its figures look "
            "like the sums or means of other rows. If it is such a summary, list its label, as in "
            "data.totals: [Company], or end the table above it with data.last_line. If every row "
            "is data, set data.totals: []."
        )
