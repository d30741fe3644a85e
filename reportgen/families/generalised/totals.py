"""What a solved model's rows add up to."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.families.generalised.working import working_of
from reportgen.inference.ranking import Ranking
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import SAMPLE_ROWS, weights_of
from reportgen.rows.summaries import Sums


@dataclass(frozen=True)
class Totals(Sums):
    deviance: float
    null_deviance: float
    left_out_deviance: float  # each row predicted from the others, by one Newton step
    left_out_squares: float
    left_out_weight: float
    rows_without: int
    scatter: Array  # the normal equations of (outcome - mean)² / mean, on 1 and the mean
    ranking: Any  # a Ranking, for an outcome that is a share

    @classmethod
    def of(cls, residuals: Residuals) -> "Totals":
        fit, own, block = residuals.fit, residuals.own, residuals.rows.block
        problem, design = working_of(fit), fit.design
        family, weights = problem.distribution, weights_of(block, problem.weights)[own]
        outcome, linear = design.scale.original(block, design.learned)[own], residuals.fitted[own]
        mean, tested = family.mean(linear), ~residuals.solo[own]
        null = problem.baseline + design.offset(block)[own]
        pull = (residuals.raw * residuals.leverage / residuals.room)[own]
        left_out = linear - np.where(tested, pull, 0)
        left_out_mean, counted = family.mean(left_out), weights * tested
        ranking: Any = 0
        scatter = np.zeros((2, 3))
        if family.is_chance:
            ranking = Ranking.of(linear, outcome, weights, is_exact=fit.rows <= SAMPLE_ROWS)
        else:
            columns = np.array([np.ones(len(mean)), mean, weights * (outcome - mean) ** 2 / mean])
            scatter = (columns[:2] * (tested & (mean > 1e-9 * problem.outcomes.mean))) @ columns.T
        return cls(
            float(weights @ family.deviances(outcome, linear, mean)),
            float(weights @ family.deviances(outcome, null, family.mean(null))),
            float(counted @ family.deviances(outcome, left_out, left_out_mean)),
            float(counted @ (outcome - left_out_mean) ** 2),
            float(counted.sum()),
            int(np.count_nonzero(~tested)),
            scatter,
            ranking,
        )

    @property
    def variance_terms(self) -> Array:
        """a and b, where the variance is a × mean + b × mean², with a at least 1 and b at
        least 0."""
        (rows, means, total), (_, squares, along) = self.scatter
        spread = squares - means**2 / rows
        slope = (along - means * total / rows) / spread if spread > 1e-9 * squares else 0.0
        level = (total - max(slope, 0) * means) / rows
        if level < 1:
            return np.array([1, max((along - means) / squares, 0)])
        return np.array([level, max(slope, 0)])
