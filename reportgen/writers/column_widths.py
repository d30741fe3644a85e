"""Sharing a page's width among a table's columns, from their text alone."""

from typing import NamedTuple
from unicodedata import east_asian_width

from reportgen.document.tables import Cell, Table, row

_LETTER, _PADDING = 4.64, 7  # points: a letter's width on the generous side, and both of a cell's
_LONGEST_UNBROKEN, _LONGEST_LINE = 18, 70  # letters
_WIDE_WORD, _NOTE_SHRINKS = 1.12, 1.5
_BAR = "_" * 11


class ColumnWidths(NamedTuple):
    shares: list[float]
    has_room: bool  # for every number, and every word of a usual length


def _letters(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def _text(cell: Cell) -> str:
    """A verdict has its shape before it, and stays on one line."""
    if any(span.status for span in cell.text.spans):
        return "___" + str(cell.text).replace(" ", "_")
    return _BAR if cell.style == "bar" else str(cell.text)


def column_widths(table: Table, room: float) -> ColumnWidths:
    """A column has room for its longest word, or number. The rest of `room`, in points, goes
    where lines would wrap."""
    header = [row(*table.headers)] if table.headers else []
    least, wanted = [], []
    for place, side in enumerate(table.align):
        texts = [_text(r.cells[place]).splitlines() for r in [*header, *table.shown]]
        lines = [line for text in texts for line in text]
        words = [min(_letters(word), _LONGEST_UNBROKEN) for line in lines for word in line.split()]
        figures = [_letters(line) for text in texts[len(header) :] for line in text if side == "r"]
        is_after_figures = side == "l" and table.align[place - 1 : place] == "r"
        padding = _PADDING + _LETTER * (1 + 2 * is_after_figures)
        # One word can be much wider than the average, if it is bold or has many an m.
        least.append(_LETTER * max([*(_WIDE_WORD * n for n in words), *figures, 0]) + padding)
        # A header may take two lines, and a note under a cell's text is set small.
        lengths = [
            _letters(line) / (2 if n < len(header) else _NOTE_SHRINKS if place_in_cell else 1)
            for n, text in enumerate(texts)
            for place_in_cell, line in enumerate(text)
        ]
        longest = min(max(lengths, default=0), _LONGEST_LINE)
        wanted.append(max(_LETTER * longest + padding, least[-1]))
    spare = min(max((room - sum(least)) / (sum(wanted) - sum(least) or 1), 0), 1)
    points = [low + spare * (high - low) for low, high in zip(least, wanted, strict=True)]
    return ColumnWidths([width / sum(points) for width in points], sum(least) <= 1.08 * room)
