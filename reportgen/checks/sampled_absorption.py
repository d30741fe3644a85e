"""What the checks must know of absorbed categories, on the sampled rows."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.least_squares.absorption import Absorber
from reportgen.least_squares.system import WorkingRows


@dataclass(frozen=True)
class SampledAbsorption:
    absorber: Absorber
    levels: Array
    root_weight: Array
    leverage: Array
    is_whole: bool  # the sample is all the fitted rows

    @classmethod
    def of(cls, absorber: Absorber, rows: WorkingRows, is_whole: bool) -> "SampledAbsorption":
        assert rows.levels is not None
        return cls(
            absorber, rows.levels, rows.root_weight, np.asarray(rows.absorbed_leverage), is_whole
        )

    def within(self, columns: Array, rows: Array | slice, root_weight: Array) -> Array:
        """What the categories leave of some weighted columns at `rows`. That takes all the fitted
        rows; a test that must do without it is only more cautious."""
        if not self.is_whole:
            return columns
        scale = (self.root_weight[rows] / root_weight)[:, None]
        whole = np.zeros((len(self.root_weight), columns.shape[1]))
        whole[rows] = columns * scale
        return np.asarray(self.absorber.within(self.levels, whole, self.root_weight)[rows] / scale)

    def overlap(self, rows: Array | slice, later: Array, earlier: Array) -> float:
        """How much of the earlier rows' errors is fitted to the later ones, by shared levels."""
        levels, root_weight = self.levels[:, rows], self.root_weight[rows]
        now = levels.take(later, axis=1)
        shared = (now == levels.take(earlier, axis=1)) / self.absorber.weights[now]
        constant = len(levels) ** 2 / self.absorber.weights.sum()
        return float((shared.sum(axis=0) - constant) @ (root_weight[later] * root_weight[earlier]))
