"""The notes and summaries that end a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.settings.data import Data
from reportgen.sources.grid import Row, filled, value_places
from reportgen.sources.spellings import (
    AVERAGE,
    MISSING,
    NOTE,
    PLACEHOLDER,
    STATISTIC,
    TOTAL,
    looks_like_value,
)

TAIL_ROWS = 50


@dataclass(frozen=True)
class Tail:
    rows: int = 0  # how many rows at the end are not data
    totals: int = 0
    notes: int = 0


def find_tail(rows: Sequence[Row], width: int, options: Data) -> Tail:
    """The empty rows, notes and labelled totals that end a table."""
    openers = (p for p in range(len(rows)) if _opens_summary(rows, p) or _opens_notes(rows, p))
    end = next(openers, len(rows))
    while end:
        row, above = rows[end - 1], rows[: end - 1]
        if filled(row) and not (
            _is_total(row, above) or (width > 1 and _is_note(row, above, width))
        ):
            break
        end -= 1
    summaries = [p for p in range(end, len(rows)) if filled(rows[p]) and _is_summary(rows[p])]
    # One such row with every cell filled may be a firm called Total. Its figures will tell.
    alone = len(summaries) == 1 and _is_full(rows[summaries[0]], rows[:end])
    if summaries and (
        options.totals == [] or (alone and not any(map(filled, rows[end : summaries[0]])))
    ):
        end, summaries = summaries[-1] + 1, []
    dropped = sum(bool(filled(row)) for row in rows[end:])
    return Tail(len(rows) - end, len(summaries), dropped - len(summaries))


def _is_full(row: Row, above: Sequence[Row]) -> bool:
    """Whether it has as many cells and figures as some row of the data."""
    data = list(filter(filled, above))
    return any(
        len(filled(row)) >= len(filled(other)) and _values(row) >= _values(other) for other in data
    )


def _opens_notes(rows: Sequence[Row], place: int) -> bool:
    """Whether this is a heading such as Notes, or a line set apart, with only remarks below."""
    cells = filled(rows[place])
    if not cells or _values(rows[place]):
        return False
    if not (NOTE.match(cells[0]) or (place and not filled(rows[place - 1]))):
        return False
    figures = value_places(rows[:place])
    below = list(filter(filled, rows[place:]))
    return len(figures) > 1 and all(
        _values(row) <= 1
        and (_has_words_among(row, figures) or len(filled(row)) == 1 > _values(row))
        for row in below
    )


def _has_words_among(row: Row, figures: Sequence[int]) -> bool:
    cells = filled([row[place] for place in figures if place < len(row)])
    return any(
        not (looks_like_value(cell) or MISSING.fullmatch(cell) or PLACEHOLDER.fullmatch(cell))
        for cell in cells
    )


def _values(row: Row) -> int:
    return sum(map(looks_like_value, filled(row)))


def _is_summary(row: Row) -> bool:
    cells = filled(row)
    return any(map(TOTAL.fullmatch, cells)) or any(
        label.fullmatch(cells[0]) for label in (AVERAGE, STATISTIC)
    )


def _opens_summary(rows: Sequence[Row], place: int) -> bool:
    """Whether this is a total that nothing but statistics and remarks follow."""
    if not _is_total(rows[place], rows[:place]):
        return False
    after = list(filter(filled, rows[place + 1 :]))
    # A statistic is given once; N on row after row is the north.
    statistics = [filled(row)[0] for row in after if STATISTIC.fullmatch(filled(row)[0])]
    return len(set(statistics)) == len(statistics) and all(
        _is_summary(row) or _values(row) < min(_values(rows[place]), 2) for row in after
    )


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    first = next((place for place, cell in enumerate(row) if cell.strip()), 0)
    for place, cell in enumerate(row):
        leads = place == first
        if TOTAL.fullmatch(cell.strip()) or (leads and AVERAGE.fullmatch(cell.strip())):
            # A label that other rows carry too is a category, such as the oil company.
            shared = any(place < len(other) and other[place] == cell for other in above)
            # After the numbers of a full row, the word is a value, as in a "total" refund.
            labels = leads or _values(row[place:]) > 0 or len(filled(row)) < len(row)
            return labels and not shared
    return False


def _is_note(row: Row, above: Sequence[Row], width: int) -> bool:
    first, *others = filled(row)
    # A remark may stand under any column, in a row that has no name and no figure.
    if not (row[0].strip() or _values(row)) and _has_words_among(row, value_places(above)):
        return True
    if looks_like_value(first) or MISSING.fullmatch(first) or not row[0].strip():
        return False
    if NOTE.match(first):
        return _values(row) <= (width > 2)
    apart = len(row) != width or any(not filled(other) for other in above[-3:])
    # An id may be spelled "#12" or "Site: north" too.
    if re.match(r"[#*]|[^\d:：]+[:：]", first):
        return not others or (apart and not _values(row))
    return not others and (apart or len(first.split()) > 3)
