"""Sandwich covariances of a fit's effects. In orthonormal coordinates the bread is the identity."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals, Sums, same_series


def newey_west_lag(rows: int) -> int:
    return int(4 * (rows / 100) ** (2 / 9))


@dataclass(frozen=True)
class GroupTotals:
    """Sums of rows by key. Parts pile up, and are merged whenever the pile has doubled."""

    keys: tuple[Array, ...]
    totals: tuple[Array, ...]

    def __add__(self, other: "GroupTotals") -> "GroupTotals":
        piled = GroupTotals(self.keys + other.keys, self.totals + other.totals)
        return piled.merged() if sum(map(len, piled.keys)) > 2 * len(piled.keys[0]) else piled

    def merged(self) -> "GroupTotals":
        keys = np.concatenate(self.keys)
        order = np.argsort(keys, kind="stable")
        distinct, starts = np.unique(keys[order], return_index=True)
        return GroupTotals(
            (distinct,), (np.add.reduceat(np.concatenate(self.totals)[order], starts),)
        )


def totals_by(keys: Array, rows: Array) -> Array:
    return GroupTotals((keys,), (rows,)).merged().totals[0]


@dataclass(frozen=True)
class Meat(Sums):
    products: Array | GroupTotals | float
    solo: tuple[Array, ...]  # the rows of Q that have leverage one


def meat_of(residuals: Residuals, kind: str, cluster: str | None) -> Meat:
    own, block = residuals.own, residuals.rows.block
    solo = tuple(residuals.q[own][residuals.solo[own]]) if residuals.has_solo else ()
    if kind == "classical":
        return Meat(0.0, solo)
    power = {"hc2": 0.5, "hc3": 1.0}.get(kind)
    errors = (
        residuals.weighted
        if power is None
        else np.nan_to_num(residuals.weighted / residuals.room**power)
    )
    scores = residuals.q * errors[:, None]
    if cluster:
        return Meat(GroupTotals((block[cluster][own],), (scores[own],)).merged(), solo)
    products = scores[own].T @ scores[own]
    if kind == "hac":
        lagged = scores[own].T @ _bartlett_sum(scores, residuals)[own]
        products += lagged + lagged.T
    return Meat(products, solo)


def _bartlett_sum(scores: Array, residuals: Residuals) -> Array:
    """For each row, the weighted sum of the scores before it in its series."""
    lags, series = newey_west_lag(residuals.fit.rows), residuals.rows.series
    total = np.zeros_like(scores)
    for lag in range(1, min(lags, len(scores) - 1) + 1):
        weight = (1 - lag / (lags + 1)) * same_series(series, lag, len(scores))[lag:, None]
        total[lag:] += weight * scores[:-lag]
    return total


@dataclass(frozen=True)
class Covariance:
    kind: str
    matrix: Array
    df: int
    unknown: Array  # directions whose variance can't be estimated
    clusters: int | None = None


def covariance_of(fit: Fit, meat: Meat, kind: str) -> Covariance:
    """With the small-sample factors of R's sandwich package."""
    rows, none = fit.rows, np.zeros((0, fit.rank))
    if kind == "classical":
        return Covariance(kind, fit.sigma**2 * np.eye(fit.rank), fit.df, none)
    if isinstance(meat.products, GroupTotals):
        totals = meat.products.merged().totals[0]
        count = len(totals)
        factor = count / max(count - 1, 1) * (rows - 1) / fit.df
        return Covariance(kind, factor * totals.T @ totals, count - 1, none, count)
    factor = rows / fit.df if kind in ("hc1", "hac") else 1.0
    unknown = np.array(meat.solo) if meat.solo and kind in ("hc2", "hc3") else none
    return Covariance(kind, factor * np.asarray(meat.products), fit.df, unknown)
