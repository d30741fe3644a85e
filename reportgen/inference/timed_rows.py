"""A model's rows as series in time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.inference.time_patterns import Pattern
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.group_totals import totals_by
from reportgen.rows.periods import PERIOD

_KEPT_SHARE = 0.6  # of the rows, that must have their predecessors
_BETWEEN_TIMES = 0.5  # of a direction's variation, for it to be one that times tell


@dataclass(frozen=True)
class TimedRows:
    """A model's weighted contrasts and residuals, with the rows' places in time."""

    block: Block
    q: Array
    residuals: Array
    root_weight: Array
    fitted: Array
    times: Array
    panels: Array
    basis: Array | None = None  # the model's directions that `q` is in, if not all

    @classmethod
    def of(cls, residuals: Residuals, positions: Array) -> "TimedRows":
        rows = residuals.rows
        times = positions.astype(float) if rows.times is None else rows.times
        panels = np.zeros(len(times)) if rows.series is None else rows.series
        return cls(
            rows.block,
            residuals.q,
            residuals.weighted,
            rows.root_weight,
            residuals.fitted,
            times,
            panels,
        )

    def take(self, keep: Array) -> "TimedRows":
        arrays = (self.q, self.residuals, self.root_weight, self.fitted, self.times, self.panels)
        return TimedRows(self.block.take(keep), *(values[keep] for values in arrays))

    def by_time(self, time: str) -> "TimedRows":
        """One series of each time's averages, in the directions that vary mostly between times.
        For a predictor that all rows of a time share, those averages are all the evidence."""
        keys, weight = self.block[time], self.root_weight[:, None]
        firsts = np.unique(keys, return_index=True)[1]
        sums = totals_by(
            keys,
            weight * np.column_stack([self.q, self.residuals, weight, weight[:, 0] * self.fitted]),
        )
        root_weight = np.sqrt(sums[:, -2])
        q, residuals = sums[:, :-3] / root_weight[:, None], sums[:, -3] / root_weight
        values, vectors = np.linalg.eigh(q.T @ q)
        basis, block = vectors[:, values > _BETWEEN_TIMES * values.max()], self.block.take(firsts)
        times = block[PERIOD] if PERIOD in block else np.arange(len(firsts))
        gaps = np.diff(times)
        times = (
            times / gaps.min() if len(gaps) and gaps.min() > 0 else np.arange(float(len(firsts)))
        )
        return TimedRows(
            block,
            q @ basis,
            residuals,
            root_weight,
            sums[:, -1] / sums[:, -2],
            times,
            0 * times,
            basis,
        )

    def table(self, patterns: Sequence[Pattern]) -> Array:
        """The columns, and last the residuals."""
        weight = self.root_weight[:, None]
        own = [weight * pattern.columns(self.times, self.q / weight) for pattern in patterns]
        return np.column_stack([self.q, *own, self.residuals])

    def windows(self, order: int) -> Array:
        """The rows that have `order` predecessors, then those. Where gaps are too many for that,
        the row before stands in for the period before."""
        places = np.arange(order, len(self.times))
        places = places[self.panels[places] == self.panels[places - order]]
        unbroken = places[self.times[places] - self.times[places - order] <= order]
        if len(unbroken) >= _KEPT_SHARE * len(places):
            places = unbroken
        return np.asarray(places - np.arange(order + 1)[:, None])
