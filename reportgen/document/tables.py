"""A table, with each cell's text for the page and its full value for a spreadsheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from reportgen.document import numbers
from reportgen.document.locale import Locale
from reportgen.document.text import (
    Text,
    text_of,
)

_UNBROKEN_LINES = 14


@dataclass(frozen=True)
class Cell:
    text: Text
    value: float | None = None
    style: str = ""  # with "bar", the value is the share of the cell that a bar fills
    ends: tuple[float | None, float | None] | None = None  # of an interval


def numeric(
    value: float | None, form: Callable[[float | None], str] = numbers.number, style: str = ""
) -> Cell:
    return Cell(text_of(form(value)), value, style)


def whole(value: int | None) -> Cell:
    return Cell(text_of("" if value is None else f"{value:,}"), value)


def degrees(df: float | None) -> Cell:
    return numeric(df, numbers.degrees)


def p_value(value: float | None) -> Cell:
    return numeric(value, numbers.p_cell)


def decimals(value: float | None, places: int = 2) -> Cell:
    return Cell(text_of(numbers.fixed(value, places)), value)


@dataclass(frozen=True)
class Row:
    cells: list[Cell]
    style: str = ""


def row(*cells: object, style: str = "") -> Row:
    return Row([cell if isinstance(cell, Cell) else Cell(text_of(cell)) for cell in cells], style)


@dataclass(frozen=True)
class Table:
    name: str  # names its sheet in a workbook
    caption: Text | None
    headers: Sequence[object]
    align: str  # per column: l for text, r for numbers
    rows: Sequence[Row]
    note: Text | None = None
    most: int = 10**9  # rows that the page shows
    style: str = ""
    on_page: bool = True  # otherwise only a spreadsheet has it

    @property
    def is_long(self) -> bool:
        """Too tall to move whole to the next page without leaving a gap."""
        lines = (1 + max(len(cell.text) for cell in r.cells) // 50 for r in self.shown)
        return sum(lines) > _UNBROKEN_LINES

    @property
    def shown(self) -> Sequence[Row]:
        """Up to `most` rows, and any totals after them."""
        return [*self.rows[: self.most], *(r for r in self.rows[self.most :] if "total" in r.style)]

    def footnote(self, t: Locale) -> Text:
        """Its note, and whether the page leaves rows out."""
        hidden = len(self.rows) - len(self.shown)
        cut = t("report.cut_short", shown=self.most, total=self.most + hidden) if hidden else None
        return t.sentences(self.note, cut)


def without_blank_remarks(table: Table) -> Table:
    """Less its last column, if no row has anything in it."""
    if any(r.cells[-1].text for r in table.rows):
        return table
    rows = [replace(r, cells=r.cells[:-1]) for r in table.rows]
    return replace(table, headers=table.headers[:-1], align=table.align[:-1], rows=rows)
