"""The sturdier fit for rows in time order: the same terms, with errors that may linger or
wander, and any trend or season that the rows call for.

It is made on the sampled rows and in the model's own coordinates, so its coefficients mean what
the model's do, and everything that works from a fitted model works from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.blocks.block import Block
from reportgen.inference import doubts
from reportgen.inference.autoregression import Autoregression
from reportgen.inference.distributions import f_upper, t_critical
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.time_patterns import Pattern, Trend, seasons
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset
from reportgen.rows.group_totals import GroupTotals

_ROWS_PER_ORDER = 20
_HIGHEST_ORDER = 4
_WIDEST_FOR_ORDERS = 100  # columns; a wider model gets the first order only
_KEPT_SHARE = 0.6  # of the rows, that must have their predecessors
_FEWEST_DF = 6
_SEASON_RATE = 0.01
_MOST_SEASONS = 2
_SMOOTH_PREDICTORS = 0.5  # what the model's own columns add to the bias of persistence
_CHOICE_COST = 4  # rows: what choosing the order and the patterns adds to a variance
_FEWEST_TIMES = 15  # to cluster by


@dataclass(frozen=True)
class TimedRows:
    """A model's weighted contrasts and residuals, with the rows' places in time."""

    block: Block
    q: Array
    residuals: Array
    root_weight: Array
    fitted: Array
    times: Array
    panels: Array

    @classmethod
    def of(cls, residuals: Residuals, positions: Array) -> "TimedRows":
        rows = residuals.rows
        times = positions.astype(float) if rows.times is None else rows.times
        panels = np.zeros(len(times)) if rows.series is None else rows.series
        return cls(
            rows.block,
            residuals.q,
            residuals.weighted,
            rows.root_weight,
            residuals.fitted,
            times,
            panels,
        )

    def take(self, keep: Array) -> "TimedRows":
        arrays = (self.q, self.residuals, self.root_weight, self.fitted, self.times, self.panels)
        return TimedRows(self.block.take(keep), *(values[keep] for values in arrays))

    def table(self, patterns: Sequence[Pattern]) -> Array:
        """The columns, and last the residuals."""
        weight = self.root_weight[:, None]
        own = [weight * pattern.columns(self.times, self.q / weight) for pattern in patterns]
        return np.column_stack([self.q, *own, self.residuals])

    def windows(self, order: int) -> Array:
        """The rows that have `order` predecessors, then those. Where gaps are too many for that,
        the row before stands in for the period before."""
        places = np.arange(order, len(self.times))
        places = places[self.panels[places] == self.panels[places - order]]
        unbroken = places[self.times[places] - self.times[places - order] <= order]
        if len(unbroken) >= _KEPT_SHARE * len(places):
            places = unbroken
        return np.asarray(places - np.arange(order + 1)[:, None])


@dataclass(frozen=True)
class Dynamics:
    base: FittedModel
    rows: TimedRows
    patterns: tuple[Pattern, ...]
    regression: Autoregression

    @classmethod
    def fit(
        cls, base: FittedModel, rows: TimedRows, patterns: Sequence[Pattern], carried: Array
    ) -> "Dynamics":
        whole = Autoregression.of(rows.table(patterns), rows.windows(len(carried)))
        smooth = _SMOOTH_PREDICTORS + sum(pattern.kind != "season" for pattern in patterns)
        return cls(base, rows, tuple(patterns), whole.carrying(carried).settled().debiased(smooth))

    @property
    def carried(self) -> Array:
        return self.regression.carried

    @property
    def df(self) -> int:
        absorbed = self.base.solution.system.absorbed_df * len(self.rows.times) // self.base.rows
        return max(self.regression.df - absorbed, 1)

    @property
    def variance(self) -> float:
        """Of what is new in each period."""
        return self.regression.squares / self.df

    @property
    def choice_cost(self) -> float:
        return 1 + _CHOICE_COST / self.regression.rows

    def critical(self, confidence: float) -> float:
        return float(t_critical(confidence, self.df))

    @cached_property
    def places(self) -> Array:
        """Of the rows that have a whitened one."""
        return np.asarray(self.rows.windows(len(self.carried))[0])

    @cached_property
    def whitened(self) -> Array:
        table, windows = self.rows.table(self.patterns), self.rows.windows(len(self.carried))
        return np.tensordot(np.append(1, -self.carried), table[windows], 1)

    @cached_property
    def innovations(self) -> Array:
        return np.asarray(self.whitened @ np.append(-self.regression.coefficients, 1))

    @cached_property
    def _pulls(self) -> Array:
        """Each row's weight in each coefficient."""
        columns = self.whitened[:, :-1]
        return np.asarray(columns @ np.linalg.pinv(columns.T @ columns, 1e-13, hermitian=True))

    @cached_property
    def room(self) -> Array:
        return np.asarray(
            np.maximum(1 - np.einsum("ij,ij->i", self._pulls, self.whitened[:, :-1]), 1e-8)
        )

    @cached_property
    def shared(self) -> float:
        """The share of what is new that all series have in common."""
        return doubts.shared_share(self.innovations, self.rows.times[self.places])

    @cached_property
    def is_uneven(self) -> bool:
        fit, unit = self.base.solution, self.innovations / np.sqrt(self.room)
        pulls = self._pulls[:, : fit.rank] @ fit.to_estimates[fit.terms >= 0].T
        return doubts.is_uneven(unit, pulls, self.rows.fitted[self.places]) or doubts.is_misshapen(
            unit
        )

    @cached_property
    def covariance(self) -> Array:
        """Of the coefficients and then of `carried`. Robust, where the innovations call for it."""
        joint, width = self.variance * self.regression.bread, self._pulls.shape[1]
        times, scores = self.rows.times[self.places], self._pulls * self.innovations[:, None]
        robust = None
        if self.shared and len(np.unique(times)) >= _FEWEST_TIMES:
            robust = (
                GroupTotals((times,), (scores / np.sqrt(self.room)[:, None],)).merged().totals[0]
            )
        elif self.is_uneven:
            robust = scores / self.room[:, None]
        if robust is not None:
            # Only what it adds is taken, so that the sum stays a covariance.
            extra = robust.T @ robust - self.variance * self._pulls.T @ self._pulls
            scale = np.sqrt(row_squares(self._pulls.T)) + 1e-300
            values, vectors = np.linalg.eigh(extra / np.outer(scale, scale))
            root = scale[:, None] * vectors * np.sqrt(np.maximum(values, 0))
            joint[:width, :width] += root @ root.T
        return np.asarray(joint * self.choice_cost)

    def model(self, further: Array | None = None) -> FittedModel:
        """`further` maps the patterns' coefficients to changes in the model's own."""
        rank = self.base.solution.rank
        mapping = np.eye(rank, len(self.covariance))
        if further is not None:
            mapping[:, rank : rank + further.shape[1]] = further
        shift = mapping[:, : len(self.regression.coefficients)] @ self.regression.coefficients
        return self.base.adjusted(shift, mapping @ self.covariance @ mapping.T, self.df)

    def p_value(self, pattern: Pattern) -> float:
        widths = [p.columns(self.rows.times[:1], self.rows.q[:1]).shape[1] for p in self.patterns]
        place = self.patterns.index(pattern)
        start = self.base.solution.rank + sum(widths[:place])
        own = slice(start, start + widths[place])
        found = self.regression.coefficients[own]
        return f_upper(
            float(found @ np.linalg.solve(self.covariance[own, own], found)) / len(found),
            len(found),
            self.df,
        )

    def with_pattern(self, pattern: Pattern) -> "Dynamics":
        """The order is chosen again, since the pattern may have been what lingered."""
        patterns = (*self.patterns, pattern)
        order = _highest_order(self.rows)
        whole = Autoregression.of(self.rows.table(patterns), self.rows.windows(order))
        return Dynamics.fit(self.base, self.rows, patterns, whole.best_order().carried)


