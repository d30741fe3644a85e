"""Whether counts have extra zeros or extra spread. Either fault looks like the other, so the
likelihoods of both explanations are compared, with each row's mean held as it was fitted."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.inference.distributions import chi2_upper

_MOST_ROWS = 5_000
_CLEARLY_BETTER = 2  # in log-likelihood
_ZEROS, _SPREAD = (-9.0, 4.0), (-9.0, 9.0)  # the ranges searched, as a logit and as a log


class Mixtures(NamedTuple):
    """The greatest log-likelihood with each kind of excess."""

    zeros: float
    spread: float
    both: float

    @property
    def zeros_explain_more(self) -> bool:
        return self.zeros > self.spread + _CLEARLY_BETTER

    @property
    def p_of_zeros(self) -> float:
        """Beyond the spread."""
        return float(chi2_upper(2 * max(self.both - self.spread, 0), 1) / 2)

    @property
    def p_of_spread(self) -> float:
        """Beyond the zeros."""
        return float(chi2_upper(2 * max(self.both - self.zeros, 0), 1) / 2)


def _log_likelihood(count: Array, mean: Array, logit: float, log_extra: float, power: int) -> float:
    """A share of the rows is always zero, and the rest have the variance mean + extra × mean to
    the `power`."""
    always, is_zero = special.expit(logit), count == 0
    mean = mean / (1 - always)
    size = mean ** (2 - power) / np.exp(log_extra)
    log_zero = -size * np.log1p(mean / size)
    some, own_size, own_mean = count[~is_zero], size[~is_zero], mean[~is_zero]
    others = special.gammaln(some + own_size) - special.gammaln(own_size)
    others += log_zero[~is_zero] - some * np.log1p(own_size / own_mean) + np.log1p(-always)
    return float(np.log(always + (1 - always) * np.exp(log_zero[is_zero])).sum() + others.sum())


def _greatest(function: Callable[[float], float], ends: tuple[float, float]) -> tuple[float, float]:
    from scipy.optimize import minimize_scalar

    found = minimize_scalar(lambda x: -function(x), bounds=ends, options={"xatol": 0.003})
    return float(found.x), -float(found.fun)


def mixtures(count: Array, mean: Array) -> Mixtures:
    from scipy.optimize import minimize

    step = 1 + (len(count) - 1) // _MOST_ROWS
    count, mean = count[::step], mean[::step]

    def with_power(power: int) -> tuple[float, float]:
        def at(logit: float, log_extra: float) -> float:
            return _log_likelihood(count, mean, logit, log_extra, power)

        log_extra, spread = _greatest(lambda x: at(-np.inf, x), _SPREAD)
        start, options = [logit - 1, log_extra - 1], {"xatol": 0.02, "fatol": 0.02}
        both = minimize(lambda x: -at(*x), start, method="Nelder-Mead", options=options)
        return spread, -float(both.fun)

    logit, zeros = _greatest(lambda x: _log_likelihood(count, mean, x, -12, 1), _ZEROS)
    spread, both = np.max([with_power(1), with_power(2)], axis=0)
    return Mixtures(zeros, spread, max(both, zeros, spread))
