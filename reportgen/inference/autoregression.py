"""Least squares with autoregressive errors: each error is a weighted sum of the ones before it,
plus something new."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Array, column_squares, triangle

_NEARLY_ONE = 0.999
_MOST_STEPS = 8
_SETTLED = 1e-3
_RIDGE = 1e-5  # of a column's size: keeps solvable a column that these rows don't identify
_NEAR_UNIT_ROOT = 20  # rows times the distance from one


def _ridged(table: Array, ridge: Array) -> Array:
    return triangle(np.vstack([table, ridge[:, None] * np.eye(len(ridge), len(ridge) + 1)]))


@dataclass(frozen=True)
class Autoregression:
    """`lags[k]` has the columns, and last the response, k periods before each row. Any rows with
    the same inner products will do in place of the real ones."""

    lags: Array
    rows: int
    carried: Array  # of the error from each earlier period

    @classmethod
    def of(cls, table: Array, windows: Array) -> "Autoregression":
        """`windows[k]` has the place in `table` of each row's k-th predecessor."""
        stacked = np.hstack([table[places] for places in windows])
        if len(stacked) > 2 * stacked.shape[1]:
            stacked = triangle(stacked)
        lags = stacked.reshape(len(stacked), len(windows), -1).transpose(1, 0, 2)
        return cls(lags, windows.shape[1], np.zeros(0))

    def using(self, columns: Sequence[int]) -> "Autoregression":
        return Autoregression(self.lags[:, :, [*columns, -1]], self.rows, self.carried)

    def with_row(self, whitened: Array) -> "Autoregression":
        """One that has no past, and doesn't count among the `rows`."""
        lags = np.pad(self.lags, [(0, 0), (0, 1), (0, 0)])
        lags[0, -1] = whitened
        return Autoregression(lags, self.rows, self.carried)

    def carrying(self, carried: Array) -> "Autoregression":
        """Never so much that the errors would explode."""
        if len(carried):
            carried = carried - np.eye(len(carried))[0] * max(carried.sum() - _NEARLY_ONE, 0)
            may_explode = np.abs(carried).sum() > 1
            if may_explode and (largest := np.abs(np.roots([1, *-carried])).max(initial=0)) > 1:
                carried = carried * (_NEARLY_ONE / largest) ** np.arange(1, len(carried) + 1)
        return Autoregression(self.lags, self.rows, carried)

    @cached_property
    def whitened(self) -> Array:
        earlier = self.lags[1 : len(self.carried) + 1].T @ self.carried
        return np.asarray(self.lags[0] - earlier.T)

    @cached_property
    def _ridge(self) -> Array:
        return np.asarray(_RIDGE * (np.sqrt(column_squares(self.lags[0, :, :-1])) + 1e-6))

    @cached_property
    def _factor(self) -> Array:
        return _ridged(self.whitened, self._ridge)

    @cached_property
    def coefficients(self) -> Array:
        return np.linalg.solve(self._factor[:-1, :-1], self._factor[:-1, -1])

    @property
    def squares(self) -> float:
        return max(float(self._factor[-1, -1] ** 2), 1e-300)

    @property
    def df(self) -> int:
        return self.rows - (int(self.lags.shape[2]) - 1) - len(self.carried)

    @property
    def criterion(self) -> float:
        """AIC, corrected for few rows."""
        if self.df < 2:
            return math.inf
        return self.rows * math.log(self.squares) + 2 * (self.rows - self.df) * self.rows / (
            self.df - 1
        )

    @cached_property
    def _joint_factor(self) -> Array:
        """With the earlier errors as further columns, which is one Gauss-Newton step."""
        order = len(self.carried)
        errors = self.lags[1 : order + 1] @ np.append(-self.coefficients, 1)
        table = np.column_stack([self.whitened[:, :-1], errors.T, self.whitened[:, -1]])
        return _ridged(table, np.append(self._ridge, [_RIDGE * self.squares**0.5] * order))

    @cached_property
    def bread(self) -> Array:
        """The covariance of the coefficients and then of `carried`, at unit variance."""
        inverse = np.linalg.inv(self._joint_factor[:-1, :-1])
        return inverse @ inverse.T

    def settled(self) -> "Autoregression":
        best, order = self, len(self.carried)
        for _ in range(_MOST_STEPS if order else 0):
            own = best._joint_factor[-1 - order : -1]
            step = np.linalg.solve(own[:, -1 - order : -1], own[:, -1])
            tried = (best.carrying(best.carried + share * step) for share in (1, 0.3))
            if (better := next((t for t in tried if t.squares < best.squares), None)) is None:
                break
            best = better
            if np.abs(step).max() < _SETTLED:
                break
        return best

    def best_order(self) -> "Autoregression":
        """By AIC. Errors that wander can pass for mild ones about a false fit, so the first order
        is sought from both ends."""
        fits = [self.carrying(np.zeros(0))]
        for order in range(1, len(self.lags)):
            starts = [np.append(fits[-1].carried, 0), *[np.array([0.98])] * (order == 1)]
            fits.append(min((self.carrying(s).settled() for s in starts), key=lambda f: f.squares))
        return min(fits, key=lambda fit: fit.criterion)

    def debiased(self, smooth_columns: float) -> "Autoregression":
        """Persistence is underestimated in a short series: more so for each smooth column that
        was fitted, and near a random walk (Kendall 1954; Marriott and Pope 1954)."""
        total = float(self.carried.sum())
        if total <= 0:
            return self
        bias = (1 + 3 * total + smooth_columns * (1 + total)) / self.rows
        bias *= 2 if (1 - total) * self.rows < _NEAR_UNIT_ROOT else 1
        return self.carrying(self.carried + np.eye(len(self.carried))[0] * bias)


def memory_weights(carried: Array, horizon: int) -> Array:
    """For each period ahead, from 0: what is expected to be left of each of the latest errors."""
    order = len(carried)
    weights = np.zeros((horizon + order, order))
    weights[:order] = np.eye(order)[::-1]
    for place in range(order, len(weights) if order else 0):
        weights[place] = carried[::-1] @ weights[place - order : place]
    return weights[order - 1 :] if order else np.zeros((horizon + 1, 0))
