"""The limits, ticks and titles of a panel's axes."""

import unicodedata
from collections.abc import Sequence
from datetime import UTC
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, num2date
from matplotlib.ticker import MaxNLocator

from reportgen.arrays import Array
from reportgen.figures.chart import Panel, Scale, Values

FONT_SIZE = 7.5
_LETTER = 0.58 * FONT_SIZE / 72  # inches, for the widest font that a reader may have
_LEVEL_WIDTH = 1.45


class Ticks(NamedTuple):
    places: Sequence[float]
    texts: Sequence[str]


def as_array(values: Values) -> Array:
    return np.array(values, dtype=float)


def inches_of(text: str) -> float:
    return _LETTER * sum(
        1.75 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text
    )


def fitted(text: str, inches: float) -> str:
    """Shortened in the middle, since long names often differ only at their ends."""
    keep, shown = min(len(text), 120), text
    while 0.92 * inches_of(shown) > inches and keep > 2:
        keep -= 1
        shown = text[: keep - keep // 2] + "…" + text[len(text) - keep // 2 :]
    return shown


def _told_apart(names: Sequence[str], inches: float) -> list[str]:
    """Where shortening would make names alike, what they all start with goes first."""
    shown = [fitted(name, inches) for name in names]
    if len(set(shown)) == len(set(names)):
        return shown
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = max(len(list(alike)) - 4, 0)
    return [
        fitted("…" + name[shared:], inches) if shared else fitted(name, inches) for name in names
    ]


def limits(panel: Panel, along: str) -> tuple[float, float]:
    scale: Scale = getattr(panel, along)
    if scale.levels:
        return -0.6, len(scale.levels) - 0.4
    parts = [as_array(panel.rules if along == "y" else ())]
    for layer in (layer for layer in panel.layers if layer.sets_limits):
        parts.append(as_array(getattr(layer, along)))
        parts.append(as_array(layer.upper if (along == "x") == (layer.mark == "ranges") else ()))
    values = np.concatenate(parts)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    margin = 0.06 * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 20 or 1
    if along == "y" and panel.layers[0].mark == "bars":
        return 0, high * (1.5 if panel.heading else 1.06)
    return low - margin, high + margin


def _tick_text(value: float, step: float, largest: float) -> str:
    for size, suffix in ((1e15, None), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if largest >= 10 * size and step >= size / 10 and value:
            return f"{value / size:.9g}{suffix}" if suffix else f"{value:.6g}"
    return f"{round(value / step) * step + 0:.12g}"


def _number_ticks(scale: Scale, low: float, high: float, count: int) -> Ticks:
    values = MaxNLocator(count, steps=[1, 2, 5, 10], integer=scale.is_whole).tick_values(low, high)
    inside = [float(value) for value in values if low <= value <= high]
    return Ticks(
        inside, [_tick_text(value, values[1] - values[0], max(-low, high)) for value in inside]
    )


def _date_ticks(low: float, high: float, count: int) -> Ticks:
    locator = AutoDateLocator(UTC, minticks=2, maxticks=7)
    days = [day for day in locator.tick_values(*num2date([low, high], UTC)) if low <= day <= high]
    days = days[:: -(-len(days) // (count + 1)) or 1]
    # Digits only, which read the same in any language and locale.
    formats = ["%Y", "%Y-%m", "%Y-%m-%d", "%m-%d %H:%M", "%H:%M", "%H:%M:%S"]
    formatter = ConciseDateFormatter(locator, UTC, formats=formats, zero_formats=formats)
    return Ticks(days, formatter.format_ticks(days) if days else [])


def ticks(scale: Scale, ends: tuple[float, float], inches: float, across: bool) -> Ticks:
    if not scale.has_ticks:
        return Ticks([], [])
    if scale.levels:
        count = len(scale.levels)
        # Across, a few levels are all named, shortened if need be; of many, every so often one is.
        needed = (
            min(max(map(inches_of, scale.levels)) + 0.05, 0.7 if count > 6 else 0.3)
            if across
            else 0.1
        )
        every = max(int(np.ceil(count * needed / inches)), 1)
        room = 0.85 * inches / count * every if across else _LEVEL_WIDTH
        return Ticks(range(0, count, every), _told_apart(scale.levels[::every], room))
    is_date = scale.is_date and ends[0] > -700_000 and ends[1] < 2_900_000
    for count in range(int(np.clip(inches * (2 if across else 3.2), 3, 6)), 0, -1):
        found = _date_ticks(*ends, count) if is_date else _number_ticks(scale, *ends, count)
        if not across or sum(inches_of(text + " ") for text in found.texts) < 0.85 * inches:
            break
    return found
