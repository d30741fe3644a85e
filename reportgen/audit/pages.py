"""Comparing what a report shows with a fresh rendering of its own results."""

import base64
import difflib
import io
import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import NamedTuple

import pypdf

from reportgen.audit.pdf_fonts import other_system_fonts
from reportgen.audit.pdf_objects import DRAWING_TOLERANCE, SCALE_TOLERANCE, changed_objects

# Not a part of a name or a colour, where 1e9999 is no number.
_NUMBER = re.compile(r"(?<![\w#])-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?")
_PICTURE = re.compile(r'src="data:image/svg\+xml;base64,([A-Za-z0-9+/]*={0,2})"')
_HASHED_ID = re.compile(r'(?:(?<=id=")|(?<=#))(?:[pm]|image)[0-9a-f]{10}\b')
_SCALING = re.compile(r"(?:scale|matrix)\([^)]*\)")
_CONTEXT = 6


class Word(NamedTuple):
    text: str
    place: str


def _words(markup: str, place: str) -> list[Word]:
    text = re.sub(r"(?s)<(style|title)\b.*?</\1>|<[^>]*>", " ", markup)
    return [Word(word, place) for word in unescape(text).split()]


def changed_words(shown: Sequence[Word], expected: Sequence[Word]) -> Iterator[str]:
    if [word.text for word in shown] == [word.text for word in expected]:
        return
    matcher = difflib.SequenceMatcher(None, [w.text for w in shown], [w.text for w in expected])
    for action, start, end, other_start, other_end in matcher.get_opcodes():
        found, wanted = (
            " ".join(w.text for w in part)
            for part in (shown[start:end], expected[other_start:other_end])
        )
        # A line that breaks elsewhere splits a word without changing it.
        if action != "equal" and found.replace(" ", "") != wanted.replace(" ", ""):
            before = " ".join(word.text for word in shown[max(start - _CONTEXT, 0) : start])
            place = (shown[min(start, len(shown) - 1)] if shown else expected[other_start]).place
            yield (
                f'{place}, after "{before}": '
                f'it shows "{found[:200]}" where the results give "{wanted[:200]}"'
            )


def _same_but_for_rounding(shown: str, expected: str, tolerance: float) -> bool:
    if _NUMBER.split(shown) != _NUMBER.split(expected):
        return False
    pairs = zip(_NUMBER.findall(shown), _NUMBER.findall(expected), strict=True)
    return all(one == other or abs(float(one) - float(other)) <= tolerance for one, other in pairs)


def _same_drawing(shown: str, expected: str) -> bool:
    """A factor multiplies every coordinate under it, so it is allowed less rounding."""
    factors, expected_factors = ("".join(_SCALING.findall(svg)) for svg in (shown, expected))
    return _same_but_for_rounding(shown, expected, DRAWING_TOLERANCE) and _same_but_for_rounding(
        factors, expected_factors, SCALE_TOLERANCE
    )


def _drawing(encoded: str) -> str:
    """Its ids are hashes of coordinates, which rounding changes, so they are numbered in order."""
    try:
        svg = base64.b64decode(encoded, validate=True).decode()
    except ValueError:
        return ""
    numbers: dict[str, int] = {}
    return _HASHED_ID.sub(lambda id: f"\0id{numbers.setdefault(id[0], len(numbers))}", svg)


def html_differences(shown: str, expected: str) -> list[str]:
    """In all but what the pictures show."""
    if found := list(changed_words(_words(shown, "the page"), _words(expected, "the page"))):
        return found
    if _PICTURE.split(shown.strip())[::2] != _PICTURE.split(expected.strip())[::2]:
        return ["the page's markup or style was changed, which can change what it shows"]
    return []


def picture_differences(shown: str, expected: str) -> Iterator[str]:
    pairs = zip(_PICTURE.findall(shown), _PICTURE.findall(expected), strict=False)
    for number, pair in enumerate(pairs, 1):
        place, (one, other) = f"picture {number}", map(_drawing, pair)
        if found := list(changed_words(_words(one, place), _words(other, place))):
            yield from found
        elif not _same_drawing(one, other):
            yield f"{place} is drawn differently"


def _pdf_words(pdf: pypdf.PdfReader) -> list[Word]:
    return [
        Word(word, f"page {number}")
        for number, page in enumerate(pdf.pages, 1)
        for word in page.extract_text().split()
    ]


def _statements(pdf: pypdf.PdfReader) -> set[str]:
    """What a viewer shows in its title bar and its properties, apart from dates and tools."""
    info, found = pdf.metadata, set[object]()
    if info:
        found |= {info.title, info.author, info.subject, info.keywords}
    if xmp := pdf.xmp_metadata:
        found |= {*(xmp.dc_title or {}).values(), *(xmp.dc_description or {}).values()}
        found |= {*(xmp.dc_creator or ()), xmp.pdf_keywords}
    return {str(text) for text in found if text}


def pdf_differences(shown: pypdf.PdfReader, rendered: bytes) -> tuple[list[str], list[str]]:
    """What differs, and the fonts that this machine lacks, which could be the cause."""
    expected = pypdf.PdfReader(io.BytesIO(rendered))
    try:
        if found := list(changed_objects(shown, expected)):
            # Words say it better, but are slow to extract.
            found = list(changed_words(_pdf_words(shown), _pdf_words(expected))) or found
        if not _statements(shown) <= _statements(expected):
            found.append("its title, author or subject was changed")
        return found, other_system_fonts(shown, expected) if found else []
    except Exception as error:  # a damaged PDF or font can raise almost anything in its reader
        return [f"a part of it is damaged or missing ({type(error).__name__}: {error})"[:200]], []
