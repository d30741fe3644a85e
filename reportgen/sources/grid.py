"""Finding the table in a grid of cells: its header, and where its rows start and end."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import DataError
from reportgen.sources.spellings import (
    AVERAGE,
    MISSING,
    NOTE,
    PLACEHOLDER,
    STATISTIC,
    THOUSANDS,
    TOTAL,
    looks_like_value,
)

Row = Sequence[str]

HEADER_SEARCH_ROWS = 200
TAIL_ROWS = 50
_BODY_ROWS = 30
_MOST_SUBHEADERS = 3


def tidy(name: str) -> str:
    return " ".join(name.replace("\ufeff", "").replace("\u200b", "").split())


def folded(name: str) -> str:
    """A header as it is compared: without case, padding or line breaks."""
    return tidy(unicodedata.normalize("NFKC", name)).casefold()


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _width(row: Row) -> int:
    return next((place + 1 for place in reversed(range(len(row))) if row[place].strip()), 0)


@dataclass(frozen=True)
class Header:
    row: int
    names: tuple[str, ...]
    body: int  # the first row after any units or second header row
    subheaders: int
    matches: int  # how many of the config's columns it has
    regularity: float  # the share of following rows with as many cells

    @property
    def merit(self) -> tuple[int, bool, float, int]:
        return self.matches, len(self.names) > 1, round(self.regularity, 1), len(self.names)


def find_header(rows: Sequence[Row], wanted: Collection[str]) -> Header | None:
    """The row that has most of the `wanted` names; failing that, the one that looks the part."""
    names = {folded(name) for name in wanted}
    candidates = [index for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]) if filled(row)]
    if not candidates:
        return None
    widths = Counter(len(filled(rows[index])) for index in candidates[-_BODY_ROWS:])
    usual = max(widths, key=lambda width: (widths[width], width))
    best, most = candidates[0], (-1, False)
    for index in candidates:
        cells = filled(rows[index])
        merit = (len(names & {folded(cell) for cell in cells}), len(cells) >= max(usual - 1, 2))
        if merit > most:
            best, most = index, merit
        if most == (len(names), True):
            break
    if len(rows[best]) > limits.COLUMNS:
        raise DataError(f"The table has more than {limits.COLUMNS:,} columns, the limit.")
    below = [index for index in range(best + 1, len(rows)) if any(rows[index])]
    below = [index for index in below[: 2 * _BODY_ROWS] if filled(rows[index])][:_BODY_ROWS]
    skipped = _count_subheaders([rows[index] for index in below])
    width = _width(rows[best])
    regular = [
        _width(rows[index]) <= len(rows[best]) and len(rows[index]) >= width for index in below
    ]
    return Header(
        row=best,
        names=tuple(tidy(cell) for cell in rows[best]),
        body=below[skipped - 1] + 1 if skipped else best + 1,
        subheaders=skipped,
        matches=most[0],
        regularity=sum(regular) / max(len(regular), 1),
    )


def _count_subheaders(rows: Sequence[Row]) -> int:
    """How many of the first rows have only words where the rows below have numbers."""
    for index, row in enumerate(rows[:_MOST_SUBHEADERS]):
        cells = filled(row)
        if len(cells) > 1 and cells == [f"({place + 1})" for place in range(len(cells))]:
            continue
        if any(
            PLACEHOLDER.fullmatch(cell)
            or (looks_like_value(cell) and not THOUSANDS.fullmatch(cell))
            for cell in cells
        ):
            return index
        words = repeats = 0
        for place, cell in enumerate(row):
            below = filled([later[place] for later in rows[index + 1 :] if place < len(later)])
            if 2 * sum(map(looks_like_value, below)) > len(below):
                words += not MISSING.fullmatch(cell.strip())
            else:
                repeats += cell.strip() in below
        # A row that shares a category with later rows is data with a stray word in it.
        if not words or repeats:
            return index
    return min(len(rows), _MOST_SUBHEADERS)


@dataclass(frozen=True)
class Tail:
    rows: int = 0  # how many rows at the end are not data
    totals: int = 0
    notes: int = 0


def find_tail(rows: Sequence[Row], width: int) -> Tail:
    """The empty rows, notes and labelled totals that end a table."""
    end = next((place for place in range(len(rows)) if _opens_summary(rows, place)), len(rows))
    while end:
        row, above = rows[end - 1], rows[: end - 1]
        if filled(row) and not (
            is_total(row, above) or (width > 1 and _is_note(row, above, width))
        ):
            break
        end -= 1
    dropped = [row for row in rows[end:] if filled(row)]
    totals = sum(map(_is_summary, dropped))
    return Tail(len(rows) - end, totals, len(dropped) - totals)


def _values(row: Row) -> int:
    return sum(map(looks_like_value, filled(row)))


def _is_summary(row: Row) -> bool:
    cells = filled(row)
    return any(map(TOTAL.fullmatch, cells)) or any(
        label.fullmatch(cells[0]) for label in (AVERAGE, STATISTIC)
    )


def _opens_summary(rows: Sequence[Row], place: int) -> bool:
    """Whether this is a total that nothing but statistics and remarks follow."""
    if not is_total(rows[place], rows[:place]):
        return False
    after = list(filter(filled, rows[place + 1 :]))
    # A statistic is given once; N on row after row is the north.
    statistics = [filled(row)[0] for row in after if STATISTIC.fullmatch(filled(row)[0])]
    return len(set(statistics)) == len(statistics) and all(
        _is_summary(row) or _values(row) < min(_values(rows[place]), 2) for row in after
    )


def is_total(row: Row, above: Sequence[Row]) -> bool:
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
    if looks_like_value(first) or MISSING.fullmatch(first) or not row[0].strip():
        return False
    if NOTE.match(first):
        return _values(row) <= (width > 2)
    apart = len(row) != width or any(not filled(other) for other in above[-3:])
    # An id may be spelled "#12" or "Site: north" too.
    if re.match(r"[#*]|[^\d:：]+[:：]", first):
        return not others or (apart and not _values(row))
    return not others and (apart or len(first.split()) > 3)
