"""Blocks as Word's paragraphs, tables and pictures."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from docx.shared import Emu, Pt

from reportgen.document.blocks import (
    Bullets,
    Container,
    Figure,
    Heading,
    Listing,
    PageBlock,
    Paragraph,
    Tiles,
)
from reportgen.document.locale import Locale
from reportgen.document.tables import Table
from reportgen.document.text import LINE_BREAK, Text, multiline, text_of, with_names_isolated
from reportgen.writers.word.elements import rule
from reportgen.writers.word.runs import add_field, add_paragraph, add_text, set_style
from reportgen.writers.word.styles import shading
from reportgen.writers.word.tables import add_grid, add_table

_CHARTS_IN_A_LINE = {"halves": 2, "thirds": 3}
_KEY_FIGURES = 0.31  # of the page's width
_SLACK = Pt(8)  # so that padding and rounding can't push a picture to the next line


def add_picture(paragraph: Any, image: bytes, alt: str, width: int | None = None) -> Any:
    picture = paragraph.add_run().add_picture(io.BytesIO(image), width and Emu(width))
    picture._inline.docPr.set("descr", alt)
    picture._inline.attrib.update(dict.fromkeys(["distT", "distB", "distL", "distR"], "0"))
    return picture


@dataclass
class Body:
    t: Locale
    accent: str
    pictures: Iterator[bytes]  # in the order of the document's charts
    _counts: Counter[str] = field(default_factory=Counter)

    def add(self, within: Any, blocks: Iterable[PageBlock], width: int) -> None:
        for block in blocks:
            match block:
                case Heading(text, level):
                    add_paragraph(within, f"Heading {level}", text)
                case Paragraph(text, style, keep_with_next):
                    added = add_paragraph(within, style.title() or "Normal", text)
                    added.paragraph_format.keep_with_next = keep_with_next or None
                case Bullets(items):
                    for item in items:
                        add_paragraph(within, "List Bullet", item)
                case Listing(lines):
                    add_paragraph(within, "Listing", multiline(with_names_isolated(lines)))
                case Table():
                    if block.on_page:
                        self._table(within, block, width)
                case Figure():
                    self._figure(within, block, width)
                case Tiles():
                    self._tiles(within, block, width)
                case Container():
                    self._container(within, block, width)

    def _caption(self, within: Any, kind: str, text: Text) -> Any:
        """Numbered by a field, as Word's own are, so that it can list and refer to them."""
        self._counts[kind] += 1
        number = self._counts[kind]
        before, _, after = str(self.t(f"report.{kind}", number=number)).partition(str(number))
        caption = add_paragraph(within, "Caption", before, is_bold=True)
        add_field(caption, f"SEQ {kind.title()} \\* ARABIC", number, is_bold=True)
        return add_text(add_text(caption, f"{after} ", is_bold=True), text)

    def _table(self, within: Any, table: Table, width: int) -> None:
        footnote = table.footnote(self.t)
        if table.caption:
            self._caption(within, "table", table.caption).paragraph_format.keep_with_next = True
        add_table(within, table, width, bool(footnote), self.accent)
        # Word would join two tables that had no paragraph between them.
        add_paragraph(within, "Aside" if footnote else "Gap", footnote)

    def _figure(self, within: Any, figure: Figure, width: int) -> None:
        line, in_a_line = add_paragraph(within, "Picture"), _CHARTS_IN_A_LINE.get(figure.width, 1)
        for chart in figure.charts:
            add_picture(line, next(self.pictures), chart.alt, (width - _SLACK) // in_a_line)
        self._caption(within, "figure", figure.caption)

    def _tiles(self, within: Any, tiles: Tiles, width: int) -> None:
        if tiles.style == "figures":
            for tile in tiles.items:
                add_paragraph(within, "Key Figure", tile.value)
                note = (LINE_BREAK, tile.note) if tile.note else ()
                add_paragraph(within, "Key Label", text_of(tile.label, *note))
            return
        grid = add_grid(within, 1, [width // len(tiles.items)] * len(tiles.items))
        for cell, tile in zip(grid.rows[0].cells, tiles.items, strict=True):
            cell._tc.tcPr.append(shading())
            add_text(set_style(cell.paragraphs[0], "Table Text"), tile.label)
            add_paragraph(cell, "Table Text", tile.value)

    def _container(self, within: Any, container: Container, width: int) -> None:
        if container.style == "panel":
            cell = add_grid(within, 1, [width], rule("left", self.accent, 18)).cell(0, 0)
            cell._tc.tcPr.append(shading())
            self._fill(cell, container.blocks, width)
        elif container.style == "glance" and len(container.blocks) == 2:
            widths = [int(width * _KEY_FIGURES), int(width * (1 - _KEY_FIGURES))]
            cells = add_grid(within, 1, widths).rows[0].cells
            for cell, block, own in zip(cells, container.blocks, widths, strict=True):
                self._fill(cell, [block], own)
        elif container.style == "glance":
            self.add(within, container.blocks, int(width * (1 - _KEY_FIGURES)))
        elif container.style == "row":
            grid = add_grid(within, (len(container.blocks) + 1) // 2, [width // 2] * 2)
            for place, block in enumerate(container.blocks):
                self._fill(grid.cell(*divmod(place, 2)), [block], width // 2)
        else:
            self.add(within, container.blocks, width)
            return
        add_paragraph(within, "Gap")

    def _fill(self, cell: Any, blocks: Iterable[PageBlock], width: int) -> None:
        """In place of the empty paragraph that a cell starts with."""
        self.add(cell, blocks, width)
        cell._tc.remove(cell.paragraphs[0]._p)
        cell.paragraphs[0].paragraph_format.space_before = Pt(4)
        # At the start of a cell, it would tie the row to all that follows.
        cell.paragraphs[0].paragraph_format.keep_with_next = False
