"""Laying a chart out on matplotlib's axes. Lengths are in points."""

import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import AutoLocator, NullLocator
from matplotlib.transforms import Affine2D, Bbox, Transform

from reportgen.figures.chart import Chart, Panel
from reportgen.figures.fonts import fonts_for
from reportgen.figures.layers import GREY, INK, add_layers, outline
from reportgen.figures.lettering import FONT_SIZE, MEASURED_FONT, Word, fitted, width_of
from reportgen.figures.svg import svg_of
from reportgen.figures.ticks import Label, tick_across, tick_up

_POINTS_PER_INCH, _DOTS_PER_INCH = 72, 300
_EDGE = 2  # kept clear around a chart
_TICK, _TICK_PAD = 2.2, 2
_ASCENT, _MIDDLE = 0.76 * FONT_SIZE, 0.38 * FONT_SIZE  # of a line of text, above its baseline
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
    "axes.titley": 1,  # or each draw measures everything to find its place
    "axes.unicode_minus": False,
    "axes.xmargin": 0.06,
    "axes.ymargin": 0.06,
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 1.6,
}
_LOCK = threading.Lock()  # matplotlib's style is global, and so is our one figure


def as_svg(charts: Sequence[Chart], accent: str) -> list[str]:
    """Text stays text, and the reader's fonts draw what matplotlib's lack."""
    with _our_style():
        figure = _shared_figure()
        return [svg_of(figure, _lay_out(figure, chart, accent)) for chart in charts]


def as_png(charts: Sequence[Chart], accent: str) -> list[bytes]:
    with _our_style():
        mpl.rcParams["font.family"] = fonts_for("".join(chart.lettering for chart in charts))
        figure = _new_figure()
        return [_png_of(figure, _lay_out(figure, chart, accent)) for chart in charts]


def _png_of(figure: Figure, words: Sequence[Word]) -> bytes:
    file = io.BytesIO()
    for text, x, y, align, size, weight, is_upright in words:
        style: dict[str, Any] = {"ha": align, "size": size, "weight": weight}
        style |= {"rotation": 0 if is_upright else 90, "rotation_mode": "anchor"}
        figure.text(x, y, text, transform=_in_points(figure), **style)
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


def _in_points(figure: Figure) -> Transform:
    """From its corner, at whatever resolution it is saved."""
    return Affine2D().scale(1 / _POINTS_PER_INCH) + figure.dpi_scale_trans


def _cleared(figure: Figure, count: int) -> list[Axes]:
    """Axes take longer to build than a chart does to draw, so they are reused."""
    while len(figure.axes) < count:
        figure.add_axes((0, 0, 1, 1)).set_axis_off()
    drawn: list[Artist | None] = [*figure.texts, *figure.artists]
    for place, axes in enumerate(figure.axes):
        axes.set_visible(place < count)
        drawn += [*axes.lines, *axes.patches, axes.get_legend()]
    for artist in filter(None, drawn):
        artist.remove()
    return figure.axes[:count]


def _lay_out(figure: Figure, chart: Chart, accent: str) -> list[Word]:
    """Puts all but the words on the figure. Heights are fixed, so the y labels come first; they
    decide what width is left."""
    figure.set_size_inches(chart.size, forward=False)
    (width, height), panels = figure.bbox.size, chart.panels
    placed = list(zip(_cleared(figure, len(panels)), panels, strict=True))
    rows, columns = (1 + max(panel.place[side] for panel in panels) for side in (0, 1))
    for axes, panel in placed:
        _set_limits(axes, panel)

    has_legend = any(layer.name for panel in panels for layer in panel.layers)
    bottom = _EDGE + _LINE * (1 + any(panel.x.title for panel in panels)) + 1
    tall = _share(height - bottom - _TOP - _LINE * has_legend, rows)
    y_labels = [tick_up(axes.yaxis, panel.y, tall) for axes, panel in placed]
    left = _EDGE + _LINE * any(panel.y.title for panel in panels) + _TICK + _TICK_PAD
    left += max((label.width for label in chain(*y_labels)), default=0)

    wide = _share(width - left - _RIGHT, columns)
    x_labels = [tick_across(axes.xaxis, panel.x, wide) for axes, panel in placed]
    overhangs = (label.width / 2 - (1 - label.share) * wide for label in chain(*x_labels))
    overhang = max(overhangs, default=0)
    wide = _share(width - left - max(_RIGHT, overhang + _EDGE), columns)

    words: list[Word] = []
    frames: list[Path] = []
    for (axes, panel), below, beside in zip(placed, x_labels, y_labels, strict=True):
        down, across = panel.place
        x = left + across * (wide + _BETWEEN_PANELS)
        y = bottom + (rows - 1 - down) * (tall + _BETWEEN_PANELS)
        axes.set_position((x / width, y / height, wide / width, tall / height))
        named, labels = add_layers(axes, panel, accent)
        frame, ticks = _frame(axes.bbox, below, beside)
        frames += frame
        words += [*ticks, *_titles(axes.bbox, panel, width, height), *labels]
        if named:
            names = [layer.name for layer in panel.layers if layer.name and len(outline(layer))]
            room = (width - x) / len(names) - _LEGEND_KEY
            names = [fitted(name, room) for name in names]
            axes.legend(named, names, loc=(0, 1 + _EDGE / tall), ncols=len(names))
    pen: dict[str, Any] = {"fill": False, "color": GREY, "linewidth": 0.6, "joinstyle": "round"}
    figure.add_artist(
        PathPatch(Path.make_compound_path(*frames), transform=_in_points(figure), **pen)
    )
    return [word for word in words if word.text]


def _frame(
    box: Bbox, below: Sequence[Label], beside: Sequence[Label]
) -> tuple[list[Path], list[Word]]:
    """The two axes with their ticks, and the ticks' labels."""
    left, bottom, right, top = box.extents
    lines, words = [Path([(left, top), (left, bottom), (right, bottom)])], []
    for label in below:
        x = left + label.share * (right - left)
        lines.append(Path([(x, bottom), (x, bottom - _TICK)]))
        words.append(Word(label.text, x, bottom - _TICK - _TICK_PAD - _ASCENT))
    for label in beside:
        y = bottom + label.share * (top - bottom)
        lines.append(Path([(left, y), (left - _TICK, y)]))
        words.append(Word(label.text, left - _TICK - _TICK_PAD, y - _MIDDLE, "right"))
    return lines, words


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


def _titles(box: Bbox, panel: Panel, width: float, height: float) -> Iterator[Word]:
    """An axis's title is centred on it, unless that would take it off the chart."""

    def along(title: str, middle: float, length: float) -> tuple[str, float]:
        shown = fitted(title, length - 2 * _EDGE)
        return shown, min(middle, length - _EDGE - width_of(shown) / 2)

    title, x = along(panel.x.title, box.x0 + box.width / 2, width)
    yield Word(title, x, _EDGE + 1.6)
    title, y = along(panel.y.title, box.y0 + box.height / 2, height)
    yield Word(title, _EDGE + 0.85 * FONT_SIZE, y, is_upright=False)
    x = box.x0 + 2 * _EDGE
    heading = fitted(panel.heading, width - _EDGE - x, "bold")
    yield Word(heading, x, box.y1 - 0.85 * FONT_SIZE, "left", weight="bold")
