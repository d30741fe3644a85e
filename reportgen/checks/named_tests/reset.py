"""Ramsey's (1969) RESET, with the square and cube of the fitted values."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.distributions import f_upper
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Test
from reportgen.rows.summaries import Sums


@dataclass(frozen=True)
class ResetSums(Sums):
    along_model: Array
    gram: Array
    along_residual: Array

    @classmethod
    def of(cls, residuals: Residuals) -> "ResetSums":
        fit, own = residuals.fit, residuals.own
        # With a constant in the model, centring leaves the span of the powers as it is.
        centre = fit.factor.centre[fit.response] * (fit.constant is not None)
        size = np.linalg.norm(fit.effects) / np.sqrt(fit.factor.weight) or 1.0
        fitted = (residuals.fitted[own] - centre) / size
        squares = fitted * fitted * residuals.rows.root_weight[own]
        powers = np.array([squares, squares * fitted])
        return cls(powers @ residuals.q[own], powers @ powers.T, powers @ residuals.scaled[own])

    def test(self, fit: Solution) -> Test:
        if fit.system.absorbed:
            return Test(reason="absorbed")
        scale = np.sqrt(np.maximum(np.diag(self.gram), 1e-300))
        beyond = (self.gram - self.along_model @ self.along_model.T) / np.outer(scale, scale)
        values, vectors = np.linalg.eigh(beyond)
        keep = values > 1e-12
        df = int(keep.sum())
        if not 0 < df < fit.df:
            return Test(reason="too_few_rows" if df else "too_few_values")
        explained = (((self.along_residual / scale) @ vectors)[keep] ** 2 / values[keep]).sum()
        statistic = explained / df / (max(fit.df - explained, 0) / (fit.df - df))
        p_value = f_upper(statistic, df, fit.df - df)
        return Test(statistic=statistic, df=df, df_residual=fit.df - df, p_value=p_value)
