"""A panel's layers as matplotlib's artists."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Bbox

from reportgen.arrays import Array
from reportgen.figures.chart import Layer, Panel
from reportgen.figures.lettering import FONT_SIZE, Word, fitted, width_of

INK, GREY = "#30373f", "#8b949e"
# Okabe and Ito's, which colour-blind readers can tell apart.
HIGHLIGHT = "#d55e00"
_SERIES = (HIGHLIGHT, "#009e73", "#cc79a7", "#56b4e9", "#e69f00", INK)
_TONES = {
    "highlight": HIGHLIGHT,
    "green": _SERIES[1],
    "purple": _SERIES[2],
    "ink": INK,
    "grey": GREY,
}
_DASHES = (0, (4, 3))
_STROKES: dict[str, dict[str, Any]] = {
    "line": {"linewidth": 1.3},
    "guide": {"linewidth": 0.8},
    "dashes": {"linewidth": 0.8, "linestyle": _DASHES},
    "thread": {"linewidth": 0.5},
    "stems": {"linewidth": 3.5, "solid_capstyle": "butt"},
    "ranges": {"linewidth": 1.3},
    "whiskers": {"linewidth": 1.6, "solid_capstyle": "butt"},
    "beams": {"linewidth": 9, "solid_capstyle": "butt"},
}
_FILL_OPACITY = {"band": 0.22, "bars": 0.5}
_BAR_GAP = 0.04  # of a bar's width, on each side
_MARK_SIZE = 5.5
_NARROW_PANEL = 144  # points
_LABEL_OFFSET, _WIDEST_LABEL, _LABEL_SIZE = 3.6, 72, 7


def _segments(start: Any, end: Any) -> Array:
    start, end = np.broadcast_arrays(start, end)
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()


def outline(layer: Layer) -> Array:
    """The layer's vertices. A stroke is broken where one is undefined."""
    x, y, upper = (np.array(values, dtype=float) for values in (layer.x, layer.y, layer.upper))
    match layer.shape:
        case "band":
            known = np.isfinite(x + y + upper)
            x, y = np.append(x[known], x[known][::-1]), np.append(y[known], upper[known][::-1])
        case "bars":
            left, right = x[:-1] + _BAR_GAP * np.diff(x), x[1:] - _BAR_GAP * np.diff(x)
            x = np.column_stack([left, left, right, right]).ravel()
            y = np.column_stack([0 * y, y, y, 0 * y]).ravel()
        case "stems":
            x, y = _segments(x, x), _segments(0 * y, y)
        case "whiskers":
            x, y = _segments(x, x), _segments(y, upper)
        case "ranges" | "beams":
            x, y = _segments(x, upper), _segments(y, y)
    return np.column_stack([x, y])


def add_layers(axes: Axes, panel: Panel, accent: str) -> tuple[list[Artist], list[Word]]:
    """Gives the artists of the layers that have a name, and the labels to write."""
    for rule in panel.rules:
        dashes: Any = _DASHES if rule else "-"
        across = Line2D([0, 1], [rule, rule], color=GREY, linewidth=0.6, linestyle=dashes)
        across.set(transform=axes.get_yaxis_transform(), clip_on=False, zorder=1)
        axes.add_artist(across)
    named: list[Artist] = []
    words: list[Word] = []
    series: Counter[str] = Counter()
    for layer in panel.layers:
        if not len(vertices := outline(layer)):
            continue
        colours = _colours(layer, accent)
        artist = _artist(layer, vertices, colours[series[layer.shape] % len(colours)], axes)
        artist.set_zorder(1)  # in the order given
        artist.set_clip_on(layer.shape != "points" and not _is_within(vertices, axes))
        axes.add_artist(artist)
        if layer.labels:
            words += (_point_names if layer.shape == "points" else _beside)(axes, layer, vertices)
        if layer.name:
            series[layer.shape] += 1
            named.append(artist)
    return named, words


def _is_within(vertices: Array, axes: Axes) -> bool:
    """Clipping is slow in a PDF."""
    return not ((vertices < axes.viewLim.min) | (vertices > axes.viewLim.max)).any()


def _colours(layer: Layer, accent: str) -> list[str]:
    if layer.tone:
        return [_TONES.get(layer.tone, accent)]
    usual = {"line": HIGHLIGHT, **dict.fromkeys(["guide", "dashes", "thread", "band"], GREY)}
    return list(dict.fromkeys([usual.get(layer.shape, accent), accent, *_SERIES]))


def _artist(layer: Layer, vertices: Array, colour: str, axes: Axes) -> Artist:
    if layer.shape == "marks":
        return _dots(vertices, (colour, 1), _MARK_SIZE)
    if layer.shape == "points":
        count = int(np.isfinite(vertices).all(axis=1).sum())
        opacity = float(np.select([count <= 40, count < 400], [1, 0.55], 0.4))
        return _dots(vertices, (colour, opacity), _dot_size(len(vertices), axes))
    if layer.shape in _FILL_OPACITY:
        return Polygon(vertices, facecolor=(colour, _FILL_OPACITY[layer.shape]), linewidth=0)
    return Line2D(vertices[:, 0], vertices[:, 1], color=colour, **_STROKES[layer.shape])


def _dot_size(count: int, axes: Axes) -> float:
    size = float(np.interp(count, [30, 200, 1000], [4.2, 3.2, 2.3]))
    return 0.8 * size if axes.bbox.width < _NARROW_PANEL else size


def _dots(vertices: Array, colour: Any, size: float) -> Line2D:
    x, y = vertices.T
    return Line2D(
        x, y, linestyle="", marker="o", markersize=size, markeredgewidth=0, color=colour, zorder=1
    )


def _point_names(axes: Axes, layer: Layer, vertices: Array) -> Iterator[Word]:
    """A name that would cover an earlier one is left out."""
    places = [place for place in layer.labels if np.isfinite(vertices[place]).all()]
    marked = _dots(vertices[places], HIGHLIGHT, _dot_size(len(vertices), axes) + 0.6)
    marked.set_clip_on(False)
    axes.add_artist(marked)
    taken: list[Bbox] = []
    for place, (x, y) in zip(places, axes.transData.transform(vertices[places]), strict=True):
        text = fitted(layer.labels[place], min(_WIDEST_LABEL, axes.bbox.width / 2))
        reach = _LABEL_OFFSET + width_of(text)
        side = -1 if x + reach > axes.bbox.x1 else 1
        spot = Bbox([(x, y - 0.43 * FONT_SIZE), (x + side * reach, y + 0.43 * FONT_SIZE)])
        if not any(map(spot.overlaps, taken)):
            taken.append(spot)
            yield _to_side(text, x, y - 2.2, side)


def _beside(axes: Axes, layer: Layer, vertices: Array) -> Iterator[Word]:
    places = axes.transData.transform(vertices[np.isfinite(vertices).all(axis=1)])
    for (place, label), (x, y) in zip(layer.labels.items(), places, strict=False):
        if layer.shape == "marks":
            yield Word(label, x, y + _MARK_SIZE)
        else:
            side = 1 if place % 2 else -1
            room = (axes.bbox.x1 - x if side > 0 else x - axes.bbox.x0) - _LABEL_OFFSET / 2
            yield _to_side(fitted(label, room), x, y - 2.4, side)


def _to_side(text: str, x: float, y: float, side: int) -> Word:
    return Word(text, x + side * _LABEL_OFFSET, y, "left" if side > 0 else "right", _LABEL_SIZE)
