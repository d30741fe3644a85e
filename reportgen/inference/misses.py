"""How far off a prediction typically is."""

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.residuals import Residuals
from reportgen.results.predictions import Miss
from reportgen.rows.dataset import Dataset

_RARE = 1  # a mean count


def _median(values: Array, counts: Array) -> float:
    order = np.argsort(values)
    middle = counts.sum() / 2
    ends = [np.searchsorted(np.cumsum(counts[order]), middle, side) for side in ("left", "right")]
    return float(values[order[ends]].mean())


def typical_miss(
    recorded: Array, expected: Array, counts: Array | None = None, optimism: float = 1
) -> Miss | None:
    """`counts` says how many each row stands for."""
    counts = np.ones(len(recorded)) if counts is None else counts
    known = np.isfinite(recorded - expected) & (counts > 0)
    if not known.any():
        return None
    recorded, misses = recorded[known], optimism * np.abs(recorded - expected)[known]
    counts = counts[known]
    return Miss(
        size=_median(misses, counts),
        share=_median(misses / recorded, counts) if recorded.min() > 0 else None,
        of_average=_median(np.abs(recorded - np.average(recorded, weights=counts)), counts),
    )


def left_out_miss(model: FittedModel, data: Dataset) -> Miss | None:
    """Of each sampled row, predicted from all the others, allowing for any search."""
    is_discrete = model.solution.system.problem.has_known_dispersion
    is_count = is_discrete and not model.formula.fits_chances
    # The median miss of a rare count is only the size of the prediction.
    is_rare = is_count and (model.summary.mean or 0) < _RARE
    if model.is_exact or is_rare:
        return None
    fit = model.solution
    residuals = Residuals.of_sample(fit, data)
    expected = model.family.expected(model, residuals.response - residuals.raw / residuals.room)
    recorded = model.design.scale.original(data.sample, model.design.learned)
    return typical_miss(recorded, expected, optimism=model.formula.optimism.typical)
