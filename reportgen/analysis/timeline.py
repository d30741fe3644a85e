"""The outcome over time: recorded, fitted and forecast, and what each driver added to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.driver_curves import weights
from reportgen.analysis.forecasts import Sink
from reportgen.arrays import Array
from reportgen.formulas.functions.calendar import YEAR
from reportgen.inference.effects import Effects
from reportgen.inference.moves import holding
from reportgen.inference.prediction import Predicted
from reportgen.least_squares.residuals import Residuals
from reportgen.reading.new_rows import NewRows
from reportgen.results.charts import Addition, Axis, Curve, Timeline

_MOST_TIMES = 260
_FEWEST_CYCLES = 40  # with fewer, every time is drawn
_LONGER_THAN_WEEKS = 20  # days
_KEPT_TIMES = 20_000
_FEWEST_TIMES = 4
_HISTORY = 12  # times the span of the forecast, where there is more than can be drawn
_ADDITIONS = 4
_VALUES = ("fit", "pred_low", "pred_high", "recorded")


def _sums_by_time(times: Array, table: Array) -> tuple[Array, Array]:
    distinct, places = np.unique(times, return_inverse=True)
    return distinct, np.column_stack([np.bincount(places, c, len(distinct)) for c in table.T])


def _together(times: Array, is_dated: bool) -> int:
    """How many neighbouring times make one point: whole cycles, since an average over part of a
    week lies between the weekdays and the weekend."""
    cycles = _cycles(times) if is_dated and len(times) > _MOST_TIMES else []
    if len(times) <= max([_MOST_TIMES, *(_FEWEST_CYCLES * cycle for cycle in cycles[:1])]):
        return 1
    least = -(-len(times) // _MOST_TIMES)
    cycle = max(cycles[:1] + [own for own in cycles if own <= least], default=1)
    return -(-least // cycle) * cycle


def _cycles(days: Array) -> list[int]:
    """The times in a day and in a week; for months and quarters, in a year."""
    step = float(np.median(np.diff(days)))
    if step > _LONGER_THAN_WEEKS:
        return [max(round(YEAR / step), 1)]
    # Counted, since a working week has fewer times than its length allows.
    counts = (np.unique(days // length, return_counts=True)[1] for length in (1, 7))
    return [count for own in counts if (count := int(np.median(own))) > 1]


def _averages(times: Array, sums: Array, together: int) -> tuple[Array, Array]:
    """The first column counts rows. The earliest times are left out if they don't fill a point."""
    starts = np.arange(len(times) % together, len(times), together)
    sums = np.add.reduceat(sums, starts)
    return times[starts + together // 2], sums[:, 1:] / sums[:, :1]


@dataclass
class Timelines:
    """It watches predictions go by, and then draws them after the fitted rows."""

    selected: Candidate
    _times: Array = field(default_factory=lambda: np.zeros(0))
    _sums: Array = field(default_factory=lambda: np.zeros((0, 1 + len(_VALUES))))
    _names: dict[float, str] = field(default_factory=dict)

    @cached_property
    def _is_named(self) -> bool:
        """Times such as 2024Q1 or 202401 are drawn evenly, by their names."""
        order, step = self.selected.data.order, self.selected.data.source.step
        return bool(order and (order.places is not None or (step and step.coding)))

    def _note_names(self, rows: NewRows) -> None:
        order = self.selected.data.order
        if order and self._is_named:
            times, firsts = np.unique(rows.block[order.time], return_index=True)
            values = rows.block[order.column][firsts]
            pairs = zip(times[:_KEPT_TIMES].tolist(), values.tolist(), strict=False)
            self._names |= {t: rows.vocabulary.text(order.column, v) for t, v in pairs if t == t}

    def watching(self, sink: Sink | None) -> Sink:
        def watch(rows: NewRows, predicted: Predicted) -> None:
            order = self.selected.data.order
            if order and order.time in rows.block and len(self._times) < _KEPT_TIMES:
                blank, times = np.full(len(rows.block), np.nan), rows.block[order.time]
                values = [predicted.values.get(name, blank) for name in _VALUES]
                table = np.column_stack([np.ones(len(times)), *values])
                keep = np.isfinite(times + values[0])
                self._note_names(rows)
                self._times, self._sums = _sums_by_time(
                    np.append(self._times, times[keep]), np.vstack([self._sums, table[keep]])
                )
            if sink:
                sink(rows, predicted)

        return watch

    def timeline(self, drivers: Mapping[str, Effects]) -> Timeline | None:
        """`drivers` are those whose additions are wanted, each with the fit to take it from."""
        data, model = self.selected.data, self.selected.model
        if data.order is None or data.distinct(data.order.column) < _FEWEST_TIMES:
            return None
        sample, fit = data.sample, model.solution
        linear = Residuals.of_sample(fit, data).fitted
        fitted = model.family.expected(model, linear)
        additions = self._additions(drivers, linear)
        recorded = model.design.scale.original(sample, model.design.learned)
        table = np.column_stack(
            [np.ones(len(sample)), recorded, fitted, *(a for *_, a in additions)]
        )
        times, sums = _sums_by_time(sample[data.order.time], table)
        is_cut = False
        if len(times) > _MOST_TIMES and len(self._times) and self._times[0] > times[-1]:
            kept = max(_HISTORY * len(self._times), _MOST_TIMES // 2)
            # The past is drawn time by time wherever the forecast is.
            kept = min(kept, _MOST_TIMES) if len(self._times) <= _MOST_TIMES else kept
            times, sums, is_cut = times[-kept:], sums[-kept:], kept < len(times)
        is_dated = data.vocabulary.kinds[data.order.column] == "date" and not self._is_named
        later, ahead = self._times, self._sums[:, 1:]
        together = max(_together(own, is_dated) for own in (times, later))
        is_averaged = together > 1 or sums[:, 0].max() > 1
        times, past = _averages(times, sums, min(together, len(times)))
        if len(later):
            later, ahead = _averages(later, self._sums, min(together, len(later)))
        self._note_names(NewRows(sample, data.vocabulary, {}))
        axis, later = self._axis(times, later)
        expected, low, high, seen = ahead.T.tolist()
        return Timeline(
            time=axis,
            recorded=past[:, 0].tolist(),
            fitted=past[:, 1].tolist(),
            forecast=Curve(x=later.tolist(), y=expected, low=low, high=high),
            recorded_later=seen,
            is_averaged=bool(is_averaged),
            is_cut=is_cut,
            additions=[
                Addition(column=name, baseline=baseline, values=values.tolist())
                for (name, baseline, _), values in zip(additions, past.T[2:], strict=True)
            ],
        )

    def _axis(self, times: Array, later: Array) -> tuple[Axis, Array]:
        data, levels = self.selected.data, []
        assert data.order is not None
        name = data.order.column
        if self._is_named:
            every = np.union1d(times, later)
            levels = [self._names.get(time, "") for time in every.tolist()]
            times, later = np.searchsorted(every, times), np.searchsorted(every, later)
        kind = "category" if levels else data.vocabulary.kinds[name]
        return Axis(
            code=name, columns=[name], kind=kind, values=times.tolist(), levels=levels
        ), later

    def _additions(
        self, drivers: Mapping[str, Effects], linear: Array
    ) -> Sequence[tuple[str, str | None, Array]]:
        """Each against having none of it, where that occurs, and otherwise its usual value."""
        data, model, found = self.selected.data, self.selected.model, []
        for name, effects in drivers.items():
            design, sample = effects.model.design, data.sample
            if design.formula.response != model.formula.response or effects.data.rows != data.rows:
                continue
            places, extent = design.places_with[name], data.profile.extents.get(name)
            columns = design.matrix(effects.data.sample, places)
            if data.order and name == data.order.column:
                baseline, base = None, columns.mean(axis=0)
            else:
                value = 0.0 if extent and extent.least == 0 else data.typical[name]
                held = holding(effects.data.sample, {name: value}, design.series)
                baseline, base = data.vocabulary.text(name, value), design.matrix(held, places)
            part = (columns - base) @ weights(effects.model)[places]
            assert len(part) == len(sample)
            with_it, without = (model.family.expected(model, v) for v in (linear, linear - part))
            found.append((name, baseline, with_it - without))
            if len(found) == _ADDITIONS:
                break
        return found
