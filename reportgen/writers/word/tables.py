"""Tables, with widths worked out from their text."""

from collections.abc import Sequence
from typing import Any

from docx.shared import Emu, Pt

from reportgen.document.tables import Table, row
from reportgen.writers.column_widths import column_widths
from reportgen.writers.word.elements import element, rule
from reportgen.writers.word.runs import add_text, set_style
from reportgen.writers.word.styles import GREY, PALE

_PADDING = 3.5  # points, on each side of a cell
_RULED_STYLES = ("prose", "signatures")
_BAR_SPACES = 18
_SIGNATURE_HEIGHT = Pt(28)


def add_grid(within: Any, rows: int, widths: Sequence[int], *borders: Any) -> Any:
    """An empty table whose columns keep their widths."""
    grid = within.add_table(rows, len(widths))
    grid.autofit = False
    padding = (element(side, w=int(20 * _PADDING), type="dxa") for side in ("left", "right"))
    layout = grid._tbl.tblPr.tblLayout
    layout.addprevious(element("tblBorders", *borders))
    layout.addnext(element("tblCellMar", *padding))
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Emu(width)
    for line in grid._tbl.tr_lst:
        line.get_or_add_trPr().append(element("cantSplit"))
        for cell, width in zip(line.tc_lst, widths, strict=True):
            cell.width = Emu(width)
    return grid


def _add_bar(paragraph: Any, share: float, accent: str) -> None:
    """As shaded spaces, which need no font to have a block."""
    run = paragraph.add_run("\u00a0" * max(round(share * _BAR_SPACES), 1))
    run._r.get_or_add_rPr().append(element("shd", val="clear", color="auto", fill=accent))


def add_table(within: Any, table: Table, width: int, has_footnote: bool, accent: str) -> None:
    header = [row(*table.headers, style="strong")] if table.headers else []
    rows, is_ruled = [*header, *table.shown], table.style in _RULED_STYLES
    borders = [rule(side, PALE if is_ruled else GREY) for side in ("top", "bottom")]
    borders += [rule("insideH", PALE)] * is_ruled
    widths = [int(width * share) for share in column_widths(table, Emu(width).pt).shares]
    grid = add_grid(within, len(rows), widths, *borders)
    # A short table stays on one page, and a long one keeps its first rows with its caption.
    kept = 2 if table.is_long else len(rows) - (not has_footnote)
    for place, (line, shown) in enumerate(zip(grid.rows, rows, strict=True)):
        if place < len(header):
            line._tr.trPr.append(element("tblHeader"))
        elif table.style == "signatures":
            line.height = _SIGNATURE_HEIGHT
        is_below_rule = "first" in shown.style or (header and place == 1)
        for cell, content, side in zip(line.cells, shown.cells, table.align, strict=True):
            if is_below_rule:
                cell._tc.tcPr.append(element("tcBorders", rule("top", PALE)))
            style = "Table Number" if side == "r" else "Table Text"
            paragraph = set_style(cell.paragraphs[0], style)
            paragraph.paragraph_format.keep_with_next = place < kept or None
            if content.style == "bar" and content.value is not None:
                _add_bar(paragraph, content.value, accent)
            add_text(paragraph, content.text, "strong" in shown.style + content.style)
