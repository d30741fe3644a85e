"""White's errors and their small-sample forms, which allow for unequal spread."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.covariance import Estimator, Sandwich
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import Errors
from reportgen.rows.summaries import Sums

_TRACE = 1e-12  # a row that is alone in an absorbed level has no part in any coefficient


@dataclass(frozen=True)
class _Meat(Sums):
    products: Array
    unknown: tuple[Array, ...]


@dataclass(frozen=True)
class Heteroscedastic(Estimator):
    leverage_power: int = 0  # each squared residual is divided by (1 - leverage) to this power
    corrects_df: bool = False
    fills_solo: bool = False  # a row of leverage one counts with the model's own variance

    def sums(self, residuals: Residuals) -> _Meat:
        own, errors = residuals.own, residuals.weighted
        q, unknown = residuals.q[own], list[Array]()
        if self.leverage_power:
            errors = np.nan_to_num(errors / residuals.room ** (self.leverage_power / 2))
            unknown = [row for row in q[residuals.solo[own]] if row @ row > _TRACE]

        def scores(rows: Any) -> Any:
            return rows[own] * errors[own, None]

        return _Meat(residuals.gram(scores(residuals.q), scores), tuple(unknown))

    def covariance(self, fit: Solution, dispersion: float, sums: _Meat) -> Sandwich:
        matrix = sums.products * (fit.rows / fit.df if self.corrects_df else 1)
        if self.fills_solo:
            solo = np.reshape(sums.unknown, (-1, fit.rank))
            return Sandwich(
                Errors(kind=self.name),
                dispersion,
                fit.df_inference,
                matrix + dispersion * solo.T @ solo,
            )
        return Sandwich(Errors(kind=self.name), dispersion, fit.df_inference, matrix, sums.unknown)

    def to_r(self) -> str:
        if not self.leverage_power:
            correction = " * nobs(fit) / fit$df.residual" * self.corrects_df
            return f'sandwich::vcovHC(fit, type = "HC0"){correction}'
        # A row of leverage one would give 0/0, and counts for nothing.
        return (
            "sandwich::vcovHC(fit, omega = function(residuals, diaghat, df) "
            f"ifelse(solo, {'sigma(fit)^2' if self.fills_solo else 0}, "
            f"residuals^2 / (1 - diaghat)^{self.leverage_power}))"
        )


HC3 = Heteroscedastic("hc3", leverage_power=2)
ESTIMATORS = (
    Heteroscedastic("hc0"),
    Heteroscedastic("hc1", corrects_df=True),
    Heteroscedastic("hc2", leverage_power=1),
    HC3,
)
