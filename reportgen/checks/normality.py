"""Are the errors normal?"""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array, median, quantiles
from reportgen.checks.sample import Sample
from reportgen.checks.shapiro_wilk import MOST_ROWS, shapiro_wilk
from reportgen.checks.verdict import Probe
from reportgen.config.schema import Normality
from reportgen.models.distributions import chi2_upper
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals, Sums
from reportgen.results.checks import Departure, Test

# Short tails only widen the margin of safety, until they become two separate clumps.
_CLUMPS = 1.25  # times the limit; uniform errors have an excess kurtosis of -1.2
_OUTLIER_SHARE = 200  # at most one row in this many (and two rows) counts as "a few outliers"


@dataclass(frozen=True)
class PowerSums(Sums):
    sums: Array  # of the residuals' powers 0 to 4

    @classmethod
    def of(cls, residuals: Residuals) -> "PowerSums":
        return cls.over(residuals.scaled[residuals.tested])

    @classmethod
    def over(cls, values: Array) -> "PowerSums":
        squares = values * values
        return cls(
            np.array(
                [len(values), values.sum(), squares.sum(), squares @ values, squares @ squares]
            )
        )

    @property
    def moments(self) -> tuple[float, float, float]:
        """The number of rows, skewness and excess kurtosis."""
        _, mean, second, third, fourth = self.sums / self.sums[0]
        variance = second - mean**2
        skewness = (third - 3 * mean * second + 2 * mean**3) / variance**1.5
        kurtosis = (fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4) / variance**2
        return self.sums[0], skewness, kurtosis - 3

    def tests(self, fit: Fit, sample: Sample) -> dict[str, Test]:
        rows = self.sums[0]
        if rows > MOST_ROWS:
            shapiro = Test(reason="too_many_rows")
        elif rows < 3 or np.ptp(sample.residuals) < 1e-9:
            shapiro = Test(reason="too_few_rows")
        else:
            statistic, p_value = shapiro_wilk(sample.residuals)
            shapiro = Test(statistic=statistic, p_value=p_value)
        return {"shapiro_wilk": shapiro, "jarque_bera": _jarque_bera(*self.moments)}


def _jarque_bera(rows: float, skewness: float, kurtosis: float) -> Test:
    statistic = rows * (skewness**2 / 6 + kurtosis**2 / 24)
    return Test(statistic=statistic, df=2, p_value=chi2_upper(statistic, 2))


def _excesses(skewness: float, kurtosis: float, limits: Normality) -> tuple[float, float]:
    """Each measure as a multiple of its limit."""
    tails = kurtosis if kurtosis > 0 else -kurtosis / _CLUMPS
    return abs(skewness) / max(limits.max_skewness, 1e-9), tails / max(limits.max_kurtosis, 1e-9)


def _only_outliers(residuals: Array, limits: Normality) -> bool:
    """Whether the shape is within its limits once the few farthest residuals are set aside."""
    distances = np.abs(residuals - median(residuals))
    rest = np.argsort(distances)[: -max(len(residuals) // _OUTLIER_SHARE, 2)]
    apart = distances.max() > 4.5 * residuals[rest].std()
    return bool(
        apart and max(_excesses(*PowerSums.over(residuals[rest]).moments[1:], limits)) < 0.6
    )


def probe(sample: Sample, limits: Normality) -> Probe | None:
    if len(sample) < 4 or np.ptp(sample.residuals) < 1e-9:
        return None
    rows, skewness, kurtosis = sample.moments or PowerSums.over(sample.residuals).moments
    if rows <= MOST_ROWS:
        evidence = shapiro_wilk(sample.residuals)[1]
    else:
        evidence = _jarque_bera(rows, skewness, kurtosis).p_value or 0.0
    lean, tails = _excesses(skewness, kurtosis, limits)
    # Skew brings kurtosis with it, and heavy tails bring chance skew; percentiles tell
    # which came first.
    low, middle, high = quantiles(np.sort(sample.residuals), np.array([0.05, 0.5, 0.95]))
    lopsided = abs(high + low - 2 * middle) > 0.2 * (high - low)
    if lean >= tails or (lean >= 1 and lopsided):
        kind, size, limit = (
            "right_skew" if skewness > 0 else "left_skew",
            skewness,
            limits.max_skewness,
        )
    elif kurtosis > 0:
        kind, size, limit = "heavy_tails", kurtosis, limits.max_kurtosis
    else:
        kind, size, limit = "short_tails", kurtosis, -_CLUMPS * limits.max_kurtosis
    if max(lean, tails) >= 1 and kurtosis > 0 and _only_outliers(sample.residuals, limits):
        kind = "outliers"
    return Probe(
        evidence=evidence,
        size=size,
        limit=limit,
        is_large=max(lean, tails) >= 1,
        departures=[Departure(kind=kind)],
        measures={"skewness": skewness, "excess_kurtosis": kurtosis},
    )
