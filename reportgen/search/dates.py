"""The features that time brings: a trend, seasons, lags and stocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.checks.time_terms import in_own_units
from reportgen.errors import DataError
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.functions import series_function_of
from reportgen.formulas.functions.calendar import YEAR
from reportgen.formulas.series import Series
from reportgen.formulas.tree import Node, call, column, constant_node
from reportgen.inference.time_patterns import seasons
from reportgen.rows.dataset import Dataset
from reportgen.rows.periods import PERIOD

Forms = dict[Node, Array]  # of one feature: each term that it may be, with its columns as rows

_PAIRS = (1, 2, 3, 4, 6, 9, 12)
_FEWEST_CYCLES = 1.9
_LAGS = (1, 2, 3)
_RATES = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9)
_CLEAR_ECHO = 3  # standard errors
_ANY = column("any")
_FEWEST_TIMES = 24  # to tell a season from a few good and bad years
_FILLING = 12  # periods
_MOST_LOST = 0.2  # of the rows, to a lag
_FEWEST_PERIODS = 20  # of a series; with fewer, a lag mostly tells the series or the times apart


def _waves(time: Node, period: float, sample: Block) -> Forms:
    """With no more pairs than the times can tell apart."""
    phases = len(np.unique(np.round(sample[time.text] % period / period * 100) % 100))
    nodes = [
        call("fourier", time, constant_node(period), constant_node(pairs))
        for pairs in sorted({*_PAIRS, min(phases // 2, _PAIRS[-1])})
        if 0 < 2 * pairs <= phases
    ]
    return {node: evaluate(node, sample).T for node in nodes}


def calendar_parts(name: str, sample: Block) -> Iterator[tuple[Node, Forms]]:
    """Of a column of dates: each part that comes round, with the waves that may stand for it."""
    date, span = column(name), float(np.ptp(sample[name]))
    gap = float(np.median(np.diff(np.unique(sample[name])))) if span else np.inf
    if span >= _FEWEST_CYCLES * YEAR - gap and gap < YEAR / 3:
        part = "quarter" if gap > YEAR / 5 else "month"
        yield call(part, date), _waves(date, YEAR, sample) if gap < YEAR / 13 else {}
    if span >= _FEWEST_CYCLES * 7 and gap < 6:
        yield call("weekday", date), {}
    if span >= _FEWEST_CYCLES and gap < 0.9:
        yield call("hour", date), _waves(date, 1, sample)


@dataclass(frozen=True)
class Timeline:
    """The sample of rows that have an order."""

    data: Dataset
    response: Array

    @cached_property
    def cycles(self) -> list[float]:
        """The lengths, in steps, that a season may have."""
        times = self.data.clock.times(self.data.sample)
        if times is None or len(np.unique(times)) < _FEWEST_TIMES:
            return []
        return [season.length for season in seasons(self.data, times, self.response)]

    def waves(self) -> Forms:
        """For times that are numbers. They are the forms of one feature, since a season of one
        length spans those of its fractions."""
        assert self.data.order is not None
        time, periods = (
            column(self.data.order.column),
            (in_own_units(c, self.data) for c in self.cycles),
        )
        return {
            node: columns
            for period in filter(None, periods)
            for node, columns in _waves(time, period, self.data.sample).items()
        }

    @cached_property
    def has_lags(self) -> bool:
        source = self.data.source
        series = self.data.distinct(self.data.panel) if self.data.panel else 1
        if self.data.rows < _FEWEST_PERIODS * series or not self.data.clock.step:
            return False
        try:
            source.refuse_unfit_times(call("lag"))
        except DataError:
            return False
        return True

    def _over_time(self, node: Node, values: Array) -> Array:
        """From the sample alone, which is all that the search needs."""
        sample, function = self.data.sample, series_function_of(node)
        assert function is not None
        return function.over_time(node, Series(self._panels, sample[PERIOD], values))

    def lags(self, node: Node, values: Array, steps: Sequence[float] = _LAGS) -> Forms:
        """Those that cost few rows."""
        found = {}
        for step in dict.fromkeys(map(round, steps)) if self.has_lags else ():
            periods = round(step * (self.data.clock.step or 1))
            lag = call("lag", node, *[constant_node(periods)] * (periods > 1))
            if np.isnan(earlier := self._over_time(lag, values)).mean() <= _MOST_LOST:
                found[lag] = earlier
        return found

    def own_lags(self, response: Node, values: Array) -> Forms:
        return self.lags(response, values, [*_LAGS[:2], *self._shifting_cycles])

    @cached_property
    def _shifting_cycles(self) -> list[float]:
        """Those of seasons that fixed waves would not follow. A lag of a whole season costs many
        rows, and so is offered only for these."""
        if not self.has_lags:
            return []
        step, found = self.data.clock.step or 1, []
        changes = self._over_time(call("diff", _ANY, constant_node(round(step))), self.response)
        for length in dict.fromkeys(map(round, self.cycles)):
            left, known = changes.copy(), ~np.isnan(changes)
            if in_own_units(length, self.data):
                phases = (self.data.sample[PERIOD] // step % length).astype(int)[known]
                left[known] -= (np.bincount(phases, left[known]) / np.bincount(phases))[phases]
            products = left * self._over_time(
                call("lag", _ANY, constant_node(round(length * step))), left
            )
            if np.nansum(products) > _CLEAR_ECHO * np.sqrt(np.nansum(products**2)):
                found.append(float(length))
        return found

    def stocks(self, node: Node, values: Array) -> Forms:
        """Of an amount, such as spending."""
        rates = _RATES if self.has_lags and values.min() >= 0 else ()
        calls = (call("adstock", node, constant_node(rate)) for rate in rates)
        # Where the sample skips rows, a stock is wrong until it has filled up again.
        is_wrong = self.is_early if len(self.data.sample) < self.data.rows else False
        return {s: np.where(is_wrong, np.nan, self._over_time(s, values)) for s in calls}

    @cached_property
    def is_early(self) -> Array:
        """The first rows of each run, in which a stock is still filling up."""
        runs = self.data.sample_runs if len(self.data.sample) < self.data.rows else self._panels
        _, starts, places, sizes = np.unique(runs, True, True, True)
        age = np.arange(len(runs)) - starts[places]
        return np.asarray(age < np.minimum(_FILLING, sizes[places] // 4))

    @cached_property
    def _panels(self) -> Array:
        sample, panel = self.data.sample, self.data.panel
        return sample[panel].astype(float) if panel else np.zeros(len(sample))
