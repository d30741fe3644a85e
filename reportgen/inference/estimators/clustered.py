"""Errors that allow for any dependence among the rows of one cluster."""

from dataclasses import dataclass, replace
from typing import Self

from reportgen.errors import DataError
from reportgen.inference.covariance import Estimator, Sandwich
from reportgen.least_squares.group_totals import GroupTotals
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import Errors
from reportgen.rows.dataset import Dataset


@dataclass(frozen=True)
class Clustered(Estimator):
    name: str = "cluster"
    column: str = ""
    takes_column = True

    def for_rows(self, data: Dataset) -> Self:
        column = self.column or data.cluster or ""
        if data.is_constant(column):
            raise DataError.quoting_no_row(
                f"{data.name}: {column} has one value, and clustering needs several."
            )
        return replace(self, column=column)

    def sums(self, residuals: Residuals) -> GroupTotals:
        own = residuals.own
        scores = residuals.q[own] * residuals.weighted[own, None]
        return GroupTotals((residuals.rows.block[self.column][own],), (scores,)).merged()

    def covariance(self, fit: Solution, dispersion: float, sums: GroupTotals) -> Sandwich:
        totals = sums.merged().totals[0]
        count = len(totals)
        factor = count / max(count - 1, 1) * (fit.rows - 1) / fit.df
        errors = Errors(kind=self.name, cluster=self.column, clusters=count)
        return Sandwich(errors, dispersion, count - 1, factor * totals.T @ totals)

    def allows_for(self, data: Dataset) -> set[str]:
        holds_each_series = data.order is None or self.column == data.panel
        return {"homoscedasticity", "independence"} if holds_each_series else {"homoscedasticity"}

    def to_r(self) -> str:
        return 'sandwich::vcovCL(fit, cluster = as.character(d[[report$cluster]]), type = "HC1")'

    @property
    def as_config(self) -> object:
        return {self.name: self.column}


ESTIMATORS = (Clustered(),)
