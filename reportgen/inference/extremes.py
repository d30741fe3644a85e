"""The rows with the largest residuals, leverages and influence, kept as the blocks go by."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import positions_of

_KEPT = 10  # rows per measure
_MEASURES = ("cooks", "distance", "leverage")


def _largest(values: Array) -> Array:
    """Ties go to the earlier row, wherever the blocks were cut and however they were rounded."""
    if len(values) <= _KEPT:
        return np.arange(len(values))
    values = values.astype(np.float32)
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
            "position": positions_of(block),
            "cooks": cooks,
            "distance": np.abs(standardised),
            "standardised": standardised,
            "leverage": leverage,
            "solo": solo,
        }
        rows = Block(block.rows[own], columns, None if block.ids is None else block.ids[own])
        return cls(_leaders(rows), float(unweighted.max()), int(solo.sum()))

    def __add__(self, other: "Extremes") -> "Extremes":
        both = concatenate([self.leaders, other.leaders])
        # A row that stands for several comes more than once.
        leaders = _leaders(both.take(np.unique(both["position"], return_index=True)[1]))
        return Extremes(
            leaders, max(self.greatest_leverage, other.greatest_leverage), self.solo + other.solo
        )
