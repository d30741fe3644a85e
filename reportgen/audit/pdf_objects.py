"""One walk over two PDFs' objects, so that whatever decides how a page looks is compared."""

import re
from collections.abc import Iterator
from typing import Any

import pypdf
from pypdf.generic import NullObject, StreamObject

from reportgen.audit.pdf_fonts import PROGRAMS, same_glyphs

DRAWING_TOLERANCE = 0.02  # points
SCALE_TOLERANCE = 1e-4

_PASSED_OVER = {
    # How the file was saved
    *("/Length", "/Filter", "/DecodeParms", "/DL", "/ProcSet", "/Version", "/Metadata"),
    # Measured by the machine's Pango, and not used to draw an embedded font
    *("/Ascent", "/Descent", "/CapHeight", "/FontBBox"),
    # Object numbers, which shift with the attachments
    *("/ID", "/IDTree", "/Headers"),
    # Compared in other ways
    *("/Pages", "/Parent", "/EmbeddedFiles", "/AF", *PROGRAMS),
}
_TOKEN = re.compile(rb"<[^<>]*>|\((?:\\.|[^\\)])*\)|[^ \t\r\n\[\]<(]+|[^ \t\r\n]")
_DECIMAL = re.compile(rb"-?[0-9]*\.?[0-9]+")


def same_instructions(shown: bytes, expected: bytes) -> bool:
    """But for rounding in coordinates. Text is in hexadecimal, and may only look like a number."""
    if shown == expected:
        return True
    found, wanted = _TOKEN.findall(shown), _TOKEN.findall(expected)

    def is_rounding(place: int) -> bool:
        one, other = found[place], wanted[place]
        if not (_DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other)):
            return False
        # The first four numbers of a matrix multiply every coordinate after it.
        scales = {b"cm", b"Tm"} & set(wanted[place + 3 : place + 7])
        return abs(float(one) - float(other)) <= (SCALE_TOLERANCE if scales else DRAWING_TOLERANCE)

    return len(found) == len(wanted) and all(
        token == wanted[place] or is_rounding(place) for place, token in enumerate(found)
    )


def _entries(holder: Any) -> dict[str, Any]:
    """To a viewer, a null entry is no entry."""
    found = {key: holder[key] for key in holder if key not in _PASSED_OVER}
    return {key: value for key, value in found.items() if not isinstance(value, NullObject)}


def _same_stream(shown: Any, expected: Any) -> bool:
    if not (isinstance(shown, StreamObject) and isinstance(expected, StreamObject)):
        return False
    one, other = shown.get_data(), expected.get_data()
    draws = "/BBox" in expected  # a form or a tiling pattern
    return same_instructions(one, other) if draws else one == other


def _same_value(shown: Any, expected: Any) -> bool:
    if isinstance(shown, int | float) and isinstance(expected, int | float):
        return abs(shown - expected) <= DRAWING_TOLERANCE
    return bool(shown == expected)


def _page_numbers(pdf: pypdf.PdfReader) -> dict[int, int]:
    references = (page.indirect_reference for page in pdf.pages)
    return {found.idnum: number for number, found in enumerate(references) if found}


class _PairedObjects:
    """What several pages share is compared once."""

    def __init__(self, shown: pypdf.PdfReader, expected: pypdf.PdfReader) -> None:
        self._pages = _page_numbers(shown), _page_numbers(expected)
        self._seen: set[tuple[int, int]] = set()

    def changes(self, shown: dict[str, Any], expected: dict[str, Any]) -> Iterator[str]:
        pending: list[tuple[str, Any, Any]] = [("", shown, expected)]
        while pending:  # the links between objects run deeper than Python's stack
            path, one, other = pending.pop()
            if one is None or other is None:
                yield f"{path} was {'removed' if one is None else 'added'}"
            elif isinstance(one, dict) and isinstance(other, dict):
                if isinstance(other, StreamObject) and not _same_stream(one, other):
                    yield f"{path} was changed"
                if "/W" in other and "/FontDescriptor" in other and not same_glyphs(one, other):
                    yield f"the glyphs of the font {other['/BaseFont'][1:]} were changed"
                pending += self._unseen(path, _keyed(one), _keyed(other))
            elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
                pending += self._unseen(path, _keyed(one), _keyed(other))
            elif not _same_value(one, other):
                yield f"{path} was changed"

    def _unseen(
        self, path: str, shown: dict[str, Any], expected: dict[str, Any]
    ) -> Iterator[tuple[str, Any, Any]]:
        for key in reversed(expected | shown):
            pair = shown.get(key), expected.get(key)
            one, other = (_number_of(value) for value in pair)
            if other in self._pages[1]:  # a link to a page, which has its own turn
                yield path + key, self._pages[0].get(one, -1), self._pages[1][other]
            elif not (one and other) or (one, other) not in self._seen:
                self._seen.add((one, other))
                yield path + key, *pair


def _keyed(holder: Any) -> dict[str, Any]:
    if isinstance(holder, dict):
        return _entries(holder)
    return {f"[{place}]": value.get_object() for place, value in enumerate(holder)}


def _number_of(value: Any) -> int:
    """0 for an object that is written in place."""
    reference = getattr(value, "indirect_reference", None)
    return int(reference.idnum) if reference else 0


def _instructions(page: pypdf.PageObject) -> bytes:
    contents = page.get_contents()
    return b"" if contents is None else contents.get_data()


def _setup(page: pypdf.PageObject) -> dict[str, Any]:
    return {key: value for key, value in _entries(page).items() if key != "/Contents"}


def _stated_page_counts(pdf: pypdf.PdfReader) -> list[object]:
    """A viewer goes by the page tree's counts, where pypdf follows every branch."""
    tree: Any = pdf.root_object["/Pages"]
    return [tree["/Count"], *(kid.get_object().get("/Count") for kid in tree["/Kids"])]


def attached_files(pdf: pypdf.PdfReader) -> Iterator[tuple[str, bytes]]:
    """Every copy of every attachment, by each of the ways in which a program may find one."""
    yield from ((name, copy) for name, copies in pdf.attachments.items() for copy in copies)
    catalog: Any = pdf.root_object
    listed: list[Any] = [file.pdf_object for file in pdf.attachment_list]
    for file in (entry.get_object() for entry in [*listed, *catalog.get("/AF", ())]):
        for stream in file["/EF"].values():
            yield str(file["/UF"]), stream.get_object().get_data()


def changed_objects(shown: pypdf.PdfReader, expected: pypdf.PdfReader) -> Iterator[str]:
    if len(shown.pages) != len(expected.pages):
        yield f"it has {len(shown.pages)} pages, where the results give {len(expected.pages)}"
        return
    if _stated_page_counts(shown) != _stated_page_counts(expected):
        yield "its count of pages was changed, which hides pages from a viewer"
    paired = _PairedObjects(shown, expected)
    for number, (one, other) in enumerate(zip(shown.pages, expected.pages, strict=True), 1):
        start = f"page {number} has the right text, but"
        if not same_instructions(_instructions(one), _instructions(other)):
            yield f"{start} something on it was drawn over, moved or removed"
        yield from (f"{start} {change}" for change in paired.changes(_setup(one), _setup(other)))
    for change in paired.changes(shown.root_object, expected.root_object):
        yield f"in the PDF's catalog, {change}"
