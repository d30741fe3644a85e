"""The rows that pull hardest on a fit."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.models.distributions import t_critical
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals
from reportgen.results.checks import Influence, InfluentialRow
from reportgen.rows.dataset import Dataset

COOKS_LIMIT = 0.5
_KEPT = 10  # rows per measure
_ALWAYS_LISTED = 3
_MEASURES = ("cooks", "distance", "leverage")


def _largest(values: Array) -> Array:
    """Ties go to the earlier row, wherever the blocks were cut."""
    if len(values) <= _KEPT:
        return np.arange(len(values))
    candidates = np.flatnonzero(values >= np.partition(values, -_KEPT)[-_KEPT])
    return np.asarray(candidates[np.argsort(-values[candidates], kind="stable")[:_KEPT]])


def _leaders(block: Block) -> Block:
    return block.take(np.unique(np.concatenate([_largest(block[name]) for name in _MEASURES])))


@dataclass(frozen=True)
class Extremes:
    leaders: Block  # the rows with the largest of each measure, in order
    greatest_leverage: float  # at unit weight, without the rows of leverage one
    solo: int

    @classmethod
    def of(cls, residuals: Residuals) -> "Extremes":
        block, own = residuals.rows.block, residuals.own
        standardised, cooks = residuals.standardised[own], residuals.cooks_distance[own]
        solo, leverage = residuals.solo[own], residuals.leverage[own]
        unweighted = leverage / residuals.rows.root_weight[own] ** 2
        if residuals.has_solo:
            standardised, cooks, unweighted = (
                np.where(solo, 0, v) for v in (standardised, cooks, unweighted)
            )
        columns = {
            "position": np.arange(block.start, block.start + len(solo)),
            "cooks": cooks,
            "distance": np.abs(standardised),
            "standardised": standardised,
            "leverage": leverage,
            "solo": solo,
        }
        rows = Block(block.rows[own], columns, None if block.ids is None else block.ids[own])
        return cls(_leaders(rows), float(unweighted.max()), int(solo.sum()))

    def __add__(self, other: "Extremes") -> "Extremes":
        leaders = _leaders(concatenate([self.leaders, other.leaders]))
        return Extremes(
            leaders, max(self.greatest_leverage, other.greatest_leverage), self.solo + other.solo
        )


def influence(extremes: Extremes, fit: Fit, data: Dataset) -> Influence:
    rows, solo = extremes.leaders, extremes.leaders["solo"]
    standardised = rows["standardised"]
    studentised = standardised * np.sqrt((fit.df - 1) / np.maximum(fit.df - standardised**2, 0))
    # Bonferroni: the largest of n residuals exceeds this in 5% of sound data sets.
    residual_limit = t_critical(1 - 0.05 / fit.rows, fit.df - 1)
    leverage_limit = min(3 * fit.rank / fit.rows, 1.0)
    flags = {
        "leverage_one": solo,
        "influential": rows["cooks"] > COOKS_LIMIT,
        "outlier": np.abs(studentised) > residual_limit,
        "high_leverage": (rows["leverage"] > leverage_limit) & ~solo,
    }
    # Rounded, so that rows which tie in exact arithmetic are listed in their order.
    ranked = np.lexsort([-rows["cooks"].astype(np.float32), ~solo])
    notable = (
        solo
        | flags["influential"]
        | flags["outlier"]
        | (flags["high_leverage"] & (rows["leverage"] > 0.2))
    )
    listed = [
        i for place, i in enumerate(ranked) if notable[i] or place < solo.sum() + _ALWAYS_LISTED
    ]
    if fit.is_exact:
        listed = []
    causes = _sole_levels(rows.take(solo), fit, data)
    return Influence(
        rows=[
            InfluentialRow(
                name=rows.names(np.array([i]))[0],
                row=rows.rows[i],
                leverage=1.0 if solo[i] else rows["leverage"][i],
                cooks_distance=None if solo[i] else rows["cooks"][i],
                studentised_residual=None if solo[i] else studentised[i],
                flags=[flag for flag, found in flags.items() if found[i]],
                sole_levels=causes.get(rows.rows[i], {}),
            )
            for i in listed[: 2 * _KEPT]
        ],
        leverage_one=extremes.solo,
        cooks_limit=COOKS_LIMIT,
        leverage_limit=leverage_limit,
        residual_limit=residual_limit,
    )


def _sole_levels(solo: Block, fit: Fit, data: Dataset) -> dict[int, dict[str, str]]:
    if not len(solo):
        return {}
    rows, counts = data.fetch(solo["position"]), data.profile.counts
    names = [name for name in fit.model.formula.predictors if name in counts]
    return {
        row: {n: data.vocabulary.text(n, rows[n][i]) for n in names if counts[n][rows[n][i]] == 1}
        for i, row in enumerate(rows.rows.tolist())
    }
