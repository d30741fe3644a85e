"""Laying a chart out on matplotlib's axes. Lengths are in points."""

import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, NullLocator
from matplotlib.transforms import Bbox

from reportgen.figures.chart import Chart, Panel
from reportgen.figures.fonts import fonts_for
from reportgen.figures.layers import GREY, INK, add_layers, in_points, outline
from reportgen.figures.lettering import FONT_SIZE, MEASURED_FONT, fitted, width_of
from reportgen.figures.svg import svg_of
from reportgen.figures.ticks import tick_across, tick_up

_POINTS_PER_INCH, _DOTS_PER_INCH = 72, 300
_EDGE = 2  # kept clear around a chart
_TICK, _TICK_PAD = 2.2, 2
_LINE = 11.5  # of tick labels, a title or a legend
_TOP, _RIGHT, _BETWEEN_PANELS = 5, 9, 8
_LEGEND_KEY = 3.6 * FONT_SIZE  # what an entry takes besides its name
_ROOM_FOR_HEADING = 1.5  # times the tallest bar
_ROOM_BESIDE_BEAMS = 0.45  # for their labels, as a share of all that they span
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "reportgen",
    "font.family": MEASURED_FONT,
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,
    "path.simplify": False,
    "path.snap": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titley": 1,  # or each draw measures everything to find its place
    "axes.unicode_minus": False,
    "axes.xmargin": 0.06,
    "axes.ymargin": 0.06,
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 1.6,
} | {
    f"{axis}tick.{key}": value
    for axis in "xy"
    for key, value in {
        "color": GREY,
        "labelcolor": INK,
        "major.pad": _TICK_PAD,
        "major.size": _TICK,
        "major.width": 0.6,
    }.items()
}
_LOCK = threading.Lock()  # matplotlib's style is global, and so is our one figure


def as_svg(charts: Sequence[Chart], accent: str) -> list[str]:
    """Text stays text, and the reader's fonts draw what matplotlib's lack."""
    with _our_style():
        return [svg_of(figure) for figure in _laid_out(_shared_figure(), charts, accent)]


def as_png(charts: Sequence[Chart], accent: str) -> list[bytes]:
    with _our_style():
        mpl.rcParams["font.family"] = fonts_for("".join(chart.lettering for chart in charts))
        return [_png_of(figure) for figure in _laid_out(_new_figure(), charts, accent)]


def _png_of(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.set_frameon(True)  # white, where a dark page would show through
    figure.savefig(file, format="png", dpi=_DOTS_PER_INCH, metadata={"Software": None})
    return file.getvalue()


@contextmanager
def _our_style() -> Iterator[None]:
    with _LOCK, mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph|Matplotlib currently does not support|AutoDateLocator"
        )
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        yield


def _new_figure() -> Figure:
    return Figure(dpi=_POINTS_PER_INCH, frameon=False)


_shared_figure = cache(_new_figure)


def _laid_out(figure: Figure, charts: Sequence[Chart], accent: str) -> Iterator[Figure]:
    """The figure with each chart on it in turn. Axes and their ticks take longer to build than a
    chart does to draw, so they are reused."""
    for chart in charts:
        count = len(chart.panels)
        while len(figure.axes) < count:
            figure.add_axes((0, 0, 1, 1)).patch.set_visible(False)
        for place, axes in enumerate(figure.axes):
            axes.set_visible(place < count)
            for artist in filter(
                None, [*axes.lines, *axes.patches, *axes.texts, axes.get_legend()]
            ):
                artist.remove()
        _lay_out(figure, figure.axes[:count], chart, accent)
        yield figure


