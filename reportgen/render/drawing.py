"""Drawing a chart as SVG, with matplotlib."""

import io
import threading
import unicodedata
import warnings
from collections.abc import Sequence
from datetime import UTC
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from reportgen.arrays import Array
from reportgen.render.chart import Chart, Layer, Panel, Scale

INK, GREY, HIGHLIGHT = "#30373f", "#8b949e", "#d55e00"  # the last is Okabe and Ito's vermilion
_SIZE = 7.5
_LETTER = 0.6 * _SIZE / 72  # inches, for the widest font that a reader may have
_FONTS = "Source Sans Pro, Segoe UI, Helvetica Neue, Arial, Noto Sans CJK SC, sans-serif"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "reportgen",
    "font.family": "DejaVu Sans",
    "font.size": _SIZE,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.unicode_minus": False,
    "path.simplify": False,
    "path.snap": False,
    **{
        f"{axis}tick.{key}": value
        for axis in "xy"
        for key, value in {
            "color": GREY,
            "labelcolor": INK,
            "major.size": 2,
            "major.width": 0.6,
            "major.pad": 2,
        }.items()
    },
}
_STYLE_LOCK = threading.Lock()  # matplotlib's style is global


def draw(chart: Chart, accent: str) -> str:
    with _STYLE_LOCK, mpl.rc_context(), warnings.catch_warnings():
        # Text stays text, and the reader's fonts draw what matplotlib's lack.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        figure = Figure(figsize=chart.size, frameon=False)
        _lay_out(figure, chart, accent)
        svg = io.StringIO()
        FigureCanvasSVG(figure).print_svg(
            svg, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    text = svg.getvalue()
    return text[text.index("<svg") :].replace("'DejaVu Sans'", _FONTS)


def _array(values: Sequence[float | None]) -> Array:
    return np.array(values, dtype=float)


def _letters(text: str) -> float:
    return sum(1.7 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _fitted(text: str, inches: float) -> str:
    """Shortened in the middle, since long names often differ only at their ends."""
    keep = len(text)
    shown = text
    while _letters(shown) * _LETTER * 0.88 > inches and keep > 2:
        keep -= 1
        shown = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
    return shown


def _limits(panel: Panel, along: str) -> tuple[float, float]:
    scale: Scale = getattr(panel, along)
    if scale.levels:
        return -0.6, len(scale.levels) - 0.4
    parts = [_array(panel.rules if along == "y" else ())]
    for layer in (layer for layer in panel.layers if layer.sets_limits):
        across = layer.mark == "ranges"
        parts.append(_array(getattr(layer, along)))
        parts.append(_array(layer.upper if (along == "y") != across else ()))
    values = np.concatenate(parts)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    margin = 0.06 * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 20 or 1
    grounded = along == "y" and panel.layers[0].mark == "bars"
    return 0 if grounded else low - margin, high + margin * (8 if panel.heading else 1)


def _tick_text(value: float, step: float, largest: float) -> str:
    for size, suffix in ((1e15, None), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if largest >= 10 * size and step >= size / 10 and value:
            return f"{value / size:.6g}{suffix}" if suffix else f"{value:.3g}"
    return f"{round(value / step) * step + 0:.12g}"


def _ticks(
    scale: Scale, low: float, high: float, inches: float, across: bool
) -> tuple[Sequence[float], list[str]]:
    if not scale.has_ticks:
        return [], []
    if scale.levels:
        every = max(int(np.ceil(len(scale.levels) * (0.3 if across else 0.1) / inches)), 1)
        room = inches / len(scale.levels) * every * 0.95 if across else 1.35
        return range(0, len(scale.levels), every), [
            _fitted(name, room) for name in scale.levels[::every]
        ]
    count = int(np.clip(inches * (2 if across else 3.2), 3, 6))
    if scale.is_date and low > -700_000 and high < 2_900_000:
        locator = AutoDateLocator(UTC, minticks=2, maxticks=count + 1)
        days = locator.tick_values(*mpl.dates.num2date([low, high], UTC))
        days = [day for day in days if low <= day <= high]
        return days, ConciseDateFormatter(locator, UTC).format_ticks(days) if days else []
    while True:
        values = MaxNLocator(count, steps=[1, 2, 5, 10], integer=scale.is_whole).tick_values(
            low, high
        )
        inside = [float(value) for value in values if low <= value <= high]
        texts = [
            _tick_text(value, values[1] - values[0], max(abs(low), abs(high))) for value in inside
        ]
        crowded = across and sum(len(text) + 1 for text in texts) * _LETTER > 0.85 * inches
        if not crowded or count == 1:
            return inside, texts
        count -= 1


def _lay_out(figure: Figure, chart: Chart, accent: str) -> None:
    """Margins are worked out from the labels, which is several times faster than a layout engine."""
    width, height = chart.size
    rows, columns = (1 + max(panel.place[i] for panel in chart.panels) for i in (0, 1))
    gap, bottom = 0.09, 0.36 if any(panel.x.title for panel in chart.panels) else 0.2
    tall = (height - bottom - 0.07 - gap * (rows - 1)) / rows
    y_limits = [_limits(panel, "y") for panel in chart.panels]
    y_ticks = [
        _ticks(p.y, *ends, tall, False) for p, ends in zip(chart.panels, y_limits, strict=True)
    ]
    widest = max((_letters(text) for _, texts in y_ticks for text in texts), default=0)
    left = 0.1 + 0.15 * any(panel.y.title for panel in chart.panels) + widest * _LETTER
    wide = (width - left - 0.12 - gap * (columns - 1)) / columns
    for panel, ends, ticks in zip(chart.panels, y_limits, y_ticks, strict=True):
        x, y = (
            left + panel.place[1] * (wide + gap),
            bottom + (rows - 1 - panel.place[0]) * (tall + gap),
        )
        axes = figure.add_axes((x / width, y / height, wide / width, tall / height))
        axes.set(xlim=_limits(panel, "x"), ylim=ends)
        _label(axes.xaxis, *_ticks(panel.x, *axes.get_xlim(), wide, True))
        _label(axes.yaxis, *ticks)
        if panel.x.title:
            title = _fitted(panel.x.title, wide + (0.2 if columns == 1 else 0))
            figure.text((x + wide / 2) / width, 0.05 / height, title, ha="center")
        if panel.y.title:
            title = _fitted(panel.y.title, tall + (0.14 if rows == 1 else 0))
            place = (0.12 / width, (y + tall / 2) / height)
            figure.text(*place, title, ha="center", rotation=90, rotation_mode="anchor")
        if panel.heading:
            title = _fitted(panel.heading, width - x - 0.05)
            figure.text((x + 0.05) / width, (y + tall - 0.1) / height, title, weight="bold")
        for rule in panel.rules:
            _stroke(axes, _array(axes.get_xlim()), np.full(2, rule), GREY, 0.6, dashed=rule != 0)
        for layer in panel.layers:
            _add(axes, layer, accent, small=wide < 2)


def _label(axis: Axis, places: Sequence[float], texts: list[str]) -> None:
    axis.set_ticks(list(places), texts)
    axis.set_label_coords(0, 0)


def _stroke(
    axes: Axes, x: Array, y: Array, colour: str, width: float, dashed: bool = False, **more: Any
) -> None:
    dashes = (0, (4, 3)) if dashed else "-"
    axes.add_artist(Line2D(x, y, color=colour, linewidth=width, linestyle=dashes, **more))


def _segments(start: Array, end: Array) -> Array:
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()


def _dots(axes: Axes, x: Array, y: Array, colour: str, size: float, alpha: float = 1) -> None:
    """Round ends of very short strokes. One path of them is far smaller, and far quicker to set
    in a PDF, than a marker for each; a few overlaid paths still show where points crowd."""
    nudge = np.ptp(axes.get_xlim()) * 2e-4
    coats = 1 if alpha == 1 else min(len(x), 5)
    for coat in range(coats):
        xs, ys = x[coat::coats], y[coat::coats]
        _stroke(
            axes,
            _segments(xs, xs + nudge),
            _segments(ys, ys),
            colour,
            size,
            alpha=alpha,
            solid_capstyle="round",
        )


def _add(axes: Axes, layer: Layer, accent: str, small: bool) -> None:
    x, y, upper = _array(layer.x), _array(layer.y), _array(layer.upper)
    match layer.mark:
        case "points":
            size = float(np.interp(len(x), [30, 200, 1000], [4.2, 3.2, 2.3])) * (
                0.8 if small else 1
            )
            _dots(
                axes, x, y, accent, size, alpha=1 if len(x) <= 40 else 0.55 if len(x) < 400 else 0.4
            )
            _name_points(axes, x, y, layer, size)
        case "line":
            _stroke(axes, x, y, HIGHLIGHT, 1.3)
        case "guide" | "dashes" | "thread":
            _stroke(
                axes, x, y, GREY, 0.5 if layer.mark == "thread" else 0.8, layer.mark == "dashes"
            )
        case "band":
            known = np.isfinite(x + y + upper)
            outline = np.concatenate(
                [np.column_stack([x, y])[known], np.column_stack([x, upper])[known][::-1]]
            )
            if len(outline):
                axes.add_artist(Polygon(outline, facecolor=GREY, alpha=0.22, linewidth=0))
        case "bars":
            inset = 0.04 * np.diff(x)
            left, right = x[:-1] + inset, x[1:] - inset
            corners = np.column_stack([left, 0 * y, left, y, right, y, right, 0 * y]).reshape(-1, 2)
            axes.add_artist(Polygon(corners, facecolor=accent, alpha=0.5, linewidth=0))
        case "stems":
            _stroke(axes, _segments(x, x), _segments(0 * y, y), accent, 3.5, solid_capstyle="butt")
        case "ranges":
            _stroke(axes, _segments(x, upper), _segments(y, y), accent, 1.3)


def _name_points(axes: Axes, x: Array, y: Array, layer: Layer, size: float) -> None:
    places = [place for place in layer.labels if np.isfinite(x[place] + y[place])]
    if not places:
        return
    _dots(axes, x[places], y[places], HIGHLIGHT, size + 0.6)
    taken: list[Array] = []
    for place in places:
        spot = axes.transLimits.transform((x[place], y[place]))
        if any((np.abs(spot - other) < (0.12, 0.07)).all() for other in taken):
            continue
        taken.append(spot)
        side = -1 if spot[0] > 0.6 else 1
        text = _fitted(layer.labels[place], 0.9)
        axes.text(
            spot[0] + side * 0.022,
            spot[1] - 0.02,
            text,
            transform=axes.transAxes,
            size=7,
            ha="left" if side > 0 else "right",
        )
