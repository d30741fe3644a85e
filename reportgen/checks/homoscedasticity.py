"""Do the errors have one variance?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array, median, quantiles
from reportgen.checks.features import Feature, bins, hinges, rank_shares
from reportgen.checks.sample import Sample, orthonormal, serial_inflation
from reportgen.checks.verdict import Probe, suggestive
from reportgen.config.schema import Homoscedasticity
from reportgen.models.distributions import chi2_upper, normal_quantile
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals, Sums
from reportgen.results.checks import Departure, Test

_SMALLEST_GROUP = 5
_FIFTHS_FROM_ROWS = 50
_NOISE = np.pi / 2 - 1  # the squared relative error of one normal |residual|
_WORTH_TAKING_OUT = 1.25
_DRIFTING = 0.25
_MOST_DRIVERS = 4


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

    def tests(self, fit: Fit, sample: Sample) -> dict[str, Test]:
        """Koenker's (1981) Breusch-Pagan: n R² of the squared residuals on the predictors."""
        df = fit.rank - (fit.rows - self.rows) - (fit.constant is not None)
        variation = self.fourths - self.squares**2 / self.rows
        if df < 1 or variation < 1e-12 * self.fourths:
            return {"breusch_pagan": Test(reason="too_few_values")}
        gram = self.gram if self.weighted else np.eye(fit.rank) + self.gram
        values, vectors = np.linalg.eigh(gram - np.outer(self.totals, self.totals) / self.rows)
        along = (self.along - self.totals * self.squares / self.rows) @ vectors[:, -df:]
        statistic = self.rows * (along**2 / values[-df:]).sum() / variation
        test = Test(
            statistic=statistic, df=df, p_value=chi2_upper(statistic, df), variant="koenker"
        )
        return {"breusch_pagan": test}


class _Pattern(NamedTuple):
    p_value: float
    strength: float
    driver: Feature


def _sizes(sample: Sample, residuals: Array | None = None) -> Array:
    """Distances from the median, which skewed errors don't tie to the fit (Brown and Forsythe)."""
    standardised = (sample.residuals if residuals is None else residuals) / np.sqrt(
        1 - sample.leverage
    )
    return np.asarray(np.abs(standardised - median(standardised)))


class _Scores:
    """Normal scores of the residuals' sizes (Fligner and Killeen 1976)."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self.plain = self._of(sample.residuals)

    def _of(self, residuals: Array) -> Array:
        scores = normal_quantile(0.5 + rank_shares(_sizes(self._sample, residuals)) / 2)
        return np.asarray((scores - scores.mean()) / max(scores.std(ddof=1), 1e-9))

    @cached_property
    def _innovations(self) -> tuple[Array, float]:
        sample = self._sample
        carried = min(sample.lag_correlation(sample.residuals), 0.97)
        innovations = sample.residuals * np.sqrt(1 - carried**2)
        innovations[1:][sample.linked] = (sample.residuals[1:] - carried * sample.residuals[:-1])[
            sample.linked
        ]
        return self._of(innovations), sample.persistence(innovations)

    def against(self, driver: Feature) -> tuple[Array, float]:
        """The scores to test, and how much autocorrelation inflates their statistics.

        Drifting errors are large for long stretches, which a smooth driver would take for a
        change of spread. It is tested on what each residual adds to the one before.
        """
        sample = self._sample
        if not (sample.is_timed and sample.own_persistence > _DRIFTING):
            return self.plain, 1.0
        smoothness = sample.smoothness(driver.standard[sample.rows])
        if smoothness < _DRIFTING:
            return self.plain, serial_inflation(smoothness, sample.own_persistence**2)
        scores, left = self._innovations
        return scores, serial_inflation(smoothness, left**2)


def _patterns(
    driver: Feature, scores: Array, inflation: float, sample: Sample
) -> Iterator[_Pattern]:
    """Tests of a trend, a U, and any difference between groups."""

    def tested(statistic: float, df: int) -> _Pattern:
        return _Pattern(
            chi2_upper(statistic / inflation, df), statistic / inflation - 4 * df, driver
        )

    if not driver.is_category:
        along = driver.scores[sample.rows]
        for pattern in (along, np.abs(along))[: 1 + driver.bends]:
            pattern = pattern - pattern.mean()
            if (size := pattern @ pattern) > 1e-9:
                yield tested((scores @ pattern) ** 2 / size, 1)
    if driver.is_category or (driver.bends and len(sample) >= _FIFTHS_FROM_ROWS):
        groups = driver.fifths[sample.rows]
        counts = np.bincount(groups)
        enough = counts >= _SMALLEST_GROUP
        if enough.sum() > 1:
            means, counts = np.bincount(groups, scores)[enough] / counts[enough], counts[enough]
            yield tested(counts @ (means - means @ counts / counts.sum()) ** 2, len(counts) - 1)


def _strongest(sample: Sample) -> tuple[_Pattern, float] | None:
    scores = _Scores(sample)
    if not sample.predictors or np.abs(scores.plain).max() < 1e-3:
        return None
    # With one predictor the fitted values only repeat it.
    fitted = [sample.fitted] if len(sample.predictors) > 1 else []
    drivers = [*sample.predictors, *fitted, *sample.others]
    patterns = [
        found for driver in drivers for found in _patterns(driver, *scores.against(driver), sample)
    ]
    if not patterns:
        return None
    best = min(
        patterns,
        key=lambda found: (round(math.log(found.p_value + 1e-300), 6), -round(found.strength, 6)),
    )
    return best, min(best.p_value * len(patterns), 1.0)


def _log_spreads(driver: Feature, sample: Sample) -> Array:
    """Each group's mean distance, with chance differences shrunk away where groups are many."""
    few = len(sample) < _FIFTHS_FROM_ROWS and driver.bends
    groups = (bins(driver.shares, 3) if few else driver.fifths)[sample.rows]
    counts = np.bincount(groups)
    enough = counts >= (_SMALLEST_GROUP if driver.is_category else 2)
    if enough.sum() < 2:
        return np.zeros(1)
    # One wild residual is not a wide group.
    sizes = _sizes(sample)
    sizes = np.minimum(sizes, np.sort(sizes)[int(0.97 * (len(sizes) - 1))])
    logs = np.log(np.bincount(groups, sizes)[enough] / counts[enough] + 1e-6 * sizes.mean())
    if len(logs) > 5:
        noise = _NOISE / counts[enough]
        real = max(logs.var(ddof=1) - noise.mean(), 0)
        logs = (logs - logs.mean()) * real / (real + noise)
    return np.asarray(logs)


