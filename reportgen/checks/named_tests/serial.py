"""The Durbin-Watson and Breusch-Godfrey tests."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.named_tests.durbin_watson import exact_p_value
from reportgen.checks.residual_sample import ResidualSample
from reportgen.inference.distributions import chi2_upper, normal_upper
from reportgen.least_squares.residuals import Residuals, same_series
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Test
from reportgen.rows.summaries import Sums

LEAD = 2  # the earlier rows that a block's sums need
EXACT_BELOW_ROWS = 100  # as in lmtest


@dataclass(frozen=True)
class SerialSums(Sums):
    rows: int
    pairs: int
    triples: int
    lag_products: Array  # at lags 0 and 1
    difference_squares: float
    lagged_squares: float
    lagged_along: Array
    step_gram: Array  # of the differences between neighbouring rows of Q
    step_products: float

    @classmethod
    def of(cls, residuals: Residuals) -> "SerialSums":
        keep = ~residuals.solo if residuals.has_solo else slice(None)
        errors, q, series = residuals.scaled[keep], residuals.q[keep], residuals.rows.series
        lead = int(np.count_nonzero(~residuals.solo[: residuals.rows.block.lead]))
        series = None if series is None else series[keep]
        rows = len(errors)
        products = np.zeros(2)
        for lag in range(min(2, rows)):
            first = max(lead, lag)
            later = (
                errors[first:]
                if series is None
                else errors[first:] * (series[first:] == series[first - lag : rows - lag])
            )
            products[lag] = later @ errors[first - lag : rows - lag]

        # From here on, place i is the step from row i to row i + 1.
        linked, own = same_series(series, 1, rows)[1:], max(lead - 1, 0)

        def stepped(kept: Any, first: int = 0) -> Any:
            steps = kept[first + 1 :] - kept[first:-1]
            return steps if series is None else steps * linked[first:, None]

        steps = stepped(q)
        lagged, differences = (errors[:-1] * linked)[own:], (np.diff(errors) * linked)[own:]
        second = max(own, 1)
        return cls(
            rows=rows - lead,
            pairs=int(linked[own:].sum()),
            triples=int((linked[second:] & linked[second - 1 : -1]).sum()),
            lag_products=products,
            difference_squares=differences @ differences,
            lagged_squares=lagged @ lagged,
            lagged_along=lagged @ q[1:][own:],
            step_gram=residuals.gram(steps[own:], lambda rows: stepped(rows[keep], own)),
            step_products=np.einsum("ij,ij->", steps[second:], steps[second - 1 : -1]),
        )

    def tests(self, fit: Solution, sample: ResidualSample) -> dict[str, Test]:
        if self.pairs < 2 or fit.df < 2:
            return dict.fromkeys(("durbin_watson", "breusch_godfrey"), Test(reason="too_few_rows"))
        if fit.system.absorbed:
            # Their distributions depend on the absorbed columns, which are never built.
            statistic = self.difference_squares / self.lag_products[0]
            return {
                "durbin_watson": Test(statistic=statistic),
                "breusch_godfrey": Test(reason="absorbed"),
            }
        return {
            "durbin_watson": self._durbin_watson(fit, sample),
            "breusch_godfrey": self._godfrey(),
        }

    def _durbin_watson(self, fit: Solution, sample: ResidualSample) -> Test:
        statistic = self.difference_squares / self.lag_products[0]
        if self.rows < EXACT_BELOW_ROWS:
            p_value = exact_p_value(statistic, sample.q, sample.linked)
            return Test(statistic=statistic, p_value=p_value, variant="exact")
        # Durbin and Watson's (1971) normal approximation, with the exact mean and variance.
        trace = np.trace(self.step_gram)
        first = 2 * self.pairs - trace
        second = 4 * self.pairs + 2 * self.triples - 4 * (trace - self.step_products)
        second += (self.step_gram**2).sum()
        mean = first / fit.df
        deviation = np.sqrt(2 * (second - first * mean) / (fit.df * (fit.df + 2)))
        p_value = 2 * normal_upper(abs(statistic - mean) / deviation)
        return Test(statistic=statistic, p_value=p_value, variant="normal")

    def _godfrey(self) -> Test:
        """n R² of the residuals on the predictors and their own first lag, which starts at zero."""
        beyond = self.lagged_squares - self.lagged_along @ self.lagged_along
        statistic = self.rows * self.lag_products[1] ** 2 / beyond / self.lag_products[0]
        return Test(statistic=statistic, df=1, p_value=chi2_upper(statistic, 1))
