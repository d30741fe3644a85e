"""A figure as SVG with few elements, since the PDF engine is slow over each one."""

import io
import re
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, Transform

from reportgen.figures.lettering import MEASURED_FONT, extent

_FONTS = "Source Sans Pro, Segoe UI, Helvetica Neue, Arial, Noto Sans CJK SC, sans-serif"
_COATS = 5
_DOT_LENGTH = 0.04  # points
_TAG = re.compile("<[^>]*>")
_NEEDLESS = re.compile(
    rf"""\n|font-family: '{MEASURED_FONT}'; | transform="rotate\(-?0 [^"]*"|(?<=\.\d\d\d)\d+"""
)
_STYLE_SHEET = re.compile(r"<defs>\s*<style.*?</defs>", re.DOTALL)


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
        if marker_path is Path.unit_circle():
            self._draw_dots(centres, 2 * marker_trans.get_matrix()[0, 0], rgbFace)
        else:
            self._tick_pen.copy_properties(gc)
            ends = marker_trans.transform(marker_path.vertices)
            self._ticks += [Path(ends + centre) for centre in centres]

    def _draw_dots(self, centres: Any, size: float, colour: Any) -> None:
        """As the round ends of very short strokes. A few overlaid paths still show where
        see-through dots crowd."""
        pen = self.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(size)
        pen.set_capstyle("round")
        coats = min(1 if colour[3] == 1 else _COATS, len(centres))
        for coat in range(coats):
            starts = centres[coat::coats]
            ends = np.hstack([starts, starts + np.array([_DOT_LENGTH, 0])]).reshape(-1, 2)
            strokes = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(starts)))
            self.draw_path(pen, strokes, IdentityTransform())

    def finalize(self) -> None:
        if self._ticks:
            ticks = Path.make_compound_path(*self._ticks)
            self.draw_path(self._tick_pen, ticks, IdentityTransform())
        super().finalize()


def svg_of(figure: Figure) -> str:
    """The figure's pixels must be points."""
    file = io.StringIO()
    renderer = _LeanRenderer(figure, file)
    figure.draw(renderer)
    renderer.finalize()
    _, _, svg = _STYLE_SHEET.sub("", file.getvalue()).partition("<svg ")
    svg = f'<svg font-family="{_FONTS}" stroke-linejoin="round" {svg}'
    return _TAG.sub(lambda tag: _NEEDLESS.sub("", tag[0]), svg)
