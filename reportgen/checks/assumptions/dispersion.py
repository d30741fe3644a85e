"""Do the counts vary about their means as much as the family says?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.check import Check, CheckInput, ErrorsChange, FormulaChange, ResidualLimits
from reportgen.checks.count_mixtures import mixtures
from reportgen.checks.features import rank_shares
from reportgen.checks.other_families import for_counts
from reportgen.checks.residual_sample import serial_inflation
from reportgen.checks.sampled_fit import SampledFit, finding_of
from reportgen.checks.verdict import Detection, suggestive
from reportgen.families.generalised.working import working_of
from reportgen.inference.distributions import (
    chi2_upper,
    correlation_p_value,
    normal_upper,
    skewed_tails,
)
from reportgen.least_squares.residuals import Residuals
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Mark, Plot
from reportgen.rows.summaries import Sums

_FEWEST_DF = 8
_FEWEST_FOR_THIRDS = 45
_ROUGH_MEANS = 25  # extra zeros make the fitted means rough, which looks like a little spread
_ROWS_PER_POINT = 25


class DispersionLimits(ResidualLimits):
    max_ratio: float = Field(1.25, ge=1)
    """The ratio allowed between the counts' variance and the family's, either way."""


@dataclass(frozen=True)
class _Excess(Sums):
    """For Cameron and Trivedi's (1990) test, as in AER::dispersiontest()."""

    rows: int
    total: float
    squares: float

    def test(self) -> Test:
        mean = self.total / self.rows
        error = np.sqrt((self.squares / self.rows - mean**2) / (self.rows - 1))
        return Test(statistic=mean / error, p_value=normal_upper(mean / error))


