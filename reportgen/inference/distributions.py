"""Tail areas and quantiles. scipy.special has them all, and loads far faster than scipy.stats."""

from typing import Any

import numpy as np
from scipy import special

from reportgen.arrays import Array


def t_two_sided(statistic: Any, df: Any) -> Any:
    return 2 * special.stdtr(df, -np.abs(statistic))


def t_critical(confidence: float, df: Any) -> Any:
    return -special.stdtrit(df, (1 - confidence) / 2)


def f_upper(statistic: float, df: float, df_residual: float) -> float:
    if df_residual == np.inf:
        return float(chi2_upper(statistic * df, df))
    return float(special.fdtrc(df, df_residual, statistic))


def chi2_upper(statistic: Any, df: Any) -> Any:
    return special.chdtrc(df, statistic)


def normal_upper(statistic: float) -> float:
    return float(special.ndtr(-statistic))


def largest_z_upper(statistic: float, trimmed: float) -> float:
    """The chance of so large a |z| for a change at some date, but for a share at each end
    (DeLong 1981). It holds in the tail only."""
    if not statistic > 1.5:
        return 1.0
    density, dates = np.exp(-(statistic**2) / 2) / np.sqrt(2 * np.pi), 2 * np.log(1 / trimmed - 1)
    return float(min(density * ((statistic - 1 / statistic) * dates + 4 / statistic), 1))


def normal_quantile(share: Any) -> Array:
    return np.asarray(special.ndtri(share))


def binomial_at_least(count: int, trials: int, chance: float) -> float:
    return float(special.bdtrc(count - 1, trials, chance)) if count else 1.0


def correlation_p_value(correlation: Any, df: Any) -> Any:
    return t_two_sided(correlation * np.sqrt(df / np.maximum(1 - correlation**2, 1e-300)), df)


def skewed_tails(value: float, variance: float, third: float) -> tuple[float, float]:
    """The chance of so low and of so high a sum, from its cumulants about a mean of 0."""
    score, skewness = value / variance**0.5, third / variance**1.5
    # On its short side a skewed sum is judged as if it were normal, which errs towards caution.
    df = 8 / max(abs(skewness), 0.01) ** 2
    long_side = float(chi2_upper(max(df + np.sign(skewness or 1) * score * (2 * df) ** 0.5, 0), df))
    return (normal_upper(-score), long_side) if skewness >= 0 else (long_side, normal_upper(score))
