"""Every table of the report as a sheet, with numbers at full precision."""

import io
import re
from datetime import datetime
from typing import Any

import xlsxwriter

from reportgen.document.layout import parts_of
from reportgen.document.tables import Cell, Table
from reportgen.document.words import Words, plain
from reportgen.writers.html import LaidOut
from reportgen.writers.plain_text import summary_text

_NAME_LETTERS = 31
_CELL_LETTERS = 32_767


class _Exact(float):
    """XlsxWriter prints 16 digits, and a double needs 17."""

    def __format__(self, spec: str) -> str:
        return repr(float(self))


def _sheet_name(name: str, taken: set[str]) -> str:
    """A long name keeps its end, which says what kind of table it is."""
    clean = re.sub(r"[\[\]:*?/\\']", "_", plain(name))
    if len(clean) > _NAME_LETTERS - 4:
        clean = clean[:13] + "…" + clean[-13:]
    unique, count = clean, 1
    while unique.casefold() in taken:
        count += 1
        unique = f"{clean} {count}"
    taken.add(unique.casefold())
    return unique


def _values(cell: Cell, is_interval: bool) -> list[Any]:
    if is_interval:
        return list(cell.ends or (None, None))
    return [cell.value if cell.value is not None else plain(cell.text).strip("–")]


def _write(sheet: Any, row: int, values: list[Any], style: Any = None) -> None:
    for column, value in enumerate(values):
        # Each type is written as itself, so text that starts with = is never a formula.
        if isinstance(value, str) and value:
            sheet.write_string(row, column, value[:_CELL_LETTERS], style)
        elif isinstance(value, int | float):
            sheet.write_number(row, column, _Exact(value), style)


def _fill(sheet: Any, table: Table, t: Words, bold: Any) -> None:
    intervals = [any(row.cells[i].ends for row in table.rows) for i in range(len(table.align))]
    headers = [
        plain(t(f"workbook.{end}", header=header) if is_interval else header)
        for header, is_interval in zip(table.headers, intervals, strict=False)
        for end in ("low", "high")[: 1 + is_interval]
    ]
    first = 1 if headers else 0
    _write(sheet, 0, list(headers), bold)
    for place, row in enumerate(table.rows, first):
        _write(
            sheet,
            place,
            [
                v
                for cell, pair in zip(row.cells, intervals, strict=True)
                for v in _values(cell, pair)
            ],
        )
    for place, text in enumerate(filter(None, [table.caption, table.note]), len(table.rows) + 2):
        _write(sheet, place, [plain(text)])
    sheet.set_column(0, 0, 32)
    sheet.set_column(1, max(len(headers), 2), 18)
    sheet.freeze_panes(first, 0)


def workbook(report: LaidOut) -> bytes:
    v, content, taken = report.voice, io.BytesIO(), {"history"}  # Excel reserves that name
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.fromisoformat(v.analysis.provenance.created)})
        about = book.add_worksheet(_sheet_name(v.t("workbook.about"), taken))
        about.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
        for place, line in enumerate(summary_text(v).splitlines()):
            _write(about, place, [line])
        bold = book.add_format({"bold": True, "bottom": 1})
        for table in parts_of(report.sections, Table):
            _fill(book.add_worksheet(_sheet_name(table.name, taken)), table, v.t, bold)
    return content.getvalue()
