"""Every table of the report as a sheet, with numbers at full precision."""

import io
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import xlsxwriter

from reportgen.document.locale import Locale
from reportgen.document.tables import Cell, Table
from reportgen.document.text import END_ISOLATE, ISOLATE, ISOLATED, plain
from reportgen.writers.manuscript import Manuscript
from reportgen.writers.plain_text import summary_text

_NAME_LETTERS = 31
_CELL_LETTERS = 32_767


class _Exact(float):
    """XlsxWriter prints 16 digits, and a double needs 17."""

    def __format__(self, spec: str) -> str:
        return repr(float(self))


def _within(letters: Iterable[str], units: int) -> str:
    """Excel counts in UTF-16, where an emoji is two."""
    kept = "".join(letters).encode("utf-16-le")[: 2 * units]
    return kept.decode("utf-16-le", errors="ignore")


def _sheet_name(name: object, taken: set[str]) -> str:
    """A long name keeps its end, which says what kind of table it is."""
    clean = re.sub(r"[\[\]:*?/\\']", "_", re.sub(f"[{ISOLATE}{END_ISOLATE}]", "", plain(name)))
    if _within(clean, _NAME_LETTERS - 4) != clean:
        clean = _within(clean, 13) + "…" + _within(reversed(clean), 13)[::-1]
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
            # A cell that is only a name must match that name in a lookup.
            text = value[1:-1] if ISOLATED.fullmatch(value) else value
            sheet.write_string(row, column, _within(text, _CELL_LETTERS), style)
        elif isinstance(value, int | float):
            sheet.write_number(row, column, _Exact(value), style)


def _fill(sheet: Any, table: Table, t: Locale, bold: Any) -> None:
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


def write(manuscript: Manuscript) -> bytes:
    w, content, taken = manuscript.wording, io.BytesIO(), {"history"}  # Excel reserves that name
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.fromisoformat(w.analysis.provenance.created)})
        about = book.add_worksheet(_sheet_name(w.t("workbook.about"), taken))
        about.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
        for place, line in enumerate(summary_text(w).splitlines()):
            _write(about, place, [line])
        bold = book.add_format({"bold": True, "bottom": 1})
        for table in manuscript.document.tables:
            _fill(book.add_worksheet(_sheet_name(table.name, taken)), table, w.t, bold)
    return content.getvalue()
