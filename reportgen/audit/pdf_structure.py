"""Ways of writing a PDF on which programs disagree, so that a viewer may show something else."""

import io
from collections.abc import Iterator
from typing import Any

import pypdf
from pypdf.generic import DictionaryObject, IndirectObject, StreamObject

# pypdf hands on an image's encoding unchanged, even for a page's text, where a viewer would fail.
_DECODED = {"/FlateDecode", "/LZWDecode", "/ASCII85Decode", "/ASCIIHexDecode", "/RunLengthDecode"}


def _objects(pdf: pypdf.PdfReader) -> Iterator[Any]:
    for generation, offsets in pdf.xref.items():
        free = pdf.xref_free_entry.get(generation, {})
        for number in [number for number in offsets if number and not free.get(number)]:
            yield IndirectObject(number, generation, pdf).get_object()


def _is_readable(stream: Any) -> bool:
    named = stream["/Filter"] if "/Filter" in stream else []  # noqa: SIM401 (get() leaves a link)
    filters = set(named if isinstance(named, list) else [named])
    photograph = {"/DCTDecode"} if stream.get("/Subtype") == "/Image" else set()
    return "/F" not in stream and filters <= _DECODED | photograph


def ambiguity(content: bytes) -> str | None:
    try:
        pdf = pypdf.PdfReader(io.BytesIO(content), strict=True)
        first_page = pdf.pages[0].indirect_reference
        for found in _objects(pdf):
            if isinstance(found, StreamObject) and not _is_readable(found):
                return "a part of it is stored in a way that reportgen never uses"
            is_shortcut = isinstance(found, DictionaryObject) and "/Linearized" in found
            if is_shortcut and first_page and found.get("/O") != first_page.idnum:
                return "it names two different first pages"
    except Exception:  # a damaged PDF can raise almost anything from inside its reader
        return "it had to be repaired to be read"
    return None
