"""Text and table cells as HTML. The templates set everything larger."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from markupsafe import Markup, escape

from reportgen.document.tables import Cell, Table
from reportgen.document.text import (
    END_ISOLATE,
    ISOLATE,
    Span,
    TextStyle,
    printable,
    spans_of,
    with_names_isolated,
)
from reportgen.writers.column_widths import column_widths

_TAGS: dict[TextStyle, str] = {
    "strong": "<b>{}</b>",
    "emphasis": "<i>{}</i>",
    "code": "<code>{}</code>",
    "subscript": "<sub>{}</sub>",
    "superscript": "<sup>{}</sup>",
    "small": "<small>{}</small>",
    "tag": '<span class="tag">{}</span>',
}
# A longer word may be broken, so that it can't push a table off the page.
_LONG_WORD = re.compile(r"\S{23}")
# The PDF engine's search for a place to break a word takes the square of its length.
# Chinese has no spaces, but breaks anywhere.
_ENDLESS_WORD = re.compile(r"[^\s\u2e80-\u9fff\uff00-\uffef]{81,}")
_SIGNED_MONEY = re.compile(r"-[$€£¥]\d[\d,.]*")  # a line could break after its sign
_PIECE = 12
_PAGE_POINTS = 482  # the width of the text on A4, the narrowest paper
_SIZED_BY_STYLE = ("narrow", "signatures", "tests")
_AS_TAGS = str.maketrans({"\0": "<wbr>", ISOLATE: "<bdi>", END_ISOLATE: "</bdi>"})


def _escaped(text: str) -> str:
    def in_pieces(word: re.Match[str]) -> str:
        return "\0".join(word[0][i : i + _PIECE] for i in range(0, len(word[0]), _PIECE))

    return str(escape(_ENDLESS_WORD.sub(in_pieces, text))).translate(_AS_TAGS)


def _span(span: Span) -> str:
    html = _SIGNED_MONEY.sub(r'<span class="whole">\g<0></span>', _escaped(span.text))
    html = html.replace("\n", "<br>")
    for mark in reversed(span.marks):
        html = _TAGS[mark].format(html)
    if span.status:
        html = f'<span class="verdict {escape(span.status)}">{html}</span>'
    return f'<a href="./{quote(span.link)}">{html}</a>' if span.link else html


def markup(value: object) -> Markup:
    html = "".join(map(_span, spans_of(value)))
    return Markup(re.sub(r"</(b|i|code|small)><\1>", "", html) if "><" in html else html)


def listing(text: str) -> Markup:
    return Markup(_escaped(with_names_isolated(printable(text))))


def _cell(tag: str, text: object, align: str, style: str = "") -> str:
    wrap = "wrap" if _LONG_WORD.search(str(text)) else ""
    classes = " ".join(filter(None, ["r" * (align == "r"), style, wrap]))
    attribute = f' class="{classes}"' if classes else ""
    return f"<{tag}{attribute}>{markup(text)}</{tag}>"


def _bar(share: float | None) -> str:
    bar = (
        ""
        if share is None
        else f'<div role="img" aria-label="{share:.0%}" style="width:{share:.0%}"></div>'
    )
    return f'<td class="bar">{bar}</td>'


def _opening(table: Table) -> str:
    """Given the widths, the PDF engine needn't measure every cell, which takes it long."""
    shares, has_room = column_widths(table, _PAGE_POINTS)
    if table.style in _SIZED_BY_STYLE or not has_room:
        return "<table>"
    columns = "".join(f'<col style="width:{share:.1%}">' for share in shares[:-1])
    return f'<table class="sized"><colgroup>{columns}<col></colgroup>'


def grid(table: Table) -> Markup:
    """In Python, since a template's loop is slow over the thousands of cells of a long table."""

    def cells(found: Sequence[Cell]) -> str:
        return "".join(
            _bar(c.value) if c.style == "bar" else _cell("td", c.text, side, c.style)
            for c, side in zip(found, table.align, strict=True)
        )

    head = "".join(
        _cell("th", text, side) for text, side in zip(table.headers, table.align, strict=False)
    )
    rows = (
        f'<tr class="{r.style}">{cells(r.cells)}</tr>' if r.style else f"<tr>{cells(r.cells)}</tr>"
        for r in table.shown
    )
    body, heading = "\n".join(rows), f"<thead><tr>{head}</tr></thead>" if head else ""
    return Markup(f"{_opening(table)}{heading}<tbody>\n{body}\n</tbody></table>")
