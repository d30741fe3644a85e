"""Koenker's (1981) Breusch-Pagan test: n R² of the squared residuals on the predictors."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.distributions import chi2_upper
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Test
from reportgen.rows.summaries import Sums


@dataclass(frozen=True)
class KoenkerSums(Sums):
    rows: int
    squares: float
    fourths: float
    totals: Array
    along: Array
    gram: Array | float  # without weights, only its difference from the identity
    weighted: bool

    @classmethod
    def of(cls, residuals: Residuals) -> "KoenkerSums":
        tested, rows = residuals.tested, residuals.rows
        squares, columns = residuals.scaled[tested] ** 2, residuals.q[tested]
        gram: Array | float = 0.0
        if rows.is_weighted:
            columns = columns / rows.root_weight[tested, None]
            gram = columns.T @ columns
        elif residuals.has_solo:
            solo = residuals.q[residuals.own][residuals.solo[residuals.own]]
            gram = -solo.T @ solo
        totals, along = np.array([np.ones(len(squares)), squares]) @ columns
        return cls(
            len(squares), squares.sum(), squares @ squares, totals, along, gram, rows.is_weighted
        )

    def test(self, fit: Solution) -> Test:
        if fit.system.absorbed:
            return Test(reason="absorbed")
        df = fit.rank - (fit.rows - self.rows) - (fit.constant is not None)
        variation = self.fourths - self.squares**2 / self.rows
        if df < 1 or variation < 1e-12 * self.fourths:
            return Test(reason="too_few_values")
        along = self.along - self.totals * self.squares / self.rows
        explained = along @ along  # the columns are orthonormal, unless they must be changed
        if self.weighted or fit.constant is None:
            gram = self.gram if self.weighted else np.eye(fit.rank) + self.gram
            values, vectors = np.linalg.eigh(gram - np.outer(self.totals, self.totals) / self.rows)
            explained = ((along @ vectors[:, -df:]) ** 2 / values[-df:]).sum()
        statistic = self.rows * explained / variation
        return Test(
            statistic=statistic, df=df, p_value=chi2_upper(statistic, df), variant="koenker"
        )
