"""For a log response, the effects on the mean. They differ from those on the typical value
wherever the spread does."""

import numpy as np

from reportgen.inference.distributions import chi2_upper
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.other_effects import with_effects
from reportgen.least_squares.residuals import Residuals
from reportgen.rows.dataset import Dataset

_STEPS = 25
_SETTLED = 1e-6
_RATE = 0.01
_WIDEST = 200


def of_the_mean(model: FittedModel, data: Dataset) -> FittedModel | None:
    """A gamma regression of each outcome's ratio to its fitted typical value, with robust errors.
    None unless those ratios clearly depend on the predictors."""
    fit, unit = model.solution, model.design.scale.log_unit
    if not unit or model.design.scale.is_shifted or model.is_exact or not 1 < fit.rank <= _WIDEST:
        return None
    residuals = Residuals.of_sample(fit, data)
    tested = residuals.tested
    logs, weight = unit * residuals.raw[tested], residuals.rows.root_weight[tested]
    q = residuals.q[tested]
    to_shift = np.linalg.pinv(q)
    shift = to_shift @ weight * np.log(np.exp(logs).mean())
    for _ in range(_STEPS):
        excess = np.expm1(logs - q @ shift / weight)
        shift = shift + (step := to_shift @ (weight * np.minimum(excess, 20)))
        if np.abs(q @ step / weight).max() < _SETTLED:
            break
    scores = to_shift * (weight * excess / residuals.room[tested])
    differences = scores - to_shift * (weight * logs / residuals.room[tested])
    slopes = fit.to_estimates[fit.terms >= 0]
    statistics = (slopes @ shift) ** 2 / (((slopes @ differences) ** 2).sum(axis=1) + 1e-300)
    if chi2_upper(statistics.max(), 1) * len(slopes) >= _RATE:
        return None
    return with_effects(
        model,
        shift / unit,
        scores @ scores.T / unit**2,
        min(model.covariance.df, len(q) - fit.rank),
    )
