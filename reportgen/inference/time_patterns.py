"""What time alone may add to a model: a trend, a season, or a change at some date."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.functions.calendar import YEAR
from reportgen.rows.dataset import Dataset

TRIMMED = 0.15  # of the times at each end, where no change is sought
_USUAL_CYCLES = (4, 7, 12, 24, 52)
_YEARS = (1700, 2100)  # numbers that start here are years, or decimals of them
_FEWEST_CYCLES = 2
_SHORTEST_CYCLE = 2
_EVERY_WAVE_UP_TO = 12
_WAVES = 3
_LONGEST_SEARCH = 200_000


@dataclass(frozen=True)
class Pattern:
    """Some columns, as a function of rows' times and contrasts."""

    kind: str

    def columns(self, times: Array, contrasts: Array) -> Array:
        raise NotImplementedError


@dataclass(frozen=True)
class Trend(Pattern):
    centre: float
    span: float

    def columns(self, times: Array, contrasts: Array) -> Array:
        return np.asarray((times[:, None] - self.centre) / self.span)


@dataclass(frozen=True)
class Season(Pattern):
    length: float  # in steps
    pairs: int
    tries: int = 1  # how many lengths it was picked from

    def columns(self, times: Array, contrasts: Array) -> Array:
        pairs = self.pairs
        angles = 2 * np.pi * np.outer(times % self.length / self.length, np.arange(1, pairs + 1))
        return np.hstack([np.cos(angles), np.sin(angles[:, : pairs - (2 * pairs == self.length)])])


@dataclass(frozen=True)
class Step(Pattern):
    start: float

    def columns(self, times: Array, contrasts: Array) -> Array:
        return 1.0 * (times[:, None] >= self.start)


@dataclass(frozen=True, eq=False)
class Change(Pattern):
    """From `start` on, another level and another slope for one column of the design."""

    start: float
    to_column: Array  # from a row's contrasts

    def columns(self, times: Array, contrasts: Array) -> Array:
        later = times >= self.start
        return np.column_stack([later, later * (contrasts @ self.to_column)])


def calendar_cycles(data: Dataset) -> list[float]:
    """In steps. For times that are only numbers, the usual ones are tried."""
    step, order = data.source.step, data.order
    if not (step and order and data.clock.step):
        return list(_USUAL_CYCLES)
    length = step.length * data.clock.step
    if step.per_year:
        return [(YEAR / 7 if step.per_year > 12 else step.per_year) / length]
    if step.unit == "month":
        return [12 / length]
    if step.unit == "workday":
        return [len(step.workdays) / length, len(step.workdays) * YEAR / 7 / length]
    if step.coding or data.vocabulary.kinds[order.column] == "date":
        return [round(days / length, 6) for days in (1, 7, YEAR)]
    if _YEARS[0] <= step.origin <= _YEARS[1]:
        return [round(1 / length, 2)]
    return list(_USUAL_CYCLES)


def _strongest_cycle(times: Array, values: Array) -> Iterator[float]:
    """The whole number of steps at which the changes in `values` repeat best."""
    grid = np.round(times - times.min()).astype(int)
    if not 8 * _SHORTEST_CYCLE < grid.max() < _LONGEST_SEARCH:
        return
    changes = np.bincount(grid[1:], np.diff(values) * (np.diff(grid) == 1), grid.max() + 1)
    echoes = np.fft.irfft(np.abs(np.fft.rfft(changes, 2 * len(changes))) ** 2)
    yield float(_SHORTEST_CYCLE + np.argmax(echoes[_SHORTEST_CYCLE : len(changes) // 3]))


def seasons(data: Dataset, times: Array, response: Array) -> list[Season]:
    lengths = dict.fromkeys(_strongest_cycle(times, response), int(np.ptp(times)))
    lengths |= dict.fromkeys(calendar_cycles(data), 1)
    reach = (np.ptp(times) + 1) / _FEWEST_CYCLES
    return [
        Season("season", length, pairs, tries)
        for length, tries in lengths.items()
        if _SHORTEST_CYCLE <= length <= reach * 1.01
        for pairs in sorted({1, int(length // 2) if length <= _EVERY_WAVE_UP_TO else _WAVES})
    ]
