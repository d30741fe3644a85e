"""The distributions of counts, given their mean and variance."""

import numpy as np
from scipy import special

from reportgen.arrays import Array

_AS_POISSON = 1e-7  # a share of extra variance


def count_at_most(count: Array, mean: Array, variance: Array) -> Array:
    """By the negative binomial, which comes as near as need be to Poisson's."""
    extra = np.maximum(variance / mean - 1, _AS_POISSON)
    chance = special.betainc(mean / extra, np.maximum(count, 0) + 1, 1 / (1 + extra))
    return np.where(count < 0, 0.0, chance)


def count_tails(count: Array, mean: Array, variance: Array) -> tuple[Array, Array]:
    below, some = np.zeros(len(count)), count > 0
    below[some] = count_at_most(count[some] - 1, mean[some], variance[some])
    return below, count_at_most(count, mean, variance)


def count_quantile(share: float, mean: Array, variance: Array) -> Array:
    """By bisection, below a bound from Cantelli's inequality."""
    high = np.ceil(mean + np.sqrt(variance * share / (1 - share)))
    high = np.where(high < 2.0**52, high, np.nan)
    low = np.full(len(mean), -1.0)
    while (open_ := np.flatnonzero(high - low > 1)).size:
        middle = np.floor((low[open_] + high[open_]) / 2)
        is_enough = count_at_most(middle, mean[open_], variance[open_]) >= share
        high[open_[is_enough]], low[open_[~is_enough]] = middle[is_enough], middle[~is_enough]
    return high


def gamma_quantile(share: float, mean: Array, variance: Array) -> Array:
    return np.asarray(special.gammaincinv(mean**2 / variance, share) * variance / mean)


def log_ratios(outcome: Array, linear: Array) -> Array:
    """outcome × log(outcome / mean), which is 0 for an outcome of 0."""
    return np.asarray(outcome * (np.log(np.where(outcome > 0, outcome, 1)) - linear))
