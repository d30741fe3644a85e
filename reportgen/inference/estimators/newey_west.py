"""Newey and West's errors, which allow for unequal spread and a short memory in time."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reportgen.arrays import Array
from reportgen.errors import DataError
from reportgen.inference.covariance import Estimator, Sandwich
from reportgen.least_squares.residuals import Residuals, same_series
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Finding
from reportgen.results.models import Errors
from reportgen.rows.dataset import Dataset

_SHORT_MEMORY = 0.35  # an autocorrelation
_OF_NEIGHBOURS = ("persistent", "alternating")
_R_CODE = """if (is.null(report$panel) && !length(model$absorbed) && all(diff(d$step) == 1)) sandwich::NeweyWest(fit, lag = LAGS, prewhite = FALSE, adjust = TRUE) else {
  scores <- sandwich::estfun(fit)
  meat <- crossprod(scores)
  for (lag in seq_len(LAGS)) {
    later <- which(d$series[-seq_len(lag)] == head(d$series, -lag)) + lag
    near <- pmax(1 - (d$step[later] - d$step[later - lag]) / (LAGS + 1), 0)
    products <- crossprod(near * scores[later, , drop = FALSE], scores[later - lag, , drop = FALSE])
    meat <- meat + products + t(products)
  }
  sandwich::sandwich(fit, meat. = meat / fit$df.residual)
}"""  # noqa: E501


@dataclass(frozen=True)
class NeweyWest(Estimator):
    lags: int = 0
    needs_order = True

    def for_rows(self, data: Dataset) -> Self:
        if data.frequency:
            raise DataError.quoting_no_row(
                f"{data.name}: errors: hac needs one row per time, so it can't go with frequency "
                "weights. Use errors: hc3, or cluster by time."
            )
        if data.order and data.has_repeated_times:
            raise DataError.quoting_no_row(
                f"{data.name}: errors: hac needs one row per time, but {data.order.column} "
                "repeats. Name the column that tells the series apart in panel."
            )
        return replace(self, lags=int(4 * (data.rows / 100) ** (2 / 9)))

    @property
    def lead(self) -> int:
        return self.lags

    def sums(self, residuals: Residuals) -> Array:
        scores, own = residuals.q * residuals.weighted[:, None], residuals.own
        times = residuals.rows.times
        earlier = np.zeros_like(scores)  # for each row, Bartlett's sum of the scores before it
        for lag in range(1, min(self.lags, len(scores) - 1) + 1):
            linked = same_series(residuals.rows.series, lag, len(scores))[lag:]
            gaps = lag if times is None else np.abs(times[lag:] - times[:-lag])
            weights = np.maximum(1 - gaps / (self.lags + 1), 0) * linked
            earlier[lag:] += weights[:, None] * scores[:-lag]
        lagged = scores[own].T @ earlier[own]
        return np.asarray(scores[own].T @ scores[own] + lagged + lagged.T)

    def covariance(self, fit: Solution, dispersion: float, sums: Array) -> Sandwich:
        errors = Errors(kind=self.name, lag=self.lags)
        return Sandwich(errors, dispersion, fit.df_inference, fit.rows / fit.df * sums)

    def allows_for(self, check: str, finding: Finding, data: Dataset) -> bool:
        """A few lags can't take in a long memory or a season."""
        if check != "independence":
            return super().allows_for(check, finding, data)
        is_seasonal = any(departure.kind not in _OF_NEIGHBOURS for departure in finding.departures)
        return not is_seasonal and (finding.size or 0) <= _SHORT_MEMORY

    def to_r(self) -> str:
        return _R_CODE.replace("LAGS", "floor(4 * (nrow(d) / 100)^(2 / 9))")


HAC = NeweyWest("hac")
ESTIMATORS = (HAC,)
