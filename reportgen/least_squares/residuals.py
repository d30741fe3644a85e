"""Each row's residual and leverage."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array, product, row_squares
from reportgen.least_squares.solution import Solution
from reportgen.least_squares.system import WorkingRows
from reportgen.rows.dataset import Dataset
from reportgen.rows.summaries import Sums

_LEAST_ROOM = 1e-10  # below a leverage of one
_MOST_ROOM = 1e-3
_ROUNDING = 1e-14


class Residuals:
    """One fit's residuals on some rows, the first `lead` of which are only there for lags."""

    def __init__(self, fit: Solution, rows: WorkingRows) -> None:
        self.fit, self.rows = fit, rows
        self.own = slice(rows.block.lead, None)
        self.q: Array = rows.times_matrix(fit.basis)
        self.leverage = row_squares(self.q) + rows.absorbed_leverage
        self.weighted: Array = rows.matrix @ fit.to_residual
        # A row of leverage one is fitted by a coefficient of its own, and says nothing of the
        # errors.
        self.solo: Array = self.leverage > 1 - np.clip(
            _ROUNDING * fit.condition, _LEAST_ROOM, _MOST_ROOM
        )
        self.weighted[self.solo] = 0
        self.has_solo = bool(self.solo.any())

    @property
    def normalised(self) -> "Residuals":
        """As they would be normal if the model were right."""
        return self._as_scores or self

    @cached_property
    def _as_scores(self) -> "Residuals | None":
        if (scores := self.fit.system.problem.normal_scores(self)) is None:
            return None
        twin = copy(self)
        for name in ("standardised", "cooks_distance"):
            vars(twin).pop(name, None)
        scores[self.solo] = 0
        vars(twin).update(scaled=scores, weighted=scores * self.fit.sigma, _as_scores=None)
        return twin

    @classmethod
    def of_sample(cls, fit: Solution, data: Dataset) -> "Residuals":
        """The latest are kept, since the errors, the checks and the claims all start from them."""
        found: Residuals | None = fit.system.kept.get("residuals")
        if found is None or found.fit is not fit:
            found = fit.system.kept["residuals"] = cls(fit, fit.system.sample_rows(data))
        return found

    def gram(self, mixed: Array, mix: Callable[[Any], Any]) -> Array:
        """The cross products of `mixed`, which is `mix(q)`: rows of Q, scaled or combined."""
        if self.rows.sparse is None or len(mixed) < self.fit.rank:
            return np.asarray(mixed.T @ mixed)
        along = mix(self.rows.sparse[0]).T @ mixed
        gram = product(along.T, self.rows.for_sparse(self.fit.basis))
        return np.asarray((gram + gram.T) / 2)

    def squared_pulls(self) -> Array:
        """The square of each row's weight in each coefficient."""
        pulls = self.rows.times_matrix(self.fit.to_pulls)
        pulls *= pulls
        return pulls

    @cached_property
    def scaled(self) -> Array:
        return np.asarray(self.weighted / (self.fit.sigma or 1))

    @cached_property
    def raw(self) -> Array:
        return np.asarray(self.weighted / self.rows.root_weight)

    @cached_property
    def response(self) -> Array:
        """On the scale that is fitted, with any offset."""
        design, target = self.fit.design, self.rows.responses[self.fit.response]
        return target + design.offset(self.rows.block) if design.formula.offsets else target

    @cached_property
    def fitted(self) -> Array:
        return np.asarray(self.response - self.raw)

    @cached_property
    def room(self) -> Array:
        """1 - leverage, undefined for a row of leverage one."""
        return np.where(self.solo, np.nan, 1 - self.leverage)

    @cached_property
    def standardised(self) -> Array:
        return np.asarray(self.scaled / np.sqrt(self.room))

    @cached_property
    def cooks_distance(self) -> Array:
        return np.asarray(self.standardised**2 * self.leverage / (self.room * self.fit.parameters))

    @cached_property
    def tested(self) -> Any:
        """An index of the block's own rows that residual tests use."""
        if not self.has_solo:
            return self.own
        return self.rows.block.lead + np.flatnonzero(~self.solo[self.own])


@dataclass(frozen=True)
class ResidualMoments(Sums):
    sums: Array  # of the residuals' powers 0 to 4

    @classmethod
    def over(cls, values: Array) -> "ResidualMoments":
        squares = values * values
        powers = [len(values), values.sum(), squares.sum(), squares @ values, squares @ squares]
        return cls(np.array(powers))

    @property
    def rows(self) -> float:
        return float(self.sums[0])

    @property
    def shape(self) -> tuple[float, float]:
        """Skewness and excess kurtosis."""
        _, mean, second, third, fourth = self.sums / self.sums[0]
        variance = second - mean**2
        skewness = (third - 3 * mean * second + 2 * mean**3) / variance**1.5
        kurtosis = (fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4) / variance**2
        return skewness, kurtosis - 3


def same_series(series: Array | None, lag: int, rows: int) -> Array:
    """For each row, whether there is a row `lag` before it in its series."""
    linked = np.arange(rows) >= lag
    if series is not None and rows > lag:
        linked[lag:] = series[lag:] == series[:-lag]
    return linked
