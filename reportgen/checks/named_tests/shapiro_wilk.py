"""The Shapiro-Wilk test, by Royston's (1992, 1995) approximations.

scipy.stats has it, but importing that costs a small report a quarter of its time.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.polynomial.polynomial import polyval

from reportgen.arrays import Array
from reportgen.inference.distributions import normal_quantile, normal_upper

MOST_ROWS = 5_000

_LAST = (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056)
_NEXT_TO_LAST = (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633)


@lru_cache(maxsize=8)
def _weights(n: int) -> Array:
    scores = normal_quantile((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    scores /= np.linalg.norm(scores)
    if n == 3:
        return scores
    ends = [scores[-1] + polyval(n**-0.5, _LAST)]
    if n > 5:
        ends.append(scores[-2] + polyval(n**-0.5, _NEXT_TO_LAST))
    outer, middle = np.array(ends), scores[len(ends) : -len(ends)]
    middle *= math.sqrt(1 - 2 * outer @ outer) / np.linalg.norm(middle)
    return np.concatenate([-outer, middle, outer[::-1]])


def shapiro_wilk(values: Array) -> tuple[float, float]:
    """W and its p-value, for 3 to 5,000 values that are not all equal."""
    n, ascending = len(values), np.sort(values - values.mean())
    w = min(float((_weights(n) @ ascending) ** 2 / (ascending @ ascending)), 1 - 1e-16)
    if n == 3:
        return w, max(6 / math.pi * (math.asin(math.sqrt(w)) - math.pi / 3), 0)
    transformed = math.log(1 - w)
    if n > 11:
        mean = polyval(math.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_deviation = polyval(math.log(n), (-0.4803, -0.082676, 0.0030302))
    else:
        transformed = -math.log(max(0.459 * n - 2.273 - transformed, 1e-300))
        mean = polyval(n, (0.544, -0.39978, 0.025054, -0.0006714))
        log_deviation = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    return w, normal_upper(float((transformed - mean) / math.exp(log_deviation)))
