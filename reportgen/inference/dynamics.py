"""The sturdier fit for rows in time order: the same terms, with errors that may linger or
wander, and any trend, season or step that the rows call for.

It is made on the sampled rows and in the model's own coordinates, so its coefficients mean what
the model's do, and everything that works from a fitted model works from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.inference import doubts
from reportgen.inference.autoregression import Autoregression
from reportgen.inference.distributions import f_upper, t_critical
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.other_effects import with_effects
from reportgen.inference.time_patterns import Pattern
from reportgen.inference.timed_rows import TimedRows
from reportgen.rows.group_totals import GroupTotals

_ROWS_PER_ORDER = 20
_HIGHEST_ORDER = 4
_WIDEST_FOR_ORDERS = 100  # columns; a wider model gets the first order only
_SMOOTH_PREDICTORS = 0.5  # what the model's own columns add to the bias of persistence
_CHOICE_COST = 4  # rows: what choosing the order and the patterns adds to a variance
_WANDERS = 0.8  # the share of an error that is carried on
_FEWEST_TIMES = 15  # to cluster by


@dataclass(frozen=True)
class Dynamics:
    base: FittedModel
    rows: TimedRows
    patterns: tuple[Pattern, ...]
    regression: Autoregression
    anchor: Array  # a further row of the whitened table

    @classmethod
    def fit(
        cls, base: FittedModel, rows: TimedRows, patterns: Sequence[Pattern], carried: Array
    ) -> "Dynamics":
        table = rows.table(patterns)
        whole = Autoregression.of(table, rows.windows(len(carried)))
        smooth = _SMOOTH_PREDICTORS + sum(pattern.kind != "season" for pattern in patterns)
        found = whole.carrying(carried).settled().debiased(smooth)
        if (kept := float(found.carried.sum())) <= _WANDERS:
            return cls(base, rows, tuple(patterns), found, np.zeros(table.shape[1]))
        # Changes alone can't tell a trend from a level that is far off. But errors that wander
        # still stay within their long-run spread, which is worth one more row.
        anchor = table.mean(axis=0) * np.sqrt(1 - kept**2)
        return cls(base, rows, tuple(patterns), found.with_row(anchor), anchor)

    @property
    def carried(self) -> Array:
        return self.regression.carried

    @property
    def df(self) -> int:
        if self.rows.basis is not None:
            return self.regression.df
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
        columns, anchor = self.whitened[:, :-1], self.anchor[:-1]
        products = columns.T @ columns + np.outer(anchor, anchor)
        return np.asarray(columns @ np.linalg.pinv(products, 1e-13, hermitian=True))

    @cached_property
    def room(self) -> Array:
        return np.asarray(
            np.maximum(1 - np.einsum("ij,ij->i", self._pulls, self.whitened[:, :-1]), 1e-8)
        )

    @cached_property
    def shared(self) -> float:
        """The share of what is new that all series have in common."""
        return doubts.shared_share(self.innovations, self.rows.times[self.places])

    @property
    def crowding(self) -> float:
        """How many times over a time's rows overstate the evidence about that time."""
        per_time = len(self.places) / len(np.unique(self.rows.times[self.places]))
        return 1 + (per_time - 1) * self.shared

    @property
    def wanders(self) -> bool:
        return bool(self.carried.sum() > _WANDERS)

    @cached_property
    def is_uneven(self) -> bool:
        fit, unit = self.base.solution, self.innovations / np.sqrt(self.room)
        pulls, rows = self._pulls[:, : self.rows.q.shape[1]], self.rows
        pulls = pulls if rows.basis is not None else pulls @ fit.to_estimates[fit.terms >= 0].T
        drivers = (rows.fitted[self.places], rows.times[self.places])
        return any(doubts.is_uneven(unit, pulls, own) for own in drivers) or doubts.is_misshapen(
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
        base, basis, width = self.base, self.rows.basis, self.rows.q.shape[1]
        mapping = np.eye(width, len(self.covariance))
        if further is not None:
            mapping[:, width : width + further.shape[1]] = further
        rest: Array | float = 0.0
        if basis is not None:
            mapping = basis @ mapping
            rest = base.covariance.dispersion * (np.eye(len(basis)) - basis @ basis.T)
        shift = mapping[:, : len(self.regression.coefficients)] @ self.regression.coefficients
        return with_effects(base, shift, mapping @ self.covariance @ mapping.T + rest, self.df)

    def p_value(self, pattern: Pattern) -> float:
        widths = [p.columns(self.rows.times[:1], self.rows.q[:1]).shape[1] for p in self.patterns]
        place = self.patterns.index(pattern)
        start = self.rows.q.shape[1] + sum(widths[:place])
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
        order = highest_order(self.rows)
        whole = Autoregression.of(self.rows.table(patterns), self.rows.windows(order))
        return Dynamics.fit(self.base, self.rows, patterns, whole.best_order().carried)


def highest_order(rows: TimedRows) -> int:
    length = len(rows.times) // len(np.unique(rows.panels))
    order = min(max(len(rows.times) // _ROWS_PER_ORDER, 1), _HIGHEST_ORDER, length // 3)
    return min(order, 1) if rows.q.shape[1] > _WIDEST_FOR_ORDERS else order
