"""How far off a prediction typically is."""

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import Residuals
from reportgen.results.predictions import Miss
from reportgen.rows.dataset import Dataset

_RARE = 1  # a mean count


def typical_miss(recorded: Array, expected: Array, optimism: float = 1) -> Miss | None:
    known = np.isfinite(recorded - expected)
    if not known.any():
        return None
    recorded, misses = recorded[known], optimism * np.abs(recorded - expected)[known]
    return Miss(
        size=np.median(misses),
        share=np.median(misses / recorded) if recorded.min() > 0 else None,
        of_average=np.median(np.abs(recorded - recorded.mean())),
    )


def left_out_miss(model: FittedModel, data: Dataset) -> Miss | None:
    """Of each sampled row, predicted from all the others, allowing for any search."""
    is_discrete = model.solution.system.problem.has_known_dispersion
    is_count = is_discrete and not model.summary.tenths
    # The median miss of a rare count is only the size of the prediction.
    is_rare = is_count and (model.summary.mean or 0) < _RARE
    if model.is_exact or is_rare:
        return None
    fit = model.solution
    residuals = Residuals(fit, fit.system.sample_rows(data))
    expected = model.family.expected(model, residuals.response - residuals.raw / residuals.room)
    recorded = model.design.scale.original(data.sample, model.design.learned)
    searched = model.formula.searched
    return typical_miss(recorded, expected, searched.typical_optimism if searched else 1.0)
