"""Predictions whose intervals hold. While nothing casts doubt on the model they are its own.
Otherwise they follow the errors' real spread and shape, and in time order their memory."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.inference.dynamics import Dynamics
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.prediction import Placed, Predicted, placed, predicted
from reportgen.inference.projection import FARTHEST, Ahead, ends_of, latest_rows, projected
from reportgen.inference.spread import Ends, Spread
from reportgen.inference.timed_rows import TimedRows
from reportgen.inference.totals import TotalSums, held_within, mean_and_slope
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset
from reportgen.rows.periods import PERIOD

_FEWEST_ROWS = 20  # to learn a spread from
_TIME_WEIGHT = 2
_LONGEST_MEMORY = 0.95


@dataclass(frozen=True)
class _Outlook:
    """For some rows, on the scale of the linear predictor."""

    linear: Array
    variance: Array  # of that
    errors: Ends  # of one outcome about it, that variance included
    total: TotalSums


@dataclass(frozen=True)
class Forecaster:
    model: FittedModel
    data: Dataset
    dynamics: Dynamics | None = None
    bounds: tuple[float, float] = (-math.inf, math.inf)  # of the response, by its nature

    @cached_property
    def spread(self) -> Spread | None:
        model, fit = self.model, self.model.solution
        is_doubted = model.covariance.errors.reason not in (None, "sound") or self.dynamics
        if (
            not (is_doubted and model.family.has_additive_errors)
            or model.df_residual < _FEWEST_ROWS
        ):
            return None
        residuals = Residuals.of_sample(fit, self.data)
        keep, weight = residuals.tested, residuals.rows.root_weight
        errors = residuals.weighted[keep] / np.sqrt(residuals.room[keep])
        contrasts = residuals.q[keep] / weight[keep, None]
        return Spread.of(
            errors,
            residuals.fitted[keep],
            contrasts,
            model.confidence,
            fit.df,
            may_lean=not self.data.weights,
        )

    @cached_property
    def _new_spread(self) -> Spread | None:
        """Of what is new in each period."""
        own = self.dynamics
        if own is None or own.df < _FEWEST_ROWS or not own.is_uneven:
            return None
        rows, errors = own.rows.take(own.places), own.innovations / np.sqrt(own.room)
        return Spread.of(
            errors, rows.fitted, self._drivers(rows), self.model.confidence, own.df, may_lean=False
        )

    def _drivers(self, rows: TimedRows) -> Array:
        """The predictors, and time, which is held back less than they are."""
        assert self.dynamics is not None
        fitted = self.dynamics.rows
        unit = np.sqrt(np.mean((fitted.q / fitted.root_weight[:, None]) ** 2))
        time = _TIME_WEIGHT * unit * (rows.times - fitted.times.mean()) / fitted.times.std()
        return np.column_stack([rows.q / rows.root_weight[:, None], time])

    @cached_property
    def _search_cost(self) -> float:
        """How much larger the errors on new rows are, where a search has found the formula."""
        model = self.model
        applies = model.family.has_additive_errors and model.covariance.errors.reason
        return max(model.formula.optimism.large, 1) if applies and not model.is_exact else 1.0

    @cached_property
    def _latest(self) -> TimedRows:
        assert self.dynamics is not None
        return latest_rows(self.dynamics, self.model, self.data)

    def timeless(self, block: Block) -> Predicted:
        """For rows that stand for no time in particular."""
        return self._predict(block, None, is_timed=False)

    def predict(
        self, block: Block, fed: Ahead | None = None, counts: Array | None = None
    ) -> Predicted:
        """`fed` says how far each row rests on forecasts of the rows before it. `counts` is how
        often each counts in the total."""
        return self._predict(block, fed, True, counts)

    def _predict(
        self, block: Block, fed: Ahead | None, is_timed: bool, counts: Array | None = None
    ) -> Predicted:
        model, at = self.model, placed(self.model, block, self.data.order)
        counts = np.where(np.isfinite(at.linear), 1.0 if counts is None else counts, 0)
        values = predicted(model, at)
        later = self._later(block, at) if is_timed and self.dynamics else None
        is_later = np.zeros(len(block), bool) if later is None else ~np.isnan(later.times)
        total, parts = TotalSums(), []
        if (plain := np.isfinite(at.linear) & ~is_later).any():
            outlook = self._static(
                block.take(plain), at.take(plain), counts[plain], fed and _of_rows(fed, plain)
            )
            total += outlook.total
            parts += [(plain, outlook)] if self.spread or fed or self._search_cost > 1 else []
        if later is not None and is_later.any():
            outlook = self._projected(later.take(is_later), counts[is_later])
            values["model_fit"] = values["fit"].copy()
            total, parts = total + outlook.total, [*parts, (is_later, outlook)]
        for rows, outlook in parts:
            for name, own in self._on_original_scale(outlook).items():
                if name in values:
                    values[name][rows] = own
        for name in values.keys() & {"conf_low", "conf_high", "pred_low", "pred_high"}:
            values[name] = held_within(values[name], values["fit"], self.bounds)
        recorded = math.nan
        if all(name in block for name in model.design.scale.core.columns):
            values["recorded"] = model.design.scale.original(block, model.design.learned)
            recorded = float(counts[counts > 0] @ values["recorded"][counts > 0])
        return Predicted(
            values,
            at.flags,
            total + TotalSums(recorded=recorded),
            at.linear if not parts else _linear(at, parts),
        )

    def _on_original_scale(self, outlook: _Outlook) -> dict[str, Array]:
        model, linear, (centre, low, high, deviation) = self.model, outlook.linear, outlook.errors
        margin = model.critical * np.sqrt(outlook.variance)
        # Lopsided misses could otherwise leave one outcome as sure as the average of many.
        least = np.hypot(margin, deviation / 2)
        pairs = {
            "conf": (-margin, margin),
            "pred": (np.minimum(centre + low, -least), np.maximum(centre + high, least)),
        }
        found = {"fit": model.family.expected(model, linear), "mean": self._mean(outlook)}
        for name, ends in pairs.items():
            both = [model.family.expected(model, linear + end) for end in ends]
            found[f"{name}_low"], found[f"{name}_high"] = np.minimum(*both), np.maximum(*both)
        return found

    def _mean(self, outlook: _Outlook) -> Array:
        return mean_and_slope(
            self.model, outlook.linear + self._mean_shift(outlook.errors.deviation)
        )[0]

    def _mean_shift(self, deviation: Array) -> Array:
        """The mean of a log response allows for the pooled spread; a row's own may differ."""
        unit = self.model.design.scale.log_unit or 0
        return np.asarray(unit * (deviation**2 - self.model.covariance.dispersion) / 2)

    def _static(self, block: Block, at: Placed, counts: Array, fed: Ahead | None) -> _Outlook:
        model, dispersion = self.model, self.model.covariance.dispersion
        variance, growth = at.variances(model), fed.growth if fed else 1.0
        sigma = np.full(len(block), dispersion**0.5)
        unit, unsure = (
            Ends(0 * sigma, -model.critical * sigma, model.critical * sigma, sigma),
            variance / (dispersion or 1),
        )
        if self.spread:
            unit = self.spread.at(at.linear, at.contrasts)
            if model.covariance.errors.reason in ("spread", "shape"):
                unsure = row_squares(at.contrasts) + at.absorbed_leverage
        wider = np.sqrt(growth * (1 / at.weight + unsure)) * self._search_cost
        errors = Ends(
            unit.centre,
            unit.low * wider,
            unit.high * wider,
            unit.deviation * np.sqrt(growth / at.weight),
        )
        mean, slope = mean_and_slope(
            model, at.linear + (self._mean_shift(errors.deviation) if self.spread or fed else 0)
        )
        if fed:
            noise = fed.variance_of_sum(counts * slope * unit.deviation / np.sqrt(at.weight))
            slope = slope * np.cumsum(fed.echoes)[fed.horizons - 1]
        elif self.spread:
            noise = float(counts @ (slope * errors.deviation) ** 2) * self._togetherness(len(block))
        else:
            noise = float(counts @ model.family.outcome_variance(model, at.linear, at.weight))
        by_level: Array | float = 0.0
        if absorbed := model.solution.system.absorbed:
            by_level = absorbed.absorber.totals(block, counts * slope)
        total = TotalSums(
            counts.sum(), float(counts @ mean), 0, (counts * slope) @ at.contrasts, by_level, noise
        )
        return _Outlook(at.linear, variance * growth, errors, total)

    def _togetherness(self, rows: int) -> float:
        """How much lingering errors widen the sum of a run of rows that have no place in time."""
        if self.dynamics is None:
            return 1.0
        carried = float(np.clip(self.dynamics.carried.sum(), 0, _LONGEST_MEMORY))
        return (1 + carried) / (1 - carried) - 2 * carried * (1 - carried**rows) / (
            rows * (1 - carried) ** 2
        )

    def _later(self, block: Block, at: Placed) -> TimedRows | None:
        """With a time only for the rows that come after the last fitted one of their series."""
        order, latest = self.data.order, self._latest
        assert order is not None
        if not all(name in block for name in filter(None, (order.time, order.panel))):
            return None
        panels = block[order.panel] if order.panel else np.zeros(len(block))
        ends = ends_of(latest, panels)
        is_later = (ends >= 0) & (block[order.time] > latest.block[order.time][ends])
        is_later &= np.isfinite(at.linear) & np.isfinite(at.weight)
        if self.data.clock.step and PERIOD in block:
            times = block[PERIOD] / self.data.clock.step
        else:
            ranked = np.lexsort([block[order.time], panels, ~is_later])
            firsts = np.flatnonzero(np.diff(panels[ranked], prepend=np.nan) != 0)
            counted = (
                np.arange(len(block))
                - firsts[np.searchsorted(firsts, np.arange(len(block)), "right") - 1]
            )
            times = latest.times[ends] + 1 + counted[np.argsort(ranked)]
        times = np.where(is_later & (times - latest.times[ends] <= FARTHEST), times, np.nan)
        weight = np.sqrt(at.weight)
        return TimedRows(
            block, at.contrasts * weight[:, None], 0 * weight, weight, at.linear, times, panels
        )

    def _projected(self, rows: TimedRows, counts: Array) -> _Outlook:
        dynamics, weight = self.dynamics, rows.root_weight
        assert dynamics is not None
        found = projected(dynamics, self._latest, rows)
        linear, gradient = rows.fitted + found.shift / weight, found.gradient / weight[:, None]
        variance = np.einsum("ij,ij->i", gradient @ dynamics.covariance, gradient)
        sigma = np.full(len(linear), dynamics.variance**0.5)
        reach = dynamics.critical(self.model.confidence) * sigma
        unit = Ends(0 * sigma, -reach, reach, sigma)
        if self._new_spread:
            unit = self._new_spread.at(rows.fitted, self._drivers(rows))
        own = found.ahead.growth / weight**2
        wider = np.sqrt(own + variance / dynamics.variance)
        errors = Ends(
            unit.centre, unit.low * wider, unit.high * wider, unit.deviation * np.sqrt(own)
        )
        mean, slope = mean_and_slope(self.model, linear + self._mean_shift(errors.deviation))
        summed = (counts * slope) @ gradient
        noise = found.ahead.variance_of_sum(counts * slope * unit.deviation / weight)
        total = TotalSums(
            counts.sum(),
            float(counts @ mean),
            noise=noise * dynamics.choice_cost,
            projected=(summed @ dynamics.covariance @ summed) ** 0.5,
        )
        return _Outlook(linear, variance, errors, total)


def _of_rows(ahead: Ahead, rows: Array) -> Ahead:
    return replace(ahead, series=ahead.series[rows], horizons=ahead.horizons[rows])


def _linear(at: Placed, parts: list[tuple[Array, _Outlook]]) -> Array:
    linear = at.linear.copy()
    for rows, outlook in parts:
        linear[rows] = outlook.linear
    return linear
