"""Searching residuals for a pattern that repeats in time.

Each season is tested in a regression on a trend and the two values before, so that neither a drift
nor a long memory passes for one. A panel counts as one series of means, since a shock that all its
series share on one day is no more evidence than one row.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.residual_sample import orthonormal
from reportgen.checks.timeline import LONGEST_LAG, pairs_apart
from reportgen.formulas.functions.calendar import YEAR, hours, months, weekdays
from reportgen.inference.distributions import f_upper

_FEWEST_TIMES = 16
_FEWEST_DF = 6
_CYCLES, _CALENDAR_CYCLES = 2.5, 1.75  # that the times must span
_SEARCHED_STEPS = 2**18  # of the latest; the calendar's seasons are tested on all
_MULTIPLES = 64  # of a period, whose autocorrelations are summed
_COST_OF_DF = 3  # in deviance, when seasons are ranked
_FINER = 4  # than the Fourier frequencies
_ROUND_PERIODS = (YEAR, YEAR / 7, 24 * YEAR)
_NEARLY_AS_STRONG = 0.9
_LONGEST_YEARLY_STEP, _LONGEST_SMOOTH_STEP = 190, 35  # in days


class Cycle(NamedTuple):
    """A way to say where in a season each row is."""

    kind: str  # daily, weekly, yearly or seasonal
    steps: float  # its length
    phases: Array  # a level from 0, or for a wave the share of a turn
    is_wave: bool = False
    tried: int = 1  # how many like it were looked through

    def fitted(self, values: Array, rows: Array | slice = slice(None)) -> tuple[Array, int]:
        """Its part of some columns at `rows`, with the number of coefficients beyond a constant."""
        phases = self.phases[rows]
        if self.is_wave:
            angles = 2 * np.pi * phases
            basis = orthonormal(np.column_stack([angles * 0 + 1, np.sin(angles), np.cos(angles)]))
            return basis @ (basis.T @ values), basis.shape[1] - 1
        counts = np.bincount(phases)
        totals = np.column_stack([np.bincount(phases, column) for column in values.T])
        return (totals / np.maximum(counts, 1)[:, None])[phases], int((counts > 0).sum()) - 1


class Season(NamedTuple):
    cycle: Cycle  # with a phase for each row
    evidence: float  # a p-value that allows for the search
    share: float  # of the variance
    share_of_news: float  # of what the values before don't foretell


@dataclass(frozen=True)
class _Series:
    """One value for each distinct time."""

    steps: Array
    values: Array
    days: Array | None

    @cached_property
    def _regression(self) -> tuple[Array, Array]:
        """The times that follow another, and their values beside what foretells those."""
        later, before = pairs_apart(self.steps, 1)
        previous = np.arange(len(self.steps))
        previous[later] = before
        trend = self.steps[later] / self.steps[-1]
        columns = [self.values[later], trend, self.values[before], self.values[previous[before]]]
        return later, np.column_stack(columns)

    @cached_property
    def news(self) -> Array:
        later, columns = self._regression
        news = np.zeros(len(self.steps))
        news[later] = _left_of_first(columns - columns.mean(axis=0))
        return news

    @property
    def tested(self) -> int:
        return len(self._regression[0])

    def test(self, cycle: Cycle) -> tuple[float, float, float]:
        """The p-value, the gain in deviance after its costs, and the share of the news."""
        later, columns = self._regression
        fitted, df = cycle.fitted(columns, later)
        left_df = len(later) - columns.shape[1] - df
        if df < 1 or left_df < _FEWEST_DF or not self.news.any():
            return 1.0, -math.inf, 0.0
        left = _left_of_first(columns - fitted)
        ratio = min(max(left @ left / (self.news @ self.news), 1e-30), 1)
        p_value = f_upper((1 / ratio - 1) * left_df / df, df, left_df)
        gain = -left_df * math.log(ratio) - df * _COST_OF_DF - 2 * math.log(cycle.tried)
        return p_value * cycle.tried, gain, 1 - ratio * (left_df + df) / left_df

    def of_calendar(self) -> Iterator[Cycle]:
        if (days := self.days) is None or (span := np.ptp(days)) <= 0:
            return
        step = span / self.steps[-1]
        span += step
        if step < 0.75 and span > _CYCLES:
            yield Cycle("daily", 1 / step, hours(days).astype(int))
        if step < 5 and span > 7 * _CYCLES:
            yield Cycle("weekly", 7 / step, weekdays(days).astype(int))
        if step < _LONGEST_YEARLY_STEP and span > YEAR * _CALENDAR_CYCLES:
            yield Cycle("yearly", YEAR / step, months(days).astype(int) % 12)
            if step < _LONGEST_SMOOTH_STEP:
                yield Cycle("yearly", YEAR / step, days / YEAR % 1, is_wave=True)

    def _on_grid(self, values: Array) -> Array:
        first = max(int(self.steps[-1]) + 1 - _SEARCHED_STEPS, 0)
        recent = self.steps >= first
        return np.bincount(self.steps[recent] - first, values[recent])

    def of_any_length(self) -> Iterator[Cycle]:
        """The likeliest whole number of steps for any pattern, and the strongest waves."""
        detrended = _left_of_first(np.column_stack([self.values, self.steps**0, self.steps]))
        grids = np.array([self._on_grid(v) for v in (self.news, detrended, 1.0 * self.steps**0)])
        length = grids.shape[1]
        size = 1 << (length * (_FINER if length < _SEARCHED_STEPS / 8 else 2) - 1).bit_length()
        powers = np.abs(np.fft.rfft(grids, size)) ** 2
        periods = np.arange(2, min(int(length / _CYCLES), LONGEST_LAG) + 1)
        lags = np.minimum(np.outer(periods, np.arange(1, _MULTIPLES + 1)), length)
        products, pairs = np.fft.irfft(powers[[0, 2]], size)[:, lags].sum(axis=2)
        best = int(periods[np.argmax(products / np.sqrt(np.maximum(pairs, 1)))])
        yield Cycle("seasonal", best, self.steps % best, tried=len(periods))
        slowest = math.ceil(_CYCLES * size / length)
        for peak in dict.fromkeys((slowest + powers[:2, slowest:].argmax(axis=1)).tolist()):
            period = self._round_period(size / (peak + np.linspace(-0.5, 0.5, 5)), detrended)
            yield Cycle("seasonal", period, self.steps / period % 1, True, 2 * length)

    def _round_period(self, near: Array, values: Array) -> float:
        def strength(period: float) -> float:
            return float(np.abs(values @ np.exp(2j * np.pi / period * self.steps)) ** 2)

        most, best = max((strength(period), period) for period in np.maximum(near, 2).tolist())
        usual = [period for period in _ROUND_PERIODS if abs(period / best - 1) < 0.003]
        rounded = (*usual, *(round(best, digits) for digits in range(4)))
        return next((p for p in rounded if strength(p) >= _NEARLY_AS_STRONG * most), best)


def _left_of_first(columns: Array) -> Array:
    """What the other columns leave of the first."""
    basis = orthonormal(columns[:, 1:])
    return np.asarray(columns[:, 0] - basis @ (columns[:, 0] @ basis))


def strongest_season(
    values: Array, steps: Array, days: Array | None, below: float
) -> Season | None:
    """Of those whose evidence is `below` this p-value. The calendar's are preferred."""
    distinct, firsts, places, counts = np.unique(
        steps, return_index=True, return_inverse=True, return_counts=True
    )
    means = np.bincount(places, values) / counts
    series = _Series(distinct - distinct[0], means, None if days is None else days[firsts])
    if series.tested < _FEWEST_TIMES:
        return None
    cycles = [*series.of_calendar(), *series.of_any_length()]
    tests = [(*series.test(cycle), cycle) for cycle in cycles]
    clear = [found for found in tests if found[0] * len(cycles) < below]
    if not clear:
        return None
    _, _, share_of_news, best = max(clear, key=lambda found: found[1])
    # A week of hours holds the days, and a search finds the year too: they go by those names.
    named = (found for found in clear if found[3].kind != "seasonal")
    if alike := [found for found in named if _is_within(found[3], best)]:
        _, _, share_of_news, best = max(alike, key=lambda found: found[1])
    best = best._replace(phases=best.phases[places])
    fitted, df = best.fitted(values[:, None])
    left = ((values - fitted[:, 0]) ** 2).sum() / (len(values) - df - 1)
    evidence = min(found[0] for found in clear) * len(cycles)
    # Much that is news in a panel's means may be little in its rows.
    share_of_news *= min(means.var() / values.var(), 1)
    return Season(best, evidence, float(1 - left / values.var(ddof=1)), share_of_news)


def _is_within(named: Cycle, found: Cycle) -> bool:
    """Whether one is a whole number of times as long as the other."""
    ratio = max(named.steps / found.steps, found.steps / named.steps)
    return found.kind == "seasonal" and ratio < 8 and abs(ratio / round(ratio) - 1) < 0.02
