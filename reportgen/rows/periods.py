"""Counting time in periods, so that a lag goes back in time and a gap stays a gap."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.formulas.functions.calendar import months, weekdays
from reportgen.results.data import TimeStep

PERIOD = "\0period"

_PAIRS = 100_000  # of neighbouring times, from which the step is found
_OFF_GRID = 0.3  # of a step: a weekly date may slip by a holiday, and a decimal year be rounded
_SHORTEST_MONTH = 26
_FIRST_YEAR, _LAST_YEAR = 1800, 2200
_WEEKS_TO_SHOW_DAYS_OFF = 3
# How a number may spell a year and a part of it: what makes it whole, and the part's room.
CODINGS = {
    "yyyymmdd": (1, 10_000),
    "yyyypp": (1, 100),
    "yyyyp": (1, 10),
    "yyyy.p": (10, 10),
    "yyyy.pp": (100, 100),
}


def parts_per_year(parts: Array) -> int | None:
    """Halves, quarters, months or weeks."""
    fitting = (count for count in (2, 4, 12, 53) if parts.max() <= count)
    return next(fitting, None) if parts.min() >= 1 else None


def in_parts(years: Array, parts: Array, per_year: int) -> Array:
    """The number of parts since a fixed time. Weeks are ISO's, of which a year has 52 or 53."""
    if per_year < 53:
        return np.asarray(years * per_year + parts)
    fourth = _days(12 * (years - 1970)) + 3
    return np.asarray((fourth - weekdays(fourth) + 3) / 7 + parts)


def _days(month_numbers: Array) -> Array:
    whole = np.nan_to_num(month_numbers).astype("datetime64[M]")
    return np.asarray(whole.astype("datetime64[D]").astype(float) + 0 * month_numbers)


def _decoded(times: Array, step: TimeStep) -> Array:
    if step.coding is None:
        return times
    scale, room = CODINGS[step.coding]
    years, parts = np.divmod(np.round(times * scale), room)
    if step.per_year:
        return in_parts(years, parts, step.per_year)
    return np.asarray(_days(12 * (years - 1970) + parts // 100 - 1) + parts % 100 - 1)


def _in_units(times: Array, step: TimeStep) -> Array:
    times = _decoded(times, step)
    if step.unit == "month":
        return months(times)
    if step.unit == "workday":
        days = weekdays(times)
        earlier = np.searchsorted(step.workdays, days)
        return np.asarray((np.floor(times) - days + 3) / 7 * len(step.workdays) + earlier)
    return times


def periods(times: Array, step: TimeStep) -> Array:
    return np.asarray(np.round((_in_units(times, step) - step.origin) / step.length))


def _neighbours(block: Block, time: str, panel: str | None, most: int) -> Array:
    """Pairs of successive times in one series: some from all over, the closest and the first."""
    times = block[time]
    follows = np.diff(times) > 0
    if panel:
        follows &= np.diff(block[panel]) == 0
    places = np.flatnonzero(follows)
    if len(places) > most:
        closest = places[np.argmin(times[places + 1] - times[places])]
        spread = np.arange(most) * 0.6180339887 % 1 * len(places)
        places = np.append(places[spread.astype(int)], [closest, places[np.argmin(times[places])]])
    return np.column_stack([times[places], times[places + 1]])


def _coded(times: Array) -> TimeStep:
    """Numbers such as 202312 and 202401, which are neighbours."""
    for coding, (scale, room) in CODINGS.items():
        whole = np.round(times * scale)
        years, parts = np.divmod(whole, room)
        in_range = _FIRST_YEAR <= years.min() < years.max() <= _LAST_YEAR
        if not (in_range and np.allclose(whole, times * scale, rtol=1e-12)):
            continue
        if coding == "yyyymmdd":
            if (
                parts_per_year(parts // 100) in (2, 4, 12)
                and 1 <= (parts % 100).min() <= (parts % 100).max() <= 31
            ):
                return TimeStep(coding=coding)
        elif (per_year := parts_per_year(parts)) and per_year < room and np.ptp(parts):
            return TimeStep(coding=coding, per_year=per_year)
    return TimeStep()


def _units(pairs: Array, is_date: bool) -> Iterator[TimeStep]:
    """The ways to count these times, the likeliest first."""
    plain = TimeStep() if is_date else _coded(pairs)
    days = _decoded(pairs, plain)
    if is_date or plain.coding == "yyyymmdd":
        gaps, open_days = np.diff(days), np.unique(weekdays(days)).astype(int).tolist()
        in_equal_weeks = not (gaps.min() % 7 or (gaps % gaps.min()).any())
        if gaps.min() >= _SHORTEST_MONTH and not in_equal_weeks:
            yield plain.model_copy(update={"unit": "month"})
        shows_days_off = len(np.unique(days)) >= _WEEKS_TO_SHOW_DAYS_OFF * len(open_days)
        if gaps.min() == 1 and 1 < len(open_days) < 7 and shows_days_off:
            yield plain.model_copy(update={"unit": "workday", "workdays": open_days})
    yield plain


def time_step(
    blocks: Blocks, time: str, panel: str | None, is_date: bool, declared: float | None
) -> TimeStep | None:
    """Of rows in order. None if their times are on no grid, as those of events aren't."""
    take = partial(_neighbours, time=time, panel=panel, most=max(_PAIRS // len(blocks), 50))
    pairs = np.concatenate(list(blocks.map(take)))
    if not len(pairs):
        return TimeStep()
    for step in [TimeStep()] if declared else _units(pairs, is_date):
        counted = _in_units(pairs, step)
        gaps = np.sort(np.diff(counted).ravel())
        for length in [declared] if declared else [gaps[(len(gaps) - 1) // 2], gaps[0]]:
            steps = np.round(gaps / length) if length else np.zeros(1)
            if not (declared or steps.all()):
                continue
            # Whole days and months have an exact step; rounded decimals have it only on average.
            if not declared and (gaps % 1).any():
                length = gaps.sum() / steps.sum()
            if declared or np.abs(gaps / length - steps).max() <= _OFF_GRID:
                found = {"origin": float(counted.min()), "length": float(length)}
                return step.model_copy(update=found)
    return None
