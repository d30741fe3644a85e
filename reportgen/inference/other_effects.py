"""A fitted model that carries the effects of another fit."""

from dataclasses import replace

import numpy as np

from reportgen.arrays import Array
from reportgen.design.design import ESTIMATED
from reportgen.inference.covariance import Sandwich
from reportgen.inference.fitted_model import FittedModel


def with_effects(model: FittedModel, shift: Array, matrix: Array, df: float) -> FittedModel:
    """With effects that were estimated in another way, and their covariance. The mean stays,
    and only the effects and tests of the result have a meaning."""
    fit, keep = model.solution, np.eye(len(shift))
    if (free := fit.terms == ESTIMATED).any():
        # Thresholds and rates stay as they are reported.
        shift = shift - matrix[:, free] @ np.linalg.solve(matrix[np.ix_(free, free)], shift[free])
    if fit.constant is not None:
        keep -= np.outer(fit.constant, fit.constant)
    moved = replace(
        fit,
        effects=fit.effects + keep @ shift,
        estimates=fit.estimates + fit.to_estimates @ keep @ shift,
    )
    matrix = keep @ matrix @ keep + (np.eye(len(shift)) - keep) * model.covariance.dispersion
    least = min(model.covariance.dispersion, float(np.diag(matrix).min()))
    covariance = Sandwich(model.covariance.errors, least, df, matrix)
    return replace(model, solution=moved, covariance=covariance, shift=keep @ shift)
