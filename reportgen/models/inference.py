"""Intervals and tests for linear functions of a fit's effects."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array, row_squares
from reportgen.models.covariance import Covariance
from reportgen.models.distributions import f_upper, t_critical, t_two_sided
from reportgen.models.least_squares import Fit


class Estimates(NamedTuple):
    value: Array
    std_error: Array
    statistic: Array
    p_value: Array
    low: Array
    high: Array


class JointTest(NamedTuple):
    df: int
    sum_sq: float
    statistic: float
    p_value: float


@dataclass(frozen=True)
class Inference:
    fit: Fit
    covariance: Covariance
    confidence: float

    @cached_property
    def critical(self) -> float:
        return t_critical(self.confidence, self.covariance.df)

    def variances(self, rows: Array) -> Array:
        """Of `rows @ effects`. An exact fit has none: its residuals are only rounding."""
        if self.fit.is_exact:
            return np.full(len(rows), np.nan)
        classical = self.fit.sigma**2 * row_squares(rows)
        if self.covariance.kind == "classical":
            return classical
        robust = np.einsum("ij,ij->i", rows @ self.covariance.matrix, rows)
        blind = row_squares(rows @ self.covariance.unknown.T) > 1e-16 * row_squares(rows)
        # A variance that the sandwich puts at zero is one that it can't see, such as a cluster's
        # own.
        return np.where(blind | (robust < 1e-14 * classical), np.nan, robust)

    def estimates(self, rows: Array, values: Array | None = None) -> Estimates:
        value = rows @ self.fit.effects if values is None else values
        error = np.sqrt(self.variances(rows))
        statistic, margin = value / error, self.critical * error
        p_value = t_two_sided(statistic, self.covariance.df)
        return Estimates(value, error, statistic, p_value, value - margin, value + margin)

    def test(self, rows: Array, given: int = 0) -> JointTest:
        """F test that `rows @ effects` is zero, supposing that it is for the first `given` rows."""
        directions = np.linalg.qr(rows.T)[0] if len(rows) > 1 else rows.T / np.linalg.norm(rows)
        return self.test_directions(directions, given)

    def test_directions(self, directions: Array, given: int = 0) -> JointTest:
        """The same, for orthonormal columns."""
        along = self.fit.effects @ directions
        df, sum_sq = len(along) - given, float(along[given:] @ along[given:])
        if self.fit.is_exact or not df:
            statistic = np.nan
        elif self.covariance.kind == "classical":
            statistic = sum_sq / df / self.fit.sigma**2
        else:
            statistic = self._wald(directions, along, given) / df
        return JointTest(df, sum_sq, statistic, f_upper(statistic, df, self.covariance.df))

    def _wald(self, directions: Array, along: Array, given: int) -> float:
        spread = directions.T @ self.covariance.matrix @ directions
        blind = (row_squares(self.covariance.unknown @ directions) > 1 - 1e-8).any()
        least, greatest = np.linalg.eigvalsh(spread)[[0, -1]]
        if blind or least < 1e-13 * max(greatest, self.fit.sigma**2):
            return np.nan
        whitened = np.linalg.solve(np.linalg.cholesky(spread), along)[given:]
        return float(whitened @ whitened)


def complement(columns: Array) -> Array:
    """Orthonormal columns for everything that `columns` don't span."""
    return np.linalg.qr(columns, mode="complete")[0][:, columns.shape[1] :]
