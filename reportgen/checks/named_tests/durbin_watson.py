"""The exact distribution of the Durbin-Watson statistic under independent normal errors."""

import numpy as np

from reportgen.arrays import Array

_STEP = 0.07


def exact_p_value(statistic: float, q: Array, linked: Array) -> float:
    """Two-sided. The statistic is a ratio of quadratic forms in the errors, so its tail is the
    chance that a weighted sum of chi-squares is negative."""
    values, vectors = np.linalg.eigh(q @ q.T)
    differences = np.diff(vectors[:, values < 0.5], axis=0)[linked]
    weights = np.linalg.eigvalsh(differences.T @ differences) - statistic
    if np.abs(weights).max() < 1e-9:
        return np.nan
    tail = _chance_negative(weights if weights.sum() > 0 else -weights)
    return 2 * min(tail, 1 - tail)


def _chance_negative(weights: Array) -> float:
    """Inverts the moment generating function along the line through its saddle point. Imhof's
    integral gives the same number as a difference from one half, which loses a small tail."""
    if weights.min() > -1e-12:
        return 0.0
    pole = 0.5 / weights.min()
    lines = pole / (1 + np.exp(np.linspace(-7, 7, 57)))
    heights = -0.5 * np.log1p(-2 * np.outer(lines, weights)).sum(axis=1) - np.log(-lines)
    line = lines[heights.argmin()]
    width = min(-line, line - pole)
    grid = np.arange(0, 6 + 80 / len(weights), _STEP)
    t = width * np.sinh(grid)
    slopes = np.outer(t, 2 * weights / (1 - 2 * line * weights))
    log_size = (
        heights.min() - 0.25 * np.log1p(slopes**2).sum(axis=1) - 0.5 * np.log1p((t / line) ** 2)
    )
    angle = 0.5 * np.arctan(slopes).sum(axis=1) - np.arctan(t / line)
    integrand = np.exp(log_size) * np.cos(angle) * width * np.cosh(grid)
    return float(_STEP * (integrand.sum() - integrand[0] / 2) / np.pi)