class Dispersion(Check[DispersionLimits]):
    name, limits = "dispersion", DispersionLimits
    position, gravity = 60, 30

    def sums(self, residuals: Residuals) -> _Excess:
        design, own = residuals.fit.design, residuals.own
        count = design.scale.original(residuals.rows.block, design.learned)[own]
        mean = working_of(residuals.fit).distribution.mean(residuals.fitted[own])
        excess = ((count - mean) ** 2 - count) / mean
        return _Excess(len(excess), excess.sum(), excess @ excess)

    def judge(self, given: CheckInput, limits: DispersionLimits) -> Finding:
        fit = given.model.summary
        if given.sample.df < _FEWEST_DF:
            return Finding(status="not_assessed", reason="too_few_rows")
        pearson = (fit.dispersion or 0) * fit.df_residual
        p_value = chi2_upper(pearson, fit.df_residual)
        tests = {"pearson": Test(statistic=pearson, df=fit.df_residual, p_value=p_value)}
        if fit.theta is None and not given.data.weights:
            tests["cameron_trivedi"] = given.sums[self.name].test()
        detect = partial(_uneven if fit.theta else _overall, given=given, limits=limits)
        return finding_of(
            given, detect, limits.alpha, tests, lambda f: f.straightened(limits.alpha)
        )

    def spoils_intervals(self, finding: Finding) -> bool:
        """Poisson's are already as wide as the counts were found to be."""
        return finding.departures[0].kind not in ("over", "under")

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: DispersionLimits
    ) -> Iterator[FormulaChange | ErrorsChange]:
        return for_counts(given, findings[self.name].departures[0].kind == "over")

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if finding.status == "not_assessed":
            return []
        fit = SampledFit.of(given)
        groups = fit.groups(int(np.clip(len(fit) // _ROWS_PER_POINT, 3, 9)) | 1)
        sizes = np.bincount(groups)
        means = (np.bincount(groups, fit.mean)[sizes > 0] / sizes[sizes > 0]).tolist()
        ratios = _ratios(fit, groups).tolist()
        marks = [
            Mark(kind="stems", x=means, y=ratios),
            Mark(kind="points", x=means, y=ratios),
            Mark(kind="guide", x=[0, means[-1]], y=[1, 1]),
        ]
        x, y = (Dimension(title=f"figures.dispersion.{axis}") for axis in "xy")
        return [plotting.plot("dispersion", x, y, marks, rows="sampled")]


def _ratios(fit: SampledFit, groups: Array) -> Array:
    """Pearson's dispersion within each group that has rows."""
    room = np.bincount(groups, 1 - fit.sample.leverage)
    return np.asarray(np.bincount(groups, fit.pearson**2)[room > 0] / room[room > 0])


def _overall(fit: SampledFit, given: CheckInput, limits: DispersionLimits) -> Detection:
    """Dean's (1992) score tests, for a variance that grows as the mean and as its square."""
    count, mean = fit.weights * fit.outcome, fit.weights * fit.mean
    excess = (count - mean) ** 2 - count + fit.sample.leverage * mean
    # Errors that linger make their squares linger too.
    lingering = fit.sample.own_persistence if fit.sample.is_timed else 0.0
    excess /= serial_inflation(lingering, lingering) ** 0.5
    tails = [
        skewed_tails(own @ excess, 2 * own**2 @ mean**2, own**3 @ (8 * mean**3 + 4 * mean**2))
        for own in (np.ones(len(fit)), 1 / mean)
    ]
    ratio = float(_ratios(fit, np.zeros(len(fit), int))[0])
    if fit.sample is given.sample:
        ratio = given.model.summary.dispersion or 0
    evidence = min(4 * min(tail[int(ratio > 1)] for tail in tails), 1.0)
    is_large, follows = not 1 / limits.max_ratio < ratio < limits.max_ratio, None
    has_counts = working_of(given.model.solution).has_exact_tails
    if is_large and evidence < suggestive(limits.alpha) and has_counts:
        if ratio < 1:
            follows = "zeros" if lacks_all_zeros(fit, limits.alpha) else None
        elif not fit.outcome.all():
            found = mixtures(fit.outcome, fit.mean)
            is_explained = (
                found.zeros_explain_more and found.p_of_spread > limits.alpha / _ROUGH_MEANS
            )
            follows = "zeros" if is_explained else None
    return Detection(
        evidence=evidence,
        size=ratio,
        limit=limits.max_ratio if ratio > 1 else 1 / limits.max_ratio,
        is_large=is_large,
        departures=[Departure(kind="over" if ratio > 1 else "under")],
        measures={"ratio": ratio},
        follows=follows,
    )


def lacks_all_zeros(fit: SampledFit, alpha: float) -> bool:
    """As when a row is recorded only once something has happened."""
    return bool(fit.outcome.all() and np.exp(-fit.mean).sum() > -np.log(alpha))


def _uneven(fit: SampledFit, given: CheckInput, limits: DispersionLimits) -> Detection:
    """Theta makes the spread right on the whole, so what is left to go wrong is how it grows."""
    thirds, evidence = _ratios(fit, fit.groups(3)), 1.0
    ratio, limit = thirds[-1] / thirds[0], limits.max_ratio**2
    if len(fit) >= _FEWEST_FOR_THIRDS and len(thirds) > 1:
        scores = fit.pearson
        if working_of(given.model.solution).has_exact_tails:
            scores = fit.scores(given.data.sample.rows[fit.sample.rows])
        sizes = rank_shares(np.abs(scores) / np.sqrt(1 - fit.sample.leverage))
        correlation = np.corrcoef(sizes, rank_shares(fit.linear))[0, 1]
        evidence = float(correlation_p_value(correlation, fit.sample.df))
    return Detection(
        evidence=evidence,
        size=ratio,
        limit=limit if ratio > 1 else 1 / limit,
        is_large=not 1 / limit < ratio < limit,
        departures=[Departure(kind="grows" if ratio > 1 else "shrinks")],
        measures={"ratio": given.model.summary.dispersion or 0},
    )


CHECK = Dispersion()
