"""Paragraphs, and the text and fields in them."""

import re
from typing import Any

from reportgen.document.text import END_ISOLATE, ISOLATE, RIGHT_TO_LEFT_NAME, Span, spans_of
from reportgen.writers.word.elements import element
from reportgen.writers.word.styles import VERDICTS

# Word doesn't know Unicode's isolates. A left-to-right mark on each side does their job.
_ISOLATES_AS_MARKS = str.maketrans({ISOLATE: "\u200e", END_ISOLATE: "\u200e"})
_MINUS = re.compile(r"(?<![^\s(])-(?=[$€£¥]?[0-9][^\n]*\Z)")
_STYLES = {"code": "Code", "small": "Small", "tag": "Tag"}


def set_style(paragraph: Any, style: str) -> Any:
    """By its id, since python-docx searches all styles for a name."""
    paragraph._p.style = style.replace(" ", "")
    return paragraph


def add_paragraph(within: Any, style: str, text: object = "", is_bold: bool = False) -> Any:
    return add_text(set_style(within.add_paragraph(), style), text, is_bold)


def add_text(paragraph: Any, text: object, is_bold: bool = False) -> Any:
    for span in spans_of(text):
        shown = f"{VERDICTS[span.status][0]}\u00a0{span.text}" if span.status else span.text
        pieces = RIGHT_TO_LEFT_NAME.split(shown.translate(_ISOLATES_AS_MARKS))
        for place, piece in enumerate(pieces):
            if piece:
                _format(_add_run(paragraph, piece), span, is_bold, is_right_to_left=place % 2 == 1)
    return paragraph


def _add_run(paragraph: Any, text: str) -> Any:
    """Word would end a line between a minus and its number. One in a column of numbers has room,
    and stays a plain hyphen for pasting."""
    first, *rest = [text] if paragraph._p.style == "TableNumber" else _MINUS.split(text)
    run = paragraph.add_run(first)
    for piece in rest:
        run._r.append(element("noBreakHyphen"))
        run.add_text(piece)
    return run


def _format(run: Any, span: Span, is_bold: bool, is_right_to_left: bool) -> None:
    for mark in span.marks:
        if mark in _STYLES:
            run._r.style = _STYLES[mark]
    if span.status:
        run._r.style = f"Verdict{span.status}"
    switches = {
        "bold": is_bold or "strong" in span.marks or span.status not in ("", "not_assessed"),
        "italic": "emphasis" in span.marks,
        "subscript": "subscript" in span.marks,
        "superscript": "superscript" in span.marks,
        "rtl": is_right_to_left,
    }
    if is_right_to_left:
        switches |= {"cs_bold": switches["bold"], "cs_italic": switches["italic"]}
    for name, is_on in switches.items():
        if is_on:
            setattr(run.font, name, True)


def add_field(paragraph: Any, instruction: str, value: object, is_bold: bool = False) -> None:
    """A number that Word keeps up to date. `value` shows until it does."""
    instructed = element("instrText")
    instructed.text = instruction
    begin, separate, end = (element("fldChar", fldCharType=t) for t in ("begin", "separate", "end"))
    for part in (begin, instructed, separate, None, end):
        run = paragraph.add_run(str(value) if part is None else None)
        run.bold = is_bold or None
        if part is not None:
            run._r.append(part)
