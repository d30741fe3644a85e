"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import python_calamine as calamine

from reportgen import limits
from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.arrow import from_values
from reportgen.sources.files import check_unpacked, file_sha256, reading
from reportgen.sources.grid import HEADER_SEARCH_ROWS, TAIL_ROWS, Header, find_header, find_tail
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    Receipt,
    Request,
    Source,
    cell_text,
    in_pieces,
    piece_rows,
)

Grid = list[list[Any]]


class Workbook(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._sha256 = path.name, file_sha256(path)
        with reading(path, calamine.CalamineError, zipfile.BadZipFile):
            _check_size(path)
            with calamine.CalamineWorkbook.from_path(path) as book:
                sheet, header = _choose_sheet(book, self.name, wanted, options.sheet)
                grid: Grid = sheet.to_python(skip_empty_area=False)
        self.header = header.names
        if _has_merges(self.name):
            _fill_down(grid, sheet.merged_cell_ranges, header.body)
        end = len(grid)
        while end > header.body and _is_empty(grid[end - 1]):
            end -= 1
        last = _as_text(grid[max(header.body, end - TAIL_ROWS) : end])
        self._tail = find_tail(last, len(self.header))
        kept = [i for i in range(header.body, end - self._tail.rows) if not _is_empty(grid[i])]
        self._rows = [grid[index] for index in kept]
        self._lines = np.array(kept, dtype=np.int64) + 1
        self.text_sample = [
            [cell for cell in cells if isinstance(cell, str)]
            for cells in zip(*self._rows[:50], strict=True)
        ][:200]
        self.layout = Layout(
            format="workbook",
            sheet=sheet.name,
            header_line=header.row + 1,
            subheader_rows=header.subheaders,
        )

    def _cells(self, request: Request, count: int | None) -> Cells:
        rows = self._rows[:count]
        columns = {
            name: from_values([None if row[place] == "" else row[place] for row in rows])
            for name, place in request.places.items()
        }
        return Cells(columns, self._lines[:count])

    def head(self, request: Request) -> Cells:
        return self._cells(request, HEAD_ROWS)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        receipt.sha256 = self._sha256
        receipt.totals_rows, receipt.note_rows = self._tail.totals, self._tail.notes
        return in_pieces(self._cells(request, None), piece_rows(request))


def _has_merges(file: str) -> bool:
    """Whether the reader can list this format's merged cells."""
    return not file.lower().endswith(".ods")


def _fill_down(
    grid: Grid, merges: Sequence[tuple[tuple[int, int], tuple[int, int]]], body: int
) -> None:
    """A label merged over several rows is each one's. A merged number may be their total."""
    for (top, column), (bottom, _) in merges:
        if (
            body <= top < len(grid)
            and column < len(grid[top])
            and not isinstance(grid[top][column], float)
        ):
            for row in grid[top + 1 : bottom + 1]:
                row[column] = grid[top][column]


def _is_empty(row: Sequence[Any]) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in row)


def _as_text(grid: Grid) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in grid]


def _choose_sheet(
    book: calamine.CalamineWorkbook, file: str, wanted: Collection[str], named: str | None
) -> tuple[calamine.CalamineSheet, Header]:
    names = [s.name for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if named is not None:
        alike = [name for name in names if name.strip().casefold() == named.strip().casefold()]
        if not alike:
            hint = did_you_mean(named, names) or f" It has {listing(list(map(quoted, names)))}."
            raise DataError(f"{file} has no sheet {quoted(named)}, which data.sheet names.{hint}")
        names = alike[:1]
    best: list[tuple[calamine.CalamineSheet, Header]] = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=_has_merges(file))
        top = sheet.to_python(skip_empty_area=False, nrows=HEADER_SEARCH_ROWS)
        if header := find_header(_as_text(top), wanted):
            best.append((sheet, header))
            most = max(header.matches for _, header in best)
            best = [entry for entry in best if entry[1].matches == most]
    if not best:
        raise DataError(f"{file} is empty. It needs a header row and rows of data.")
    if len(best) > 1 and best[0][1].matches == len(wanted):
        raise DataError(
            f"{file}: the sheets {listing([quoted(sheet.name) for sheet, _ in best])} each have "
            f"the columns {listing(list(map(quoted, wanted)))}. Choose one with data.sheet."
        )
    return best[0]


def _check_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
        check_unpacked(path, unpacked)
        sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]*\.xml$", name)]
        too_large = unpacked > limits.WORKBOOK_UNPACKED_BYTES
        for name in [] if too_large else sheets:
            with archive.open(name) as sheet:
                too_large |= _area(sheet, archive.getinfo(name).file_size) > limits.WORKBOOK_CELLS
    if too_large:
        raise DataError(
            f"{path.name} is past the limit for a workbook: {limits.WORKBOOK_CELLS:,} cells in a "
            f"sheet's used range, and {limits.WORKBOOK_UNPACKED_BYTES / 1e9:g} GB unpacked. "
            "Delete stray cells far from the table, or save it as CSV."
        )


def _area(sheet: IO[bytes], size: int) -> int:
    """The cells up to the farthest value, all of which the reader would hold in memory."""

    def span(references: list[tuple[bytes, bytes]]) -> tuple[int, int]:
        letters = max((name for name, _ in references), key=lambda n: (len(n), n), default=b"")
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        return columns, max((int(row) for _, row in references), default=0)

    text = sheet.read(4_000_000)
    columns, rows = span(re.findall(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', text[:4_000]))
    # A large sheet's own statement is taken on trust, to save reading it twice.
    if size > len(text) and 0 < columns * rows <= limits.WORKBOOK_CELLS:
        return columns * rows
    columns = rows = 0
    while text:
        across, down = span(re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)><(?!/)', text))
        columns, rows, text = max(columns, across), max(rows, down), sheet.read(4_000_000)
    return columns * rows
