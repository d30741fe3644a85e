"""How well predicted chances put rows in order, and whether they come true."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.results.predictions import Tenth
from reportgen.rows.group_totals import GroupTotals

# Steps per unit of log-odds. Chances within one step are ties.
_EXACT_STEPS, _COARSE_STEPS = 1e9, 256
_SUREST = 30


@dataclass(frozen=True)
class Ranking:
    """For each distinct prediction: the weight of its rows, their events, the events that were
    expected, and their loss."""

    totals: GroupTotals

    @classmethod
    def of(cls, log_odds: Array, outcome: Array, weights: Array, is_exact: bool) -> "Ranking":
        log_odds = np.clip(log_odds, -_SUREST, _SUREST)
        chance = special.expit(log_odds)
        loss = np.maximum(log_odds, 0) - outcome * log_odds - np.log(np.maximum(chance, 1 - chance))
        steps = np.rint(log_odds * (_EXACT_STEPS if is_exact else _COARSE_STEPS)).astype(np.int64)
        if is_exact:
            keys, places = np.unique(steps, return_inverse=True)
        else:
            keys, places = np.arange(steps.min(), steps.max() + 1), steps - steps.min()
        sums = np.array([np.bincount(places, weights * v) for v in (1, outcome, chance, loss)]).T
        return cls(GroupTotals((keys[sums[:, 0] > 0],), (sums[sums[:, 0] > 0],)))

    def __add__(self, other: "Ranking") -> "Ranking":
        return Ranking(self.totals + other.totals)

    @cached_property
    def _table(self) -> Array:
        """The likeliest first."""
        return self.totals.merged().totals[0][::-1]

    @property
    def auc(self) -> float:
        """The chance that an event is ranked above a non-event, with ties counting a half."""
        events, others = self._table[:, 1], self._table[:, 0] - self._table[:, 1]
        return float(others @ (np.cumsum(events) - events / 2) / (events.sum() * others.sum()))

    @property
    def log_loss(self) -> float:
        return float(self._table[:, 3].sum() / self._table[:, 0].sum())

    def tenths(self) -> list[Tenth]:
        """The likeliest first. Rows that tie across an edge are shared out evenly."""
        running = np.vstack([np.zeros(4), np.cumsum(self._table, axis=0)])
        edges = np.linspace(0, running[-1, 0], 11)
        events, expected = (np.diff(np.interp(edges, running[:, 0], running[:, i])) for i in (1, 2))
        return [
            Tenth(
                weight=edges[1],
                predicted=foreseen / edges[1],
                recorded=own / edges[1],
                share=own / running[-1, 1],
            )
            for own, foreseen in zip(events, expected, strict=True)
        ]