def _highest_order(rows: TimedRows) -> int:
    length = len(rows.times) // len(np.unique(rows.panels))
    order = min(max(len(rows.times) // _ROWS_PER_ORDER, 1), _HIGHEST_ORDER, length // 3)
    return min(order, 1) if rows.q.shape[1] > _WIDEST_FOR_ORDERS else order


def _best_season(dynamics: Dynamics, options: Sequence[Pattern]) -> Pattern | None:
    rows, windows = dynamics.rows, dynamics.rows.windows(len(dynamics.carried))
    basis = np.linalg.qr(dynamics.whitened[:, :-1])[0]
    best, least = None, _SEASON_RATE / max(len(options), 1)
    for season in options:
        columns = rows.root_weight[:, None] * season.columns(rows.times, rows.q)
        columns = np.tensordot(np.append(1, -dynamics.carried), columns[windows], 1)
        beyond = columns - basis @ (basis.T @ columns)
        values, vectors = np.linalg.eigh(beyond.T @ beyond)
        new = values > 1e-6 * (columns * columns).sum(axis=0).max()
        df, rest = int(new.sum()), dynamics.df - int(new.sum())
        if df and rest >= _FEWEST_DF:
            gain = ((dynamics.innovations @ beyond @ vectors[:, new]) ** 2 / values[new]).sum()
            left = max(dynamics.innovations @ dynamics.innovations - gain, 1e-300)
            if (p_value := f_upper(gain / df / (left / rest), df, rest)) < least:
                best, least = season, p_value
    return best


def dynamics_of(model: FittedModel, data: Dataset) -> Dynamics | None:
    """None where the rows have no order, or are too few."""
    if data.order is None or data.frequency or model.is_exact:
        return None
    fit = model.solution
    rows = TimedRows.of(Residuals(fit, fit.system.sample_rows(data)), data.sample_positions)
    if data.has_repeated_times:
        rows = replace(rows, times=rows.block[data.order.time], panels=np.arange(len(rows.times)))
    order = _highest_order(rows)
    if rows.windows(order).shape[1] - fit.rank - order - 1 < _FEWEST_DF or not np.ptp(rows.times):
        return None
    trend = Trend(
        "trend", float(rows.times.mean()), float(np.ptp(rows.times)) * len(rows.times) ** 0.5
    )
    table = rows.table([trend])
    beyond = table[:, -2] - rows.q @ np.linalg.lstsq(rows.q, table[:, -2], rcond=None)[0]
    whole = Autoregression.of(table, rows.windows(order))
    options: dict[tuple[Pattern, ...], Autoregression] = {
        (): whole.using(range(fit.rank)).best_order()
    }
    if np.linalg.norm(beyond) > 1e-2 * np.linalg.norm(
        table[:, -2]
    ):  # the model has none of its own
        options[(trend,)] = whole.best_order()
    patterns = min(options, key=lambda own: options[own].criterion)
    dynamics = Dynamics.fit(model, rows, patterns, options[patterns].carried)
    cycles = (
        []
        if data.has_repeated_times
        else seasons(data, rows.times, rows.fitted + rows.residuals / rows.root_weight)
    )
    for _ in range(_MOST_SEASONS):
        if (season := _best_season(dynamics, cycles)) is None:
            break
        dynamics = dynamics.with_pattern(season)
    return dynamics
