"""Choosing a workbook's sheet, within the limits on size."""

import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import python_calamine as calamine

from reportgen import limits
from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.settings.data import Data
from reportgen.sources.arrow import cell_text
from reportgen.sources.asides import comment_mark
from reportgen.sources.files import check_unpacked, reading
from reportgen.sources.grid import HEADER_SEARCH_ROWS, Header, find_header
from reportgen.sources.sheet_facts import Merges, SheetFacts, column_letters, sheet_facts

Grid = list[list[Any]]

_SPARSEST = 10  # cells in the used range for each that may hold a value


@dataclass(frozen=True)
class Sheet:
    name: str
    grid: Grid
    merges: Merges
    header: Header  # its rows count from `above`
    above: int
    facts: SheetFacts


def grid_text(grid: Grid) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in grid]


def load_sheet(path: Path, wanted: Collection[str], options: Data) -> Sheet:
    with reading(path, calamine.CalamineError, zipfile.BadZipFile, UnicodeError):
        _check_unpacked(path)
        facts = sheet_facts(path)
        has_merges = path.suffix.lower() != ".ods"
        # In these formats the reader loads every sheet on opening.
        for name in facts if path.suffix.lower() in (".ods", ".xls") else ():
            _check_extent(path.name, name, facts[name])
        with calamine.CalamineWorkbook.from_path(path) as book:
            above = (options.header_line or 1) - 1

            def headed(name: str) -> tuple[calamine.CalamineSheet, Header | None]:
                _check_extent(path.name, name, facts.get(name, SheetFacts()))
                sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
                top = sheet.to_python(skip_empty_area=False, nrows=above + HEADER_SEARCH_ROWS)
                rows = grid_text(top[above : options.last_line])
                if options.comment and not options.header_line and (mark := comment_mark(options)):
                    rows = [[] if row and row[0].startswith(mark) else row for row in rows]
                return sheet, find_header(rows, wanted, options)

            visible, hidden = _names(book, path.name, options.sheet)
            best = _best(list(map(headed, visible)))
            if not best or best[0][1].matches < len(wanted):
                _refuse_hidden(path.name, _best(list(map(headed, hidden))), wanted)
            if not best:
                where = f" in row {options.header_line}" if options.header_line else ""
                raise DataError.quoting_no_row(
                    f"{path.name} is empty{where}. It needs a header row and rows of data."
                )
            if len(best) > 1 and best[0][1].matches == len(wanted):
                names = listing([quoted(sheet.name) for sheet, _ in best])
                raise DataError.quoting_no_row(
                    f"{path.name}: the sheets {names} each have the columns "
                    f"{listing(list(map(quoted, wanted)))}. Choose one with data.sheet."
                )
            sheet, header = best[0]
            grid = sheet.to_python(skip_empty_area=False, nrows=options.last_line)
            own = facts.get(sheet.name, SheetFacts())
            merges = (sheet.merged_cell_ranges or []) if has_merges else own.merges
    return Sheet(sheet.name, grid, merges, header, above, own)


def _names(
    book: calamine.CalamineWorkbook, file: str, named: str | None
) -> tuple[list[str], list[str]]:
    """The sheets to choose from, and the hidden ones."""
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if named is None:
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        return visible, [name for name in names if name not in visible]
    alike = [name for name in names if name.strip().casefold() == named.strip().casefold()]
    if not alike:
        hint = did_you_mean(named, names) or f" It has {listing(list(map(quoted, names)))}."
        raise DataError.quoting_no_row(
            f"{file} has no sheet {quoted(named)}, which data.sheet names.{hint}"
        )
    return alike[:1], []


def _best(
    sheets: Sequence[tuple[calamine.CalamineSheet, Header | None]],
) -> list[tuple[calamine.CalamineSheet, Header]]:
    most = max((header.matches for _, header in sheets if header), default=0)
    return [(sheet, header) for sheet, header in sheets if header and header.matches == most]


def _refuse_hidden(
    file: str, best: Sequence[tuple[calamine.CalamineSheet, Header]], wanted: Collection[str]
) -> None:
    if best and best[0][1].matches == len(wanted):
        raise DataError.quoting_no_row(
            f"{file}: only the hidden sheet {quoted(best[0][0].name)} has the columns "
            f"{listing(list(map(quoted, wanted)))}, and it may be out of date. "
            "Check the visible sheet's header, or name the hidden one in data.sheet."
        )


def _check_unpacked(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    check_unpacked(path, unpacked)
    if unpacked > limits.WORKBOOK_UNPACKED_BYTES:
        raise DataError.quoting_no_row(
            f"{path.name} is past the limit for a workbook, "
            f"{limits.WORKBOOK_UNPACKED_BYTES / 1e9:g} GB unpacked. Save it as CSV."
        )


def _check_extent(file: str, sheet: str, facts: SheetFacts) -> None:
    """The reader holds every cell up to the farthest value in memory, empty or not."""
    allowed = max(limits.SPARSE_SHEET_CELLS, _SPARSEST * facts.most_filled)
    if facts.rows * facts.columns > min(allowed, limits.WORKBOOK_CELLS):
        raise DataError.quoting_no_row(
            f"{file}: the sheet {quoted(sheet)} has values as far as column "
            f"{column_letters(facts.columns - 1)} and row {facts.rows:,}, which is past the limit "
            f"for a workbook: {limits.WORKBOOK_CELLS:,} cells in the used range, or "
            f"{limits.SPARSE_SHEET_CELLS:,} if nearly all are empty. Delete stray cells far from "
            "the table, name another sheet in data.sheet, or save it as CSV."
        )
