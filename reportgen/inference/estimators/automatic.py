"""The model's own errors while nothing casts doubt on them, and otherwise ones that hold."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from reportgen.arrays import Array
from reportgen.inference import doubts
from reportgen.inference.covariance import Covariance, EffectiveDf, Estimator
from reportgen.inference.estimators.classical import CLASSICAL
from reportgen.inference.estimators.clustered import Clustered
from reportgen.inference.estimators.heteroscedastic import HC3
from reportgen.inference.estimators.newey_west import HAC
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.checks import Finding
from reportgen.rows.dataset import Dataset
from reportgen.rows.group_totals import GroupTotals
from reportgen.rows.summaries import Each

if TYPE_CHECKING:
    from reportgen.inference.family import Family

FEWEST_CLUSTERS = 8
_MOST_EXAMINED = 100  # coefficients, evenly spaced
_ROBUST = replace(HC3, fills_solo=True)


@dataclass(frozen=True)
class Chosen(Estimator):
    """An estimator that was picked for one fit, and why. Where a few rows or clusters carry a
    coefficient, it gets as few degrees of freedom (after Bell and McCaffrey 2002)."""

    inner: Estimator = CLASSICAL
    reason: str = "sound"
    by: str | None = None  # the column whose values' rows count as one

    @classmethod
    def of(cls, inner: Estimator, reason: str, data: Dataset) -> "Chosen":
        by = inner.columns[0] if isinstance(inner, Clustered) else None
        return cls(inner.name, inner.for_rows(data), reason, by)

    @property
    def lead(self) -> int:
        return self.inner.lead

    def sums(self, residuals: Residuals) -> Each:
        if self.inner == CLASSICAL:
            return Each([0, 0])
        tested = residuals.tested
        weights = residuals.squared_pulls()[tested]
        shares: Any = np.einsum("ij,ij->j", weights, weights)
        if self.by:
            shares = GroupTotals((residuals.rows.block[self.by][tested],), (weights,)).merged()
        return Each([self.inner.sums(residuals), shares])

    def covariance(self, fit: Solution, dispersion: float, sums: Each) -> Covariance:
        meat, shares = sums.items
        found = self.inner.covariance(fit, dispersion, meat)
        errors = found.errors.model_copy(update={"reason": self.reason})
        if self.inner == CLASSICAL:
            return replace(found, errors=errors)
        squares = (shares.merged().totals[0] ** 2).sum(axis=0) if self.by else shares
        sizes = (fit.to_estimates**2).sum(axis=1)
        own = np.clip(sizes**2 / np.maximum(squares, 1e-300), 1, found.df)
        pooled = None
        if self.inner == _ROBUST and fit.design.formula.has_link and fit.df > 0:
            pooled = max(dispersion, fit.residual_squares / fit.df), float(fit.df)
        effective = EffectiveDf(own, fit.from_estimates * np.sqrt(sizes), pooled)
        return replace(found, errors=errors, effective=effective)

    def allows_for(self, check: str, finding: Finding, data: Dataset) -> bool:
        return self.inner.allows_for(check, finding, data)

    def to_r(self) -> str:
        return self.inner.to_r()


def as_chosen(name: str) -> Estimator:
    return {own.name: own for own in (CLASSICAL, _ROBUST, HAC, Clustered())}[name]


def spread_doubt(residuals: Residuals, family: "Family") -> str | None:
    fit, tested = residuals.fit, residuals.tested
    slopes = np.flatnonzero(fit.terms >= 0)
    examined = fit.to_estimates[slopes[:: 1 + len(slopes) // _MOST_EXAMINED]]
    pulls: Array = residuals.rows.times_matrix(fit.basis @ examined.T)[tested]
    unit = residuals.weighted[tested] / np.sqrt(residuals.room[tested])
    if not family.has_additive_errors:
        if family.doubts_dispersion(fit):
            return "spread"
        return (
            "spread"
            if doubts.is_overdispersed(unit / family.dispersion(fit) ** 0.5, pulls)
            else None
        )
    if doubts.is_uneven(unit, pulls, residuals.fitted[tested]):
        return "spread"
    return "shape" if doubts.is_misshapen(unit) else None


def _dependence(residuals: Residuals, data: Dataset) -> tuple[Estimator, str] | None:
    if data.order is None:
        return None
    block, errors, time = residuals.rows.block, residuals.weighted, data.order.time
    by_series = by_time = is_serial = False
    if not data.has_repeated_times:
        is_serial = doubts.is_serial(errors, residuals.q, data.sample_runs)
    if data.panel and data.distinct(data.panel) >= FEWEST_CLUSTERS:
        by_series = is_serial or doubts.shared_share(errors, block[data.panel]) > 0
    if (data.panel or data.has_repeated_times) and data.distinct(
        data.order.column
    ) >= FEWEST_CLUSTERS:
        by_time = doubts.shared_share(errors, block[time]) > 0
    columns = [data.panel or ""] * by_series + [data.order.column] * by_time
    if is_serial and not by_series:
        return HAC, "serial"
    reason = "series_and_times" if len(columns) > 1 else "series" if by_series else "times"
    return (Clustered(columns=tuple(columns)), reason) if columns else None


class Automatic(Estimator):
    def for_fit(self, fit: Solution, family: "Family", data: Dataset) -> Estimator:
        if not fit.is_exact:
            residuals = Residuals.of_sample(fit, data)
            if found := _dependence(residuals, data):
                return Chosen.of(*found, data)
            if reason := spread_doubt(residuals, family):
                return Chosen.of(_ROBUST, reason, data)
        return Chosen.of(CLASSICAL, "sound", data)


AUTO = Automatic("auto")
ESTIMATORS = (AUTO,)