def _lay_out(figure: Figure, all_axes: Sequence[Axes], chart: Chart, accent: str) -> None:
    """Heights are fixed, so the y labels come first; they decide what width is left."""
    figure.set_size_inches(chart.size, forward=False)
    (width, height), panels = figure.bbox.size, chart.panels
    placed = list(zip(all_axes, panels, strict=True))
    rows, columns = (1 + max(panel.place[side] for panel in panels) for side in (0, 1))
    for axes, panel in placed:
        _set_limits(axes, panel)

    has_legend = any(layer.name for panel in panels for layer in panel.layers)
    bottom = _EDGE + _LINE * (1 + any(panel.x.title for panel in panels)) + 1
    tall = _share(height - bottom - _TOP - _LINE * has_legend, rows)
    y_labels = [label for axes, panel in placed for label in tick_up(axes.yaxis, panel.y, tall)]
    left = _EDGE + _LINE * any(panel.y.title for panel in panels) + _TICK + _TICK_PAD
    left += max((label.width for label in y_labels), default=0)

    wide = _share(width - left - _RIGHT, columns)
    x_labels = [label for axes, panel in placed for label in tick_across(axes.xaxis, panel.x, wide)]
    overhang = max((label.width / 2 - (1 - label.share) * wide for label in x_labels), default=0)
    wide = _share(width - left - max(_RIGHT, overhang + _EDGE), columns)

    for axes, panel in placed:
        down, across = panel.place
        x = left + across * (wide + _BETWEEN_PANELS)
        y = bottom + (rows - 1 - down) * (tall + _BETWEEN_PANELS)
        axes.set_position((x / width, y / height, wide / width, tall / height))
        _add_titles(axes, panel, width, height)
        if named := add_layers(axes, panel, accent):
            names = [layer.name for layer in panel.layers if layer.name and len(outline(layer))]
            room = (width - x) / len(names) - _LEGEND_KEY
            names = [fitted(name, room) for name in names]
            axes.legend(named, names, loc=(0, 1 + _EDGE / tall), ncols=len(names))


def _share(length: float, panels: int) -> float:
    return (length - _BETWEEN_PANELS * (panels - 1)) / panels


def _set_limits(axes: Axes, panel: Panel) -> None:
    for axis, scale, set_scale in (
        (axes.xaxis, panel.x, axes.set_xscale),
        (axes.yaxis, panel.y, axes.set_yscale),
    ):
        wanted = "log" if scale.kind == "logarithmic" else "linear"
        if axis.get_scale() != wanted:
            axis.set_view_interval(1, 2, ignore=True)  # the last chart's may not be positive
            set_scale(wanted)
            axis.set_minor_locator(NullLocator())
        axis.set_major_locator(AutoLocator())
    axes.dataLim.set_points(Bbox.null().get_points())
    axes.ignore_existing_data_limits = True
    vertices = np.vstack([outline(layer) for layer in panel.layers if layer.sets_limits])
    axes.update_datalim(vertices if np.isfinite(vertices).all(axis=1).any() else [(1, 1)])
    axes.update_datalim([(1, rule) for rule in panel.rules], updatex=False)
    axes.autoscale()
    if panel.layers[0].shape == "beams" and (room := axes.dataLim.width * _ROOM_BESIDE_BEAMS):
        axes.set_xlim(axes.dataLim.x0 - room, axes.dataLim.x1 + room)
    if panel.layers[0].shape == "bars":
        axes.set_ylim(0, axes.dataLim.y1 * _ROOM_FOR_HEADING if panel.heading else None)
    for scale, set_limits in ((panel.x, axes.set_xlim), (panel.y, axes.set_ylim)):
        if scale.levels:
            set_limits(-0.6, len(scale.levels) - 0.4)


def _add_titles(axes: Axes, panel: Panel, width: float, height: float) -> None:
    """An axis's title is centred on it, unless that would take it off the chart."""
    box = axes.bbox

    def along(title: str, middle: float, length: float) -> tuple[str, float]:
        shown = fitted(title, length - 2 * _EDGE)
        return shown, min(middle, length - _EDGE - width_of(shown) / 2)

    title, x = along(panel.x.title, box.x0 + box.width / 2, width)
    axes.xaxis.set_label_text(title, va="baseline")
    axes.xaxis.set_label_coords(x, _EDGE + 1.6, in_points(axes))
    title, y = along(panel.y.title, box.y0 + box.height / 2, height)
    axes.yaxis.set_label_text(title, va="baseline")
    axes.yaxis.set_label_coords(_EDGE + 0.85 * FONT_SIZE, y, in_points(axes))
    if panel.heading:
        x = box.x0 + 2 * _EDGE
        heading = fitted(panel.heading, width - _EDGE - x, "bold")
        axes.text(x, box.y1 - 0.85 * FONT_SIZE, heading, weight="bold", transform=in_points(axes))
