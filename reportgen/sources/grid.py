"""Finding the table in a grid of cells: its header, and where its rows start."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from reportgen import limits
from reportgen.errors import DataError
from reportgen.settings.data import Data
from reportgen.sources.spellings import (
    MISSING,
    PLACEHOLDER,
    THOUSANDS,
    looks_like_value,
)

Row = Sequence[str]

HEADER_SEARCH_ROWS = 200
_BODY_ROWS = 30
_MOST_SUBHEADERS = 3


def tidy(name: str) -> str:
    return " ".join(name.replace("\ufeff", "").replace("\u200b", "").split())


def folded(name: str) -> str:
    """A header as it is compared: without case, padding or line breaks."""
    return tidy(unicodedata.normalize("NFKC", name)).casefold()


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def value_places(rows: Sequence[Row]) -> list[int]:
    """The columns that mostly hold numbers or dates."""
    columns = map(filled, zip_longest(*rows[-_BODY_ROWS:], fillvalue=""))
    return [
        place
        for place, cells in enumerate(columns)
        if 2 * sum(map(looks_like_value, cells)) > len(cells)
    ]


def _width(row: Row) -> int:
    return next((place + 1 for place in reversed(range(len(row))) if row[place].strip()), 0)


@dataclass(frozen=True)
class Header:
    row: int  # -1 where the config gives the names and the data starts at once
    names: tuple[str, ...]
    body: int  # the first row after any units or second header row
    subheaders: int
    matches: int  # how many of the config's columns it has
    regularity: float  # the share of following rows with as many cells

    @property
    def merit(self) -> tuple[int, bool, float, int]:
        return self.matches, len(self.names) > 1, round(self.regularity, 1), len(self.names)


def _likeliest_header(rows: Sequence[Row], names: set[str]) -> int | None:
    candidates = [index for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]) if filled(row)]
    if not candidates:
        return None
    widths = Counter(len(filled(rows[index])) for index in candidates[-_BODY_ROWS:])
    usual = max(widths, key=lambda width: (widths[width], width))
    best, most = candidates[0], (-1, False, False)
    for index in candidates:
        cells = filled(rows[index])
        matches = len(names & set(map(folded, [*cells, cells[0].lstrip("#")])))
        merit = (matches, len(cells) >= max(usual - 1, 2), not (matches and cells[0][:2] == "# "))
        if merit > most:
            best, most = index, merit
        if most == (len(names), True, True):
            break
    return best


def _names(row: Row, subheaders: Sequence[Row], wanted: set[str]) -> list[str]:
    """The header's cells, with any name that stands behind a # or on a lower line."""
    names = list(map(tidy, row))
    if names and folded(names[0]) not in wanted and folded(names[0].lstrip("#")) in wanted:
        names[0] = tidy(names[0].lstrip("#"))
    present = set(map(folded, names))
    for lower in subheaders:
        # pandas writes the name of the index on a line of its own.
        names_index = len(subheaders) > 1 and filled(lower) == [lower[0].strip()]
        for place, cell in enumerate(lower[: len(names)]):
            sought = folded(cell) in wanted - present or (names_index and place == 0)
            if sought and folded(names[place]) not in wanted:
                names[place] = tidy(cell)
    return names


def find_header(rows: Sequence[Row], wanted: Collection[str], options: Data) -> Header | None:
    """The row that has most of the `wanted` names; failing that, the one that looks the part.
    With `header_line`, the rows start there."""
    sought = {folded(name) for name in wanted}
    best = 0 if options.header_line and rows else _likeliest_header(rows, sought)
    if best is None:
        return None
    if options.header_line and not (options.names or filled(rows[0])):
        return None
    if options.names:
        if not options.header_line:
            figures = (i for i, row in enumerate(rows) if _has_figures(row, len(options.names)))
            best = next(figures, 0) - 1
        lower = [row for row in rows[best + 1 :][:_BODY_ROWS] if filled(row)]
        fitting = sum(_width(row) <= len(options.names) <= len(row) for row in lower)
        matches = len(sought & set(map(folded, options.names)))
        return Header(
            best, tuple(options.names), best + 1, 0, matches, fitting / max(len(lower), 1)
        )
    if len(rows[best]) > limits.COLUMNS:
        raise DataError.quoting_no_row(
            f"The table has more than {limits.COLUMNS:,} columns, the limit."
        )
    below = [index for index in range(best + 1, len(rows)) if any(rows[index])]
    below = [index for index in below[: 2 * _BODY_ROWS] if filled(rows[index])][:_BODY_ROWS]
    skipped = _count_subheaders([rows[index] for index in below])
    width = _width(rows[best])
    regular = [
        _width(rows[index]) <= len(rows[best]) and len(rows[index]) >= width for index in below
    ]
    names = _names(rows[best], [rows[index] for index in below[:skipped]], sought)
    return Header(
        row=best,
        names=tuple(names),
        body=below[skipped - 1] + 1 if skipped else best + 1,
        subheaders=skipped,
        matches=len(sought & set(map(folded, names))),
        regularity=sum(regular) / max(len(regular), 1),
    )


def _has_figures(row: Row, width: int) -> bool:
    cells = filled(row)
    return len(row) >= width and any(map(looks_like_value, cells)) and cells[0][0] != "#"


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
        # pandas puts the name of the index alone on the last line of a header of several.
        words, repeats = int(index > 0 and cells == [row[0].strip()]), 0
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
