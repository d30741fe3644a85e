"""Drawing a chart as SVG, with matplotlib.

Marks go straight on the figure. An Axes costs more to build than a small chart does to draw, and
its ticks triple the nodes that the PDF engine must walk.
"""

import io
import threading
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Bbox, TransformedBbox

from reportgen.arrays import Array
from reportgen.figures.chart import Chart, Layer, Panel
from reportgen.figures.scales import FONT_SIZE, Ticks, as_array, fitted, inches_of, limits, ticks

INK, GREY, HIGHLIGHT = "#30373f", "#8b949e", "#d55e00"  # the last is Okabe and Ito's vermilion
_TICK, _GAP = 0.03, 0.09  # inches
_FONTS = "Source Sans Pro, Segoe UI, Helvetica Neue, Arial, Noto Sans CJK SC, sans-serif"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "reportgen",
    "font.family": "DejaVu Sans",
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,
    "path.simplify": False,
    "path.snap": False,
}
_STYLE_LOCK = threading.Lock()  # matplotlib's style is global


def draw(chart: Chart, accent: str) -> str:
    with _STYLE_LOCK, mpl.rc_context(), warnings.catch_warnings():
        # Text stays text, and the reader's fonts draw what matplotlib's lack.
        warnings.filterwarnings(
            "ignore", "Glyph|Matplotlib currently does not support|AutoDateLocator"
        )
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        figure, svg = Figure(figsize=chart.size, frameon=False), io.StringIO()
        _lay_out(figure, chart, accent)
        FigureCanvasSVG(figure).print_svg(
            svg, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    text = svg.getvalue()
    return text[text.index("<svg") :].replace("'DejaVu Sans'", _FONTS)


def _lay_out(figure: Figure, chart: Chart, accent: str) -> None:
    """Margins are worked out from the labels."""
    (width, height), panels = chart.size, chart.panels
    rows, columns = (1 + max(panel.place[i] for panel in panels) for i in (0, 1))
    bottom = 0.36 if any(panel.x.title for panel in panels) else 0.2
    tall = (height - bottom - 0.07 - _GAP * (rows - 1)) / rows
    y_limits = [limits(panel, "y") for panel in panels]
    y_ticks = [
        ticks(panel.y, ends, tall, False) for panel, ends in zip(panels, y_limits, strict=True)
    ]
    widest = max((inches_of(text) for found in y_ticks for text in found.texts), default=0)
    left = 0.11 + 0.15 * any(panel.y.title for panel in panels) + 1.08 * widest
    wide = (width - left - 0.14 - _GAP * (columns - 1)) / columns
    for panel, ends, found in zip(panels, y_limits, y_ticks, strict=True):
        down, across = panel.place
        box = Bbox.from_bounds(
            left + across * (wide + _GAP), bottom + (rows - 1 - down) * (tall + _GAP), wide, tall
        )
        frame = _Frame(figure, box, limits(panel, "x"), ends, accent)
        frame.axes(ticks(panel.x, frame.x_limits, wide, True), found)
        frame.titles(panel, width)
        for rule in panel.rules:
            frame.stroke(
                np.array([box.x0, box.x1]), frame.y(np.full(2, rule)), GREY, 0.6, dashed=rule != 0
            )
        for layer in panel.layers:
            frame.add(layer)


def _segments(start: Any, end: Any) -> Array:
    start, end = np.broadcast_arrays(start, end)
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()


@dataclass(frozen=True)
class _Frame:
    """A panel's place on the figure, in inches."""

    figure: Figure
    box: Bbox
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]
    accent: str

    def x(self, values: Any) -> Array:
        low, high = self.x_limits
        return np.asarray(self.box.x0 + (as_array(values) - low) / (high - low) * self.box.width)

    def y(self, values: Any) -> Array:
        low, high = self.y_limits
        return np.asarray(self.box.y0 + (as_array(values) - low) / (high - low) * self.box.height)

    @cached_property
    def _clipped(self) -> dict[str, Any]:
        return {"clip_box": TransformedBbox(self.box, self.figure.dpi_scale_trans)}

    def _text(self, x: float, y: float, text: str, align: str, **more: Any) -> None:
        self.figure.text(x, y, text, ha=align, transform=self.figure.dpi_scale_trans, **more)

    def stroke(
        self, x: Array, y: Array, colour: str, width: float, dashed: bool = False, **more: Any
    ) -> None:
        dashes: Any = (0, (4, 3)) if dashed else "-"
        inches = self.figure.dpi_scale_trans
        self.figure.add_artist(
            Line2D(x, y, color=colour, linewidth=width, linestyle=dashes, transform=inches, **more)
        )

    def _fill(self, x: Array, y: Array, colour: str, alpha: float) -> None:
        if len(x):
            inches = self.figure.dpi_scale_trans
            outline = np.column_stack([x, y])
            self.figure.add_artist(
                Polygon(
                    outline,
                    facecolor=colour,
                    alpha=alpha,
                    linewidth=0,
                    transform=inches,
                    **self._clipped,
                )
            )

    def axes(self, across: Ticks, up: Ticks) -> None:
        box, x, y = self.box, self.x(across.places), self.y(up.places)
        xs: list[Any] = [
            [box.x0, box.x0, box.x1, np.nan],
            _segments(x, x),
            _segments(box.x0 + 0 * y, box.x0 - _TICK),
        ]
        ys: list[Any] = [
            [box.y1, box.y0, box.y0, np.nan],
            _segments(box.y0 + 0 * x, box.y0 - _TICK),
            _segments(y, y),
        ]
        self.stroke(np.concatenate(xs), np.concatenate(ys), GREY, 0.6)
        for place, text in zip(x, across.texts, strict=True):
            last = self.figure.get_figwidth() - inches_of(text) / 2 - 0.02
            self._text(min(place, last), box.y0 - 0.14, text, "center")
        for place, text in zip(y, up.texts, strict=True):
            self._text(box.x0 - 2 * _TICK, place - 0.035, text, "right")

    def titles(self, panel: Panel, width: float) -> None:
        box = self.box
        if panel.x.title:
            title = fitted(panel.x.title, width - 0.25)
            self._text(
                min(box.x0 + box.width / 2, width - inches_of(title) / 2), 0.05, title, "center"
            )
        if panel.y.title:
            title = fitted(panel.y.title, box.height + 0.3)
            middle = min(box.y0 + box.height / 2, box.y1 + 0.07 - 0.46 * inches_of(title))
            self._text(0.12, middle, title, "center", rotation=90, rotation_mode="anchor")
        if panel.heading:
            title = fitted(panel.heading, 0.85 * (width - box.x0 - 0.05))
            self._text(box.x0 + 0.05, box.y1 - 0.09, title, "left", weight="bold")

    def _dots(self, x: Array, y: Array, colour: str, size: float, alpha: float = 1) -> None:
        """Round ends of very short strokes. One path of them is far smaller, and far quicker to
        set in a PDF, than a marker for each; a few overlaid paths still show where points crowd."""
        coats = 1 if alpha == 1 else 5
        for coat in range(coats):
            xs, ys = x[coat::coats], y[coat::coats]
            self.stroke(
                _segments(xs, xs + 5e-4),
                _segments(ys, ys),
                colour,
                size,
                alpha=alpha,
                solid_capstyle="round",
            )

    def add(self, layer: Layer) -> None:
        x, y, floor = self.x(layer.x), self.y(layer.y), self.y([0])
        match layer.mark:
            case "points":
                size = float(np.interp(len(x), [30, 200, 1000], [4.2, 3.2, 2.3])) * (
                    0.8 if self.box.width < 2 else 1
                )
                self._dots(
                    x,
                    y,
                    self.accent,
                    size,
                    alpha=1 if len(x) <= 40 else 0.55 if len(x) < 400 else 0.4,
                )
                self._name_points(x, y, layer, size)
            case "line":
                self.stroke(x, y, HIGHLIGHT, 1.3, **self._clipped)
            case "guide" | "dashes" | "thread":
                self.stroke(
                    x,
                    y,
                    GREY,
                    0.5 if layer.mark == "thread" else 0.8,
                    layer.mark == "dashes",
                    **self._clipped,
                )
            case "band":
                upper = self.y(layer.upper)
                known = np.isfinite(x + y + upper)
                self._fill(
                    np.append(x[known], x[known][::-1]),
                    np.append(y[known], upper[known][::-1]),
                    GREY,
                    0.22,
                )
            case "bars":
                left, right = x[:-1] + 0.04 * np.diff(x), x[1:] - 0.04 * np.diff(x)
                heights = np.column_stack([floor + 0 * y, y, y, floor + 0 * y])
                self._fill(
                    np.column_stack([left, left, right, right]).ravel(),
                    heights.ravel(),
                    self.accent,
                    0.5,
                )
            case "stems":
                self.stroke(
                    _segments(x, x), _segments(floor, y), self.accent, 3.5, solid_capstyle="butt"
                )
            case "ranges":
                self.stroke(_segments(x, self.x(layer.upper)), _segments(y, y), self.accent, 1.3)

    def _name_points(self, x: Array, y: Array, layer: Layer, size: float) -> None:
        places = [place for place in layer.labels if np.isfinite(x[place] + y[place])]
        if places:
            self._dots(x[places], y[places], HIGHLIGHT, size + 0.6)
        taken: list[Bbox] = []
        for place in places:
            text = fitted(layer.labels[place], min(1.0, self.box.width / 2))
            length = inches_of(text)
            leftwards = x[place] + 0.05 + length > self.box.x1
            start = x[place] - 0.05 - length if leftwards else x[place] + 0.05
            spot = Bbox.from_bounds(start, y[place] - 0.045, length, 0.09)
            if not any(map(spot.overlaps, taken)):
                taken.append(spot)
                self._text(
                    spot.x1 if leftwards else spot.x0,
                    y[place] - 0.03,
                    text,
                    "right" if leftwards else "left",
                    size=7,
                )
