"""Are the errors normal?"""

from collections.abc import Iterator, Mapping

import numpy as np
from pydantic import Field

from reportgen.arrays import Array
from reportgen.checks import plotting
from reportgen.checks.check import CheckInput, FormulaChange, ResidualCheck, ResidualLimits
from reportgen.checks.named_tests.shapiro_wilk import MOST_ROWS, shapiro_wilk
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.rewriting import other_responses
from reportgen.checks.verdict import Detection
from reportgen.inference.distributions import chi2_upper
from reportgen.least_squares.residuals import ResidualMoments
from reportgen.results.charts import Charts
from reportgen.results.checks import Departure, Finding, Test
from reportgen.results.plots import Dimension, Mark, Plot

_FEWEST_ROWS = 4
_NO_SPREAD = 1e-9
# Short tails only widen the margin of safety, until they become two separate clumps.
_CLUMPS = 1.25  # times the limit; uniform errors have an excess kurtosis of -1.2
_OUTLIER_SHARE = 200  # at most one row in this many (and two rows) counts as "a few outliers"
_FAR_APART = 4.5  # standard deviations of the other residuals
_WELL_WITHIN = 0.6  # of the limits
_LOPSIDED = 0.2  # of the range from the 5th to the 95th percentile


class NormalityLimits(ResidualLimits):
    max_skewness: float = Field(0.8, ge=0)
    """The skewness allowed, either way."""
    max_kurtosis: float = Field(1.0, ge=0)
    """The excess kurtosis allowed."""


class Normality(ResidualCheck[NormalityLimits]):
    name, limits, test_names = "normality", NormalityLimits, ("shapiro_wilk", "jarque_bera")
    position, turn, gravity = 30, 40, 10
    outliers_belong_here = True

    def named_tests(self, given: CheckInput) -> dict[str, Test]:
        moments, residuals = given.model.moments, given.sample.residuals
        if moments.rows > MOST_ROWS:
            shapiro = Test(reason="too_many_rows")
        elif moments.rows < 3 or np.ptp(residuals) < _NO_SPREAD:
            shapiro = Test(reason="too_few_rows")
        else:
            statistic, p_value = shapiro_wilk(residuals)
            shapiro = Test(statistic=statistic, p_value=p_value)
        return {"shapiro_wilk": shapiro, "jarque_bera": _jarque_bera(moments)}

    def detect(self, sample: ResidualSample, limits: NormalityLimits) -> Detection | None:
        if len(sample) < _FEWEST_ROWS or np.ptp(sample.residuals) < _NO_SPREAD:
            return None
        moments = sample.moments
        if moments.rows <= MOST_ROWS:
            evidence = shapiro_wilk(sample.residuals)[1]
        else:
            evidence = _jarque_bera(moments).p_value or 0.0
        (skewness, kurtosis), (lean, tails) = moments.shape, _excesses(moments, limits)
        # Skew brings kurtosis with it, and heavy tails bring chance skew; percentiles tell
        # which came first.
        if lean >= tails or (lean >= 1 and _is_lopsided(sample.residuals)):
            kind = "right_skew" if skewness > 0 else "left_skew"
            size, limit = skewness, limits.max_skewness
        elif kurtosis > 0:
            kind, size, limit = "heavy_tails", kurtosis, limits.max_kurtosis
        else:
            kind, size, limit = "short_tails", kurtosis, -_CLUMPS * limits.max_kurtosis
        if max(lean, tails) >= 1 and kurtosis > 0 and _only_outliers(sample.residuals, limits):
            kind = "outliers"
        return Detection(
            evidence=evidence,
            size=size,
            limit=limit,
            is_large=max(lean, tails) >= 1,
            departures=[Departure(kind=kind)],
            measures={"skewness": skewness, "excess_kurtosis": kurtosis},
        )

    def remedies(
        self, given: CheckInput, findings: Mapping[str, Finding], limits: NormalityLimits
    ) -> Iterator[FormulaChange]:
        return other_responses(given, findings)

    def plots(self, given: CheckInput, finding: Finding, charts: Charts) -> list[Plot]:
        if (found := charts.diagnostics) is None:
            return []
        bars, curve = found.histogram, found.quantiles
        histogram = [
            Mark(kind="bars", x=bars.edges, y=list(bars.counts)),
            Mark(kind="line", x=bars.normal.x, y=bars.normal.y),
        ]
        quantiles = [
            Mark(kind="band", x=curve.x, y=curve.low, upper=curve.high),
            Mark(kind="guide", x=curve.x, y=curve.x),
            Mark(kind="points", x=curve.x, y=curve.y, labels=found.quantile_labels),
        ]
        rows = Dimension(title="figures.histogram.y", is_whole=True)
        normal, residual = Dimension(title="figures.quantiles.x"), plotting.STANDARDISED_AXIS
        return [
            plotting.plot("histogram", residual, rows, histogram, rows="sampled"),
            plotting.plot("quantiles", normal, residual, quantiles, rows="sampled"),
        ]


def _jarque_bera(moments: ResidualMoments) -> Test:
    skewness, kurtosis = moments.shape
    statistic = moments.rows * (skewness**2 / 6 + kurtosis**2 / 24)
    return Test(statistic=statistic, df=2, p_value=chi2_upper(statistic, 2))


def _excesses(moments: ResidualMoments, limits: NormalityLimits) -> tuple[float, float]:
    """Skewness and kurtosis, each as a multiple of its limit."""
    skewness, kurtosis = moments.shape
    tails = kurtosis if kurtosis > 0 else -kurtosis / _CLUMPS
    return abs(skewness) / max(limits.max_skewness, 1e-9), tails / max(limits.max_kurtosis, 1e-9)


def _is_lopsided(residuals: Array) -> bool:
    low, middle, high = np.quantile(residuals, [0.05, 0.5, 0.95])
    return bool(abs(high + low - 2 * middle) > _LOPSIDED * (high - low))


def _only_outliers(residuals: Array, limits: NormalityLimits) -> bool:
    """Whether the shape is within its limits once the few farthest residuals are set aside."""
    distances = np.abs(residuals - np.median(residuals))
    rest = residuals[np.argsort(distances)[: -max(len(residuals) // _OUTLIER_SHARE, 2)]]
    apart = distances.max() > _FAR_APART * rest.std()
    return bool(apart and max(_excesses(ResidualMoments.over(rest), limits)) < _WELL_WITHIN)


CHECK = Normality()
