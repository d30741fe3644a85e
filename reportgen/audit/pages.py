"""Comparing what a report shows with a fresh rendering of its own results."""

import base64
import difflib
import io
import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any, NamedTuple

import pypdf

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?")
_PICTURE = re.compile(r'src="data:image/svg\+xml;base64,([^"]*)"')
_CONTEXT = 6
_DRAWING_TOLERANCE = 0.02  # points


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


def _same_drawing(shown: str, expected: str) -> bool:
    """The same instructions, with coordinates that differ by no more than rounding."""
    if _NUMBER.sub("", shown) != _NUMBER.sub("", expected):
        return False
    pairs = zip(_NUMBER.findall(shown), _NUMBER.findall(expected), strict=False)
    return all(abs(float(one) - float(other)) <= _DRAWING_TOLERANCE for one, other in pairs)


def _pictures(html: str) -> list[str]:
    decoded = (
        base64.b64decode(found + "==").decode(errors="replace") for found in _PICTURE.findall(html)
    )
    # A clip path's id is a hash of its coordinates.
    return [re.sub(r'(id="|#)[pm][0-9a-f]{10}\b', "", svg) for svg in decoded]


def html_differences(shown: str, expected: str, same_drawing_library: bool) -> Iterator[str]:
    found = list(changed_words(_words(shown, "the page"), _words(expected, "the page")))
    yield from found
    if not found and _PICTURE.sub("", shown).strip() != _PICTURE.sub("", expected).strip():
        yield "the page's markup or style was changed, which can change what it shows"
    for number, (one, other) in enumerate(
        zip(_pictures(shown), _pictures(expected), strict=False), 1
    ):
        place = f"picture {number}"
        if same_drawing_library:
            found = list(changed_words(_words(one, place), _words(other, place)))
            yield from found or (
                [] if _same_drawing(one, other) else [f"{place} is drawn differently"]
            )


def _pdf_words(pdf: pypdf.PdfReader) -> list[Word]:
    return [
        Word(word, f"page {number}")
        for number, page in enumerate(pdf.pages, 1)
        for word in page.extract_text().split()
    ]


def _instructions(holder: Any, content: bytes, depth: int = 0) -> str:
    """A page's drawing instructions, with those of the pictures and forms that it uses."""
    objects = holder.get("/Resources", {}).get("/XObject", {})
    text = re.sub(r"/[xi][0-9a-f]+ ", "/ ", content.decode("latin-1"))
    for name in re.findall(rb"(/\S+) Do\b", content) if depth < 8 else ():
        used = objects[name.decode("latin-1")].get_object()
        text += (
            _instructions(used, used.get_data(), depth + 1)
            if used["/Subtype"] == "/Form"
            else repr(used.get_data())
        )
    return text


def _drawn(page: pypdf.PageObject) -> str:
    contents = page.get_contents()
    annotations = [str(found.get_object().get("/Subtype")) for found in page.annotations or ()]
    return _instructions(page, b"" if contents is None else contents.get_data()) + " ".join(
        annotations
    )


def pdf_differences(shown: pypdf.PdfReader, rendered: bytes, same_libraries: bool) -> Iterator[str]:
    expected = pypdf.PdfReader(io.BytesIO(rendered))
    found = list(changed_words(_pdf_words(shown), _pdf_words(expected)))
    yield from found
    if found or not same_libraries:
        return
    for number, (one, other) in enumerate(zip(shown.pages, expected.pages, strict=False), 1):
        if not _same_drawing(_drawn(one), _drawn(other)):
            yield (
                f"page {number} has the right text, but something on "
                "it was drawn over, moved or removed"
            )
    if len(shown.pages) != len(expected.pages):
        yield f"it has {len(shown.pages)} pages, where the results give {len(expected.pages)}"
