"""Searching for a variable that the residuals' spread follows, and evening it out."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.features import Feature, bins, hinges, rank_shares
from reportgen.checks.residual_sample import ResidualSample, orthonormal, serial_inflation
from reportgen.checks.verdict import suggestive
from reportgen.inference.distributions import chi2_upper, normal_quantile

FIFTHS_FROM_ROWS = 50
_SMALLEST_GROUP = 5
_NOISE = np.pi / 2 - 1  # the squared relative error of one normal |residual|
_DRIFTING = 0.25  # an autocorrelation
_MOST_CARRIED = 0.97  # of a residual, to the next
_MOST_DRIVERS = 4
_COST_OF_DF = 4  # in chi-square, when patterns whose p-values round to zero are ranked
_WILD = 0.97  # the share of residuals that count at their own size
_SHRUNK_ABOVE_GROUPS = 5
_ROOT_ROWS_PER_PIECE = 2.5
_MOST_PIECES = 24
_LOG_BIAS = 0.4  # by how much the mean log of normal sizes falls short of the log of their mean
_GAMMA_STEPS = 4
_GREATEST_PULL = 8  # of one row in a step, in spreads


class Pattern(NamedTuple):
    p_value: float
    strength: float
    driver: Feature


def _sizes(sample: ResidualSample, residuals: Array | None = None) -> Array:
    """Distances from the median, which skewed errors don't tie to the fit (Brown and Forsythe)."""
    standardised = (sample.residuals if residuals is None else residuals) / np.sqrt(
        1 - sample.leverage
    )
    return np.asarray(np.abs(standardised - np.median(standardised)))


class _Scores:
    """Normal scores of the residuals' sizes (Fligner and Killeen 1976)."""

    def __init__(self, sample: ResidualSample) -> None:
        self._sample = sample
        self.plain = self._of(sample.residuals)

    def _of(self, residuals: Array) -> Array:
        scores = normal_quantile(0.5 + rank_shares(_sizes(self._sample, residuals)) / 2)
        return np.asarray((scores - scores.mean()) / max(scores.std(ddof=1), 1e-9))

    @cached_property
    def _innovations(self) -> tuple[Array, float]:
        sample = self._sample
        carried = min(sample.lag_correlation(sample.residuals), _MOST_CARRIED)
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
    driver: Feature, scores: Array, inflation: float, sample: ResidualSample
) -> Iterator[Pattern]:
    """Tests of a trend, a U, and any difference between groups."""

    def tested(statistic: float, df: int) -> Pattern:
        return Pattern(
            chi2_upper(statistic / inflation, df), statistic / inflation - _COST_OF_DF * df, driver
        )

    if not driver.is_category:
        along = driver.scores[sample.rows]
        for pattern in (along, np.abs(along))[: 1 + driver.bends]:
            pattern = pattern - pattern.mean()
            if (size := pattern @ pattern) > 1e-9:
                yield tested((scores @ pattern) ** 2 / size, 1)
    if driver.is_category or (driver.bends and len(sample) >= FIFTHS_FROM_ROWS):
        groups = driver.fifths[sample.rows]
        counts = np.bincount(groups)
        enough = counts >= _SMALLEST_GROUP
        if enough.sum() > 1:
            means, counts = np.bincount(groups, scores)[enough] / counts[enough], counts[enough]
            yield tested(counts @ (means - means @ counts / counts.sum()) ** 2, len(counts) - 1)


def strongest_pattern(sample: ResidualSample) -> tuple[Pattern, float] | None:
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


def log_spreads(driver: Feature, sample: ResidualSample) -> Array:
    """Each group's mean distance, with chance differences shrunk away where groups are many."""
    few = len(sample) < FIFTHS_FROM_ROWS and driver.bends
    groups = (bins(driver.shares, 3) if few else driver.fifths)[sample.rows]
    counts = np.bincount(groups)
    enough = counts >= (_SMALLEST_GROUP if driver.is_category else 2)
    if enough.sum() < 2:
        return np.zeros(1)
    # One wild residual is not a wide group.
    sizes = _sizes(sample)
    sizes = np.minimum(sizes, np.sort(sizes)[int(_WILD * (len(sizes) - 1))])
    logs = np.log(np.bincount(groups, sizes)[enough] / counts[enough] + 1e-6 * sizes.mean())
    if len(logs) > _SHRUNK_ABOVE_GROUPS:
        noise = _NOISE / counts[enough]
        real = max(logs.var(ddof=1) - noise.mean(), 0)
        logs = (logs - logs.mean()) * real / (real + noise)
    return np.asarray(logs)


def _spread_along(driver: Feature, sample: ResidualSample) -> Array:
    """A smooth estimate of each row's spread: group means, or a gamma regression on a broken
    line."""
    sizes = _sizes(sample)
    sizes = np.maximum(sizes, 1e-3 * np.median(sizes) + 1e-12)
    if not driver.bends:
        groups = driver.codes[sample.rows]
        return np.asarray(
            ((np.bincount(groups, sizes) + sizes.mean()) / (np.bincount(groups) + 1))[groups]
        )
    pieces = int(np.clip(len(sample) ** 0.5 / _ROOT_ROWS_PER_PIECE, 2, _MOST_PIECES)) // 2 * 2
    along = driver.scores[sample.rows]
    knots = np.unique(np.quantile(along, np.linspace(0, 1, pieces + 1)))
    basis = orthonormal(np.column_stack([np.ones(len(along)), hinges(along, knots)]))
    log_spread = basis @ (np.log(sizes) @ basis) + _LOG_BIAS
    for _ in range(_GAMMA_STEPS):
        log_spread += basis @ (np.minimum(sizes * np.exp(-log_spread) - 1, _GREATEST_PULL) @ basis)
    return np.asarray(np.exp(log_spread))


def evened(sample: ResidualSample, driver: Feature, alpha: float) -> ResidualSample:
    for _ in range(_MOST_DRIVERS):
        sample = sample.rescaled(_spread_along(driver, sample))
        found = strongest_pattern(sample)
        if found is None or found[1] >= suggestive(alpha):
            break
        driver = found[0].driver
    return sample
