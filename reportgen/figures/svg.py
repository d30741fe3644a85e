"""A figure as SVG with few elements, since the PDF engine is slow over each one."""

import io
import re
from collections.abc import Sequence
from typing import Any
from unicodedata import bidirectional, category

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from reportgen.figures.layers import INK
from reportgen.figures.lettering import Word, extent

_FONTS = "Source Sans Pro, Segoe UI, Helvetica Neue, Arial, Noto Sans CJK SC, sans-serif"
_COATS = 5
_TAG = re.compile("<[^>]*>")
_NEEDLESS = re.compile(r"\n|(?<=\.\d\d\d)\d+")
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_SHARES_BEFORE = {"left": 0, "center": 0.5, "right": 1}
_STYLE = re.compile(' style="([^"]*)"')
_STYLE_SHEET = re.compile(r"<defs>\s*<style.*?</defs>", re.DOTALL)


def _is_right_to_left(text: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


class _LeanRenderer(RendererSVG):
    """Without groups, and with many markers to a path."""

    def __init__(self, figure: Figure, file: io.StringIO) -> None:
        no_metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        super().__init__(figure.bbox.width, figure.bbox.height, file, metadata=no_metadata)

    def open_group(self, s: str, gid: Any = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return extent(s, prop.get_size(), prop.get_weight())

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Only a legend's names come this way."""
        self.write(Word(s, x, self.height - y, "left"))

    def write(self, word: Word) -> None:
        """The PDF engine sets a figure's text letter by letter from the left, so right-to-left
        text goes in as outlines."""
        if word.text.isascii() or not self._outlined(word):
            x, y = f"{word.x:.2f}", f"{self.height - word.y:.2f}"
            style = {"font-size": f"{word.size:g}", "fill": INK, "x": x, "y": y}
            style |= {} if word.weight == "normal" else {"font-weight": word.weight}
            style |= {} if word.is_upright else {"transform": f"rotate(-90 {x} {y})"}
            self.writer.element("text", word.text, {"text-anchor": _ANCHORS[word.align], **style})

    def _outlined(self, word: Word) -> bool:
        if not _is_right_to_left(word.text):
            return False
        prop = FontProperties(size=word.size, weight=word.weight)
        font = get_font(findfont(prop))
        if not all(font.get_char_index(ord(one)) for one in word.text if category(one) != "Cf"):
            return False
        before = extent(word.text, word.size, word.weight)[0] * _SHARES_BEFORE[word.align]
        placed = Affine2D().scale(word.size / text_to_path.FONT_SCALE).translate(-before, 0)
        placed.rotate_deg(0 if word.is_upright else 90).translate(word.x, word.y)
        pen = self.new_gc()
        pen.set_linewidth(0)
        vertices, codes = text_to_path.get_text_path(prop, word.text)
        self.draw_path(pen, Path(vertices, codes), placed, to_rgba(INK))
        return True

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """Our only markers are dots, drawn as the round ends of very short strokes. A few
        overlaid paths still show where see-through dots crowd."""
        centres = trans.transform(path.vertices)
        centres = centres[np.isfinite(centres).all(axis=1)]
        size, colour = 2 * marker_trans.get_matrix()[0, 0], rgbFace
        coats = min(1 if colour[3] == 1 else _COATS, len(centres))
        pen = (
            f"fill: none; stroke: {to_hex(colour)}; stroke-width: {size:.2f}; stroke-linecap: round"
        )
        pen += f"; stroke-opacity: {colour[3]:.2f}" * (colour[3] < 1)
        for coat in range(coats):
            dots = (f"M{x:.2f} {self.height - y:.2f}h.04" for x, y in centres[coat::coats].tolist())
            self.writer.element("path", d="".join(dots), style=pen)


def _as_attributes(style: re.Match[str]) -> str:
    """Which the PDF engine reads without its CSS parser."""
    pairs = (declaration.partition(": ") for declaration in style[1].split("; "))
    return "".join(f' {name}="{value}"' for name, _, value in pairs if value)


def svg_of(figure: Figure, words: Sequence[Word]) -> str:
    """The figure's pixels must be points."""
    file = io.StringIO()
    renderer = _LeanRenderer(figure, file)
    figure.draw(renderer)
    for word in words:
        renderer.write(word)
    renderer.finalize()
    _, _, svg = _STYLE_SHEET.sub("", file.getvalue()).partition("<svg ")
    svg = f'<svg font-family="{_FONTS}" stroke-linejoin="round" {svg}'
    return _TAG.sub(lambda tag: _STYLE.sub(_as_attributes, _NEEDLESS.sub("", tag[0])), svg)
