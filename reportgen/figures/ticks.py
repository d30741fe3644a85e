"""Choosing matplotlib's locator and formatter for an axis, so that its labels fit."""

import math
from datetime import UTC
from itertools import pairwise
from typing import ClassVar, NamedTuple

from matplotlib import dates, ticker
from matplotlib.axis import Axis

from reportgen.figures.chart import Scale
from reportgen.figures.lettering import FONT_SIZE, fitted, told_apart, width_of

# All lengths are in points.
_ROOM_ACROSS, _ROOM_UP = 36, 22  # for a tick, where labels are short
_FEWEST_STEPS, _MOST_STEPS = 3, 6
_BETWEEN_LABELS = 5
_WIDEST_LEVEL = 112
_FEW_LEVELS = 6  # up to this many are all named, however short that makes them
_LEAST_ROOM_FOR_FEW, _LEAST_ROOM_FOR_MANY = 21, 50
_CALENDAR = (-700_000, 2_900_000)  # the days from 1970 that a datetime can hold
# Digits only, which read the same in any language and locale.
_DATE_FORMATS = ["%Y", "%Y-%m", "%Y-%m-%d", "%m-%d %H:%M", "%H:%M", "%H:%M:%S"]


class Label(NamedTuple):
    share: float  # of the way along the axis
    width: float
    text: str


class _Thousands(ticker.EngFormatter):
    ENG_PREFIXES: ClassVar[dict[int, str]] = {0: "", 3: "k", 6: "M", 9: "B"}  # type: ignore[misc]


def tick_across(axis: Axis, scale: Scale, length: float) -> list[Label]:
    """With as many ticks as leave a gap between their labels."""
    if scale.levels and scale.has_ticks:
        count = len(scale.levels)
        least = _LEAST_ROOM_FOR_FEW if count <= _FEW_LEVELS else _LEAST_ROOM_FOR_MANY
        widest = max(width_of(fitted(level, least)) for level in scale.levels)
        every = math.ceil(count * min(widest + _BETWEEN_LABELS, least) / length)
        return _name_levels(
            axis, scale, every, length / (count + 0.2) * every - _BETWEEN_LABELS / 2
        )
    for steps in range(_steps(length / _ROOM_ACROSS), 0, -1):
        labels = _mark_values(axis, scale, steps)
        gaps = (
            (right.share - left.share) * length - (left.width + right.width) / 2
            for left, right in pairwise(labels)
        )
        if all(gap >= _BETWEEN_LABELS for gap in gaps):
            break
    return labels


def tick_up(axis: Axis, scale: Scale, length: float) -> list[Label]:
    if scale.levels and scale.has_ticks:
        every = math.ceil(len(scale.levels) * 0.95 * FONT_SIZE / length)
        return _name_levels(axis, scale, every, _WIDEST_LEVEL)
    return _mark_values(axis, scale, _steps(length / _ROOM_UP))


def _steps(room: float) -> int:
    return min(max(int(room), _FEWEST_STEPS), _MOST_STEPS)


def _name_levels(axis: Axis, scale: Scale, every: int, room: float) -> list[Label]:
    places = ticker.FixedLocator(range(0, len(scale.levels), every))
    return _labels(axis, places, ticker.FixedFormatter(told_apart(scale.levels[::every], room)))


def _mark_values(axis: Axis, scale: Scale, steps: int) -> list[Label]:
    low, high = axis.get_view_interval()
    if not scale.has_ticks:
        return _labels(axis, ticker.NullLocator(), ticker.NullFormatter())
    if scale.kind == "date" and _CALENDAR[0] < low < high < _CALENDAR[1]:
        calendar = dates.AutoDateLocator(UTC, minticks=2, maxticks=_MOST_STEPS + 1)
        formatter = dates.ConciseDateFormatter(
            calendar, UTC, _DATE_FORMATS, zero_formats=_DATE_FORMATS, show_offset=False
        )
        return _labels(axis, calendar, formatter, steps)
    if scale.kind == "logarithmic" and high > 3 * low:
        within_decades = (1, 2, 5) if high < 300 * low else (1,)
        decades = ticker.LogLocator(subs=within_decades, numticks=_MOST_STEPS + 3)
        return _labels(axis, decades, _number_formatter(low, high), steps)
    locator = ticker.MaxNLocator(steps, steps=[1, 2, 5, 10], integer=scale.kind == "whole")
    if scale.kind == "percent":
        return _labels(axis, locator, ticker.FuncFormatter(lambda share, _: f"{100 * share:.10g}%"))
    return _labels(axis, locator, _number_formatter(low, high))


def _number_formatter(low: float, high: float) -> ticker.Formatter:
    largest = max(-low, high)
    if 1e4 <= largest < 1e15 and high - low > largest / 100:
        return _Thousands(sep="")
    return ticker.StrMethodFormatter("{x:.13g}")


def _labels(
    axis: Axis, locator: ticker.Locator, formatter: ticker.Formatter, steps: int | None = None
) -> list[Label]:
    """The ticks in view. `steps` thins those of a locator that can't be told a count."""
    axis.set_major_locator(locator)
    low, high = axis.get_view_interval()
    places = [place for place in axis.get_majorticklocs() if low <= place <= high]
    if steps and places:
        places = places[:: math.ceil(len(places) / (steps + 1))]
    axis.set_major_formatter(formatter)
    texts = formatter.format_ticks(places) if places else []
    start, end, *along = axis.get_transform().transform([low, high, *places])
    return [
        Label((place - start) / (end - start), width_of(text), text)
        for place, text in zip(along, texts, strict=True)
    ]
