"""A figure as SVG with few elements, since the PDF engine is slow over each one."""

import io
import re
from typing import Any
from unicodedata import bidirectional, category

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

from reportgen.figures.lettering import MEASURED_FONT, extent

_FONTS = "Source Sans Pro, Segoe UI, Helvetica Neue, Arial, Noto Sans CJK SC, sans-serif"
_COATS = 5
_TAG = re.compile("<[^>]*>")
_NEEDLESS = re.compile(
    rf"""\n|font-family: '{MEASURED_FONT}'; | transform="rotate\(-?0 [^"]*"|(?<=\.\d\d\d)\d+"""
)
_STYLE = re.compile(' style="([^"]*)"')
_STYLE_SHEET = re.compile(r"<defs>\s*<style.*?</defs>", re.DOTALL)


def _is_right_to_left(text: str) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


class _LeanRenderer(RendererSVG):
    """Without groups, and with many markers to a path."""

    def __init__(self, figure: Figure, file: io.StringIO) -> None:
        no_metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        super().__init__(figure.bbox.width, figure.bbox.height, file, metadata=no_metadata)
        self._ticks: list[Path] = []
        self._tick_pen = self.new_gc()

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
        """The PDF engine sets a figure's text letter by letter from the left, so right-to-left
        text goes in as outlines."""
        font = get_font(findfont(prop)) if not s.isascii() and _is_right_to_left(s) else None
        if font and all(
            font.get_char_index(ord(letter)) for letter in s if category(letter) != "Cf"
        ):
            vertices, codes = text_to_path.get_text_path(prop, s)
            scale = prop.get_size() / text_to_path.FONT_SCALE
            placed = Affine2D().scale(scale).rotate_deg(angle).translate(x, self.height - y)
            gc.set_linewidth(0)
            self.draw_path(gc, Path(vertices, codes), placed, gc.get_rgb())
        else:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """Our only markers are dots and ticks."""
        centres = trans.transform(path.vertices)
        centres = centres[np.isfinite(centres).all(axis=1)]
        if len(marker_path) > 2:
            self._draw_dots(centres, 2 * marker_trans.get_matrix()[0, 0], rgbFace)
        else:
            self._tick_pen.copy_properties(gc)
            ends = marker_trans.transform(marker_path.vertices)
            self._ticks += [Path(ends + centre) for centre in centres]

    def _draw_dots(self, centres: Any, size: float, colour: Any) -> None:
        """As the round ends of very short strokes. A few overlaid paths still show where
        see-through dots crowd."""
        coats = min(1 if colour[3] == 1 else _COATS, len(centres))
        pen = (
            f"fill: none; stroke: {to_hex(colour)}; stroke-width: {size:.2f}; stroke-linecap: round"
        )
        pen += f"; stroke-opacity: {colour[3]:.2f}" * (colour[3] < 1)
        for coat in range(coats):
            dots = (f"M{x:.2f} {self.height - y:.2f}h.04" for x, y in centres[coat::coats].tolist())
            self.writer.element("path", d="".join(dots), style=pen)

    def finalize(self) -> None:
        if self._ticks:
            ticks = Path.make_compound_path(*self._ticks)
            self.draw_path(self._tick_pen, ticks, IdentityTransform())
        super().finalize()


def _as_attributes(style: re.Match[str]) -> str:
    """Which the PDF engine reads without its CSS parser."""
    pairs = (declaration.partition(": ") for declaration in style[1].split("; "))
    return "".join(f' {name}="{value}"' for name, _, value in pairs if value)


def svg_of(figure: Figure) -> str:
    """The figure's pixels must be points."""
    file = io.StringIO()
    renderer = _LeanRenderer(figure, file)
    figure.draw(renderer)
    renderer.finalize()
    _, _, svg = _STYLE_SHEET.sub("", file.getvalue()).partition("<svg ")
    svg = f'<svg font-family="{_FONTS}" stroke-linejoin="round" {svg}'
    return _TAG.sub(lambda tag: _STYLE.sub(_as_attributes, _NEEDLESS.sub("", tag[0])), svg)
