"""The fonts in a PDF, judged by their glyphs: a subset's bytes depend on the tool that cut it."""

import io
from collections.abc import Iterator
from typing import Any

import pypdf
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from reportgen.writers.formats.pdf import PACKAGED_FAMILIES

PROGRAMS = ("/FontFile2", "/FontFile3")


def _program(font: Any) -> bytes:
    descriptor = font["/FontDescriptor"]
    return next((descriptor[key].get_data() for key in PROGRAMS if key in descriptor), b"")


def _used_glyphs(font: Any) -> Iterator[int]:
    """WeasyPrint lists their widths as: first glyph, [widths], first glyph, [widths] ..."""
    runs = font["/W"]
    for first, widths in zip(runs[::2], runs[1::2], strict=True):
        yield from range(first, first + len(widths))


def _shapes(program: bytes, glyphs: list[int]) -> Iterator[object]:
    font = TTFont(io.BytesIO(program))
    outlines, names = font.getGlyphSet(), font.getGlyphOrder()
    yield font["head"].unitsPerEm
    if "CFF " in font:
        top = font["CFF "].cff[0]
        yield [getattr(part, "FontMatrix", None) for part in (top, *getattr(top, "FDArray", ()))]
    for name in (names[glyph] for glyph in glyphs):
        pen = DecomposingRecordingPen(outlines)
        outlines[name].draw(pen)
        yield pen.value
        if "CFF " in font:
            yield name  # a viewer finds the glyph by it
        else:
            hints = getattr(font["glyf"][name], "program", None)  # they can move any point
            yield hints.getBytecode() if hints else b""


def same_glyphs(shown: Any, expected: Any) -> bool:
    """Of two CID fonts."""
    kinds = [{*font["/FontDescriptor"]} & {*PROGRAMS} for font in (shown, expected)]
    if kinds[0] != kinds[1]:  # given two, a viewer may draw with the one that wasn't compared
        return False
    one, other = _program(shown), _program(expected)
    if one == other:
        return True
    glyphs = list(_used_glyphs(expected))
    return list(_shapes(one, glyphs)) == list(_shapes(other, glyphs))


def _system_fonts(pdf: pypdf.PdfReader) -> set[tuple[str, float]]:
    """Each one's name and version. WeasyPrint's pages all share one list of fonts."""
    resources: Any = pdf.pages[0]["/Resources"]
    return {
        (
            font["/BaseFont"].partition("+")[2],
            TTFont(io.BytesIO(_program(font)))["head"].fontRevision,
        )
        for entry in resources["/Font"].values()
        for font in (part.get_object() for part in entry.get_object().get("/DescendantFonts", ()))
        if font["/FontDescriptor"].get("/FontFamily") not in PACKAGED_FAMILIES
    }


def other_system_fonts(shown: pypdf.PdfReader, expected: pypdf.PdfReader) -> list[str]:
    """The report's fonts for which this machine has another font, or another version."""
    theirs, ours = _system_fonts(shown), _system_fonts(expected)
    # A font that was only added stands in for nothing, and excuses nothing.
    replaced = theirs - ours if ours - theirs else set()
    return [f"the font {name} {version:.3f}" for name, version in sorted(replaced)]