def _shape(driver: Feature, logs: Array) -> str:
    if driver.is_category:
        return "differs"
    first, last, reach = logs[0], logs[-1], np.ptp(logs)
    if abs(last - first) >= reach / 2:
        return "grows" if last > first else "shrinks"
    if min(first, last) - logs.min() >= reach / 3:
        return "wide_ends"
    return "wide_middle" if logs.max() - max(first, last) >= reach / 2 else "differs"


def _spread_along(driver: Feature, sample: Sample) -> Array:
    """A smooth estimate of each row's spread: group means, or a gamma regression on a broken
    line."""
    sizes = _sizes(sample)
    sizes = np.maximum(sizes, 1e-3 * median(sizes) + 1e-12)
    if not driver.bends:
        groups = driver.codes[sample.rows]
        return np.asarray(
            ((np.bincount(groups, sizes) + sizes.mean()) / (np.bincount(groups) + 1))[groups]
        )
    pieces = int(np.clip(len(sample) ** 0.5 / 2.5, 2, 24)) // 2 * 2
    along = driver.scores[sample.rows]
    knots = np.unique(quantiles(np.sort(along), np.linspace(0, 1, pieces + 1)))
    basis = orthonormal(np.column_stack([np.ones(len(along)), hinges(along, knots)]))
    log_spread = basis @ (np.log(sizes) @ basis) + 0.4
    for _ in range(4):
        log_spread += basis @ (np.minimum(sizes * np.exp(-log_spread) - 1, 8) @ basis)
    return np.asarray(np.exp(log_spread))


def _evened(sample: Sample, driver: Feature, alpha: float) -> Sample:
    for _ in range(_MOST_DRIVERS):
        sample = sample.rescaled(_spread_along(driver, sample))
        found = _strongest(sample)
        if found is None or found[1] >= suggestive(alpha):
            break
        driver = found[0].driver
    return sample


def probe(sample: Sample, limits: Homoscedasticity) -> Probe | None:
    found = _strongest(sample)
    if found is None:
        return None
    (_, _, driver), evidence = found
    logs = _log_spreads(driver, sample)
    ratio, kind = float(np.exp(np.ptp(logs))), _shape(driver, logs)
    # With few rows a spread fitted on weak evidence would only absorb an outlier.
    needed = limits.alpha if len(sample) < _FIFTHS_FROM_ROWS else suggestive(limits.alpha)
    worth = evidence < needed and ratio >= _WORTH_TAKING_OUT
    role = "" if driver.node else f"_{driver.name}"
    return Probe(
        evidence=evidence,
        size=ratio,
        limit=limits.max_ratio,
        is_large=ratio >= limits.max_ratio,
        departures=[Departure(kind=kind + role, subjects=[driver.name] if driver.node else [])],
        take_out=(lambda: _evened(sample, driver, limits.alpha)) if worth else None,
    )
