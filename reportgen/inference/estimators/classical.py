"""The model's own errors, as in R's summary()."""

from typing import Any

from reportgen.inference.covariance import Covariance, Estimator
from reportgen.least_squares.solution import Solution
from reportgen.results.models import Errors


class Classical(Estimator):
    is_robust = False

    def covariance(self, fit: Solution, dispersion: float, sums: Any) -> Covariance:
        return Covariance(Errors(kind=self.name), dispersion, fit.df_inference)

    def to_r(self) -> str:
        return "vcov(fit, complete = FALSE)"


CLASSICAL = Classical("classical")
ESTIMATORS = (CLASSICAL,)
