"""Whether anything in the residuals casts doubt on the model's own standard errors.

These tests are far more lenient than a verdict's, since robust errors cost little. Together they
doubt about one sound data set in eight, or in five if it is in time order.
"""

import numpy as np

from reportgen.arrays import Array, column_squares
from reportgen.inference.distributions import chi2_upper, f_upper, normal_upper
from reportgen.least_squares.residuals import ResidualMoments

_COEFFICIENT_RATE = 0.13
_FAN_RATE = 0.03
_SHAPE_RATE = 0.02
_PERSISTENCE_RATE = 0.05
_OTHER_LAGS_RATE = 0.015
_GROUP_RATE = 0.02
_NOTABLE_EXCESS, _LARGE_EXCESS = 0.1, 0.6  # of a variance
_LAGS = 12
_ROWS_PER_LAG = 4
_FEWEST_ROWS = 8


def is_uneven(standardised: Array, pulls: Array, fitted: Array) -> bool:
    """`pulls` has each row's weight in each coefficient. Errors are too small where the rows that
    pull hardest have the larger residuals. The tests suppose normal errors."""
    if len(standardised) < _FEWEST_ROWS:
        return False
    excess = standardised**2 / np.mean(standardised**2) - 1
    weights = pulls * pulls
    weights -= weights.mean(axis=0)
    sizes = 2 * column_squares(weights) + 1e-300
    # A weighted sum of squares is skewed, as a chi-square with these degrees of freedom is.
    skewness = 8 * np.einsum("ij,ij,ij->j", weights, weights, weights) / sizes**1.5
    df = 8 / np.fmax(skewness, 0.01) ** 2
    p_values = chi2_upper(np.maximum(df + excess @ weights * np.sqrt(2 * df / sizes), 0), df)
    along = fitted - fitted.mean()
    fan = (excess @ along) ** 2 / (2 * along @ along + 1e-300)
    is_pulled = (
        p_values.min(initial=1) * len(p_values) < _COEFFICIENT_RATE if len(p_values) else False
    )
    return bool(is_pulled or chi2_upper(fan, 1) < _FAN_RATE)


def is_overdispersed(pearson: Array, pulls: Array) -> bool:
    """For a family that states its own variance: whether the residuals exceed it, where that
    matters to a coefficient."""
    weights = np.column_stack([pulls * pulls, np.ones(len(pearson))])
    parts = weights * (pearson**2 - 1)[:, None]
    statistics = parts.sum(axis=0) / np.sqrt(column_squares(parts) + 1e-300)
    # By how much robust errors would raise each variance. One wild row can do that, and yet
    # never give a large statistic.
    excesses = parts.sum(axis=0) / (weights.sum(axis=0) + 1e-300)
    clearest = statistics[excesses > _NOTABLE_EXCESS].max(initial=0)
    is_clear = normal_upper(clearest) * len(statistics) < _COEFFICIENT_RATE
    return bool(is_clear or excesses.max() > _LARGE_EXCESS)


def is_misshapen(standardised: Array) -> bool:
    if len(standardised) < _FEWEST_ROWS:
        return False
    skewness, kurtosis = ResidualMoments.over(standardised).shape
    statistic = len(standardised) * (skewness**2 / 6 + kurtosis**2 / 24)
    return bool(chi2_upper(statistic, 2) < _SHAPE_RATE)


def is_serial(residuals: Array, q: Array, runs: Array) -> bool:
    """`runs` is equal for rows that follow each other."""
    lags, df = min(_LAGS, len(residuals) // _ROWS_PER_LAG), len(residuals) - q.shape[1]
    for lag in range(1, lags + 1):
        linked = runs[lag:] == runs[:-lag]
        if (pairs := np.count_nonzero(linked)) < _FEWEST_ROWS or df < 1:
            continue
        observed = (residuals[lag:] * linked) @ residuals[:-lag] / (residuals @ residuals)
        induced = -np.einsum("ij,ij->i", q[lag:], q[:-lag]) @ linked / df
        statistic = (observed - induced) * len(residuals) / pairs**0.5
        if lag == 1 and normal_upper(statistic) < _PERSISTENCE_RATE:
            return True
        if 2 * lags * normal_upper(abs(statistic)) < _OTHER_LAGS_RATE:
            return True
    return False


def shared_share(residuals: Array, groups: Array) -> float:
    """The share of the variance that a group's rows have in common, or 0 if chance explains it."""
    _, codes, counts = np.unique(groups, return_inverse=True, return_counts=True)
    between, within = len(counts) - 1, len(residuals) - len(counts)
    if min(between, within) < 1:
        return 0.0
    centred = residuals - residuals.mean()
    explained = (np.bincount(codes, centred) ** 2 / counts).sum()
    ratio = explained / between / max((centred @ centred - explained) / within, 1e-300)
    if f_upper(ratio, between, within) >= _GROUP_RATE:
        return 0.0
    return float((ratio - 1) / (ratio - 1 + counts.mean()))
