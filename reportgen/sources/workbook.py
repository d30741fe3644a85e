"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.asides import GAPS_EXAMINED, ROWS_AFTER_GAP, Asides
from reportgen.sources.files import file_sha256
from reportgen.sources.grid import folded
from reportgen.sources.sheet_facts import Merges, column_letters
from reportgen.sources.sheets import Grid, grid_text, load_sheet
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    Receipt,
    Request,
    Source,
    in_pieces,
    piece_rows,
)
from reportgen.sources.spellings import TOTAL_FORMS
from reportgen.sources.tail import TAIL_ROWS, find_tail
from reportgen.sources.typed import cells_of_rows


class Workbook(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._sha256 = path.name, file_sha256(path)
        sheet = load_sheet(path, wanted, options)
        grid, body = sheet.grid, sheet.above + sheet.header.body
        self.header = sheet.header.names
        if grid and len(grid[0]) < len(self.header):
            grid = [row + [""] * (len(self.header) - len(row)) for row in grid]
        _fill_down(grid, sheet.merges, body)
        filled = [index for index in range(body, len(grid)) if not _is_empty(grid[index])]
        end = filled[-1] + 1 if filled else body
        last = grid_text(grid[max(body, end - TAIL_ROWS) : end])
        tail = find_tail(last, len(self.header), options)
        rows = [index for index in filled if index < end - tail.rows]
        first_rows = grid_text([grid[index] for index in rows[:50]])
        kept = _without_asides(grid, rows, Asides.of(self.name, self.header, first_rows, options))
        self._totals, self._notes = tail.totals, tail.notes + len(rows) - len(kept)
        self._rows = [grid[index] for index in kept]
        self._lines = np.array(kept, dtype=np.int64) + 1
        # A row of nothing but uncalculated formulas looks empty.
        left_out = set(filled) - set(kept)
        self._uncalculated = {
            column: row
            for column, found in sheet.facts.uncalculated.items()
            for row in sorted(found, reverse=True)
            if body <= row < (options.last_line or row + 1)
            and row not in left_out
            and not (tail.totals and row >= end - tail.rows)
            and not _is_labelled_total(grid[row : row + 1])
        }
        self.text_sample = [
            [cell for cell in cells if isinstance(cell, str)]
            for cells in zip(*self._rows[:50], strict=True)
        ][:200]
        self.layout = Layout(
            format="workbook",
            sheet=sheet.name,
            header_line=None if options.names else sheet.above + sheet.header.row + 1,
            subheader_rows=sheet.header.subheaders,
            hidden_rows=len(sheet.facts.hidden_rows.intersection(kept)),
        )

    def unreadable(self, place: int) -> DataError | None:
        if place not in self._uncalculated:
            return None
        cell = f"{column_letters(place)}{self._uncalculated[place] + 1}"
        return DataError.quoting_no_row(
            f"{self.name}: {self.header[place]} has formulas that were never calculated, from "
            f"cell {cell}. Open the workbook in a spreadsheet program, recalculate it and save it."
        )

    def _cells(self, request: Request, count: int | None) -> Cells:
        for place in request.places.values():
            if error := self.unreadable(place):
                raise error
        return replace(cells_of_rows(self._rows[:count], request), lines=self._lines[:count])

    def head(self, request: Request) -> Cells:
        return self._cells(request, HEAD_ROWS)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        receipt.sha256 = self._sha256
        receipt.totals_rows, receipt.note_rows = self._totals, self._notes
        return in_pieces(self._cells(request, None), piece_rows(request))


def _is_labelled_total(rows: Grid) -> bool:
    texts = (cell.strip() for row in rows for cell in row if isinstance(cell, str))
    return any(re.fullmatch(TOTAL_FORMS["unmistakable"], cell) for cell in texts)


def _without_asides(grid: Grid, rows: list[int], asides: Asides) -> list[int]:
    """Of these rows, none of them empty, those that are data."""

    def text(index: int) -> list[str]:
        return grid_text([grid[index]])[0]

    def is_comment(index: int) -> bool:
        first = grid[index][0]
        is_marked = isinstance(first, str) and first.lstrip().startswith(asides.mark or "\0")
        return is_marked and asides.is_comment(text(index), index + 1)

    comments = set(filter(is_comment, rows))
    rows, gaps = [index for index in rows if index not in comments], 0
    for place, (before, index) in enumerate(pairwise(rows), 1):
        is_title = grid[index].count("") == len(grid[index]) - 1 > 0
        follows_gap = index - 1 != before and index - 1 not in comments
        if (is_title or follows_gap) and (gaps := gaps + 1) <= GAPS_EXAMINED:
            after = rows[place : place + ROWS_AFTER_GAP]
            cells, lines = list(map(text, after)), [i + 1 for i in after]
            asides.refuse_second_table(cells, lines, before + 1)
            asides.refuse_title(cells, lines, (index if index - 1 in comments else before + 1))
    # Looking under one column of figures is enough to pass over nearly every row.
    column = next((p for p in asides.figures if p < len(asides.header) and asides.header[p]), 0)
    return [
        index
        for index in rows
        if not (
            isinstance(cell := grid[index][column], str)
            and folded(cell) == asides.header[column]
            and asides.repeats_header(text(index))
        )
    ]


def _fill_down(grid: Grid, merges: Merges, body: int) -> None:
    """A label merged over several rows is each one's. A merged number may be their total."""
    for (top, column), (bottom, _) in merges:
        if (
            body <= top < len(grid)
            and column < len(grid[top])
            and type(grid[top][column]) not in (int, float)
        ):
            # pandas writes spans to .ods that reach over the next label.
            for row in grid[top + 1 : bottom + 1]:
                if row[column] != "":
                    break
                row[column] = grid[top][column]


def _is_empty(row: Sequence[Any]) -> bool:
    if not isinstance(row[0], str):
        return False
    return row.count("") == len(row) or all(isinstance(c, str) and not c.strip() for c in row)
