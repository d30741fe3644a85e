"""The sum of many rows' outcomes, with an interval that allows for errors that move together."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.fitted_model import FittedModel
from reportgen.results.predictions import Total
from reportgen.rows.summaries import Sums

_NUDGE = 1e-5


def held_within(ends: Array, fit: Array | float, bounds: tuple[float, float]) -> Array:
    """An interval's ends, cut to the bounds unless the value that it is around lies beyond them."""
    return np.where((bounds[0] <= fit) & (fit <= bounds[1]), np.clip(ends, *bounds), ends)


def mean_and_slope(model: FittedModel, linear: Array) -> tuple[Array, Array]:
    """Each row's mean outcome, and how fast it changes with the linear predictor."""
    mean, scale = model.family.mean, model.design.scale
    if model.family.has_additive_errors and not scale.steps:
        return linear, np.ones(len(linear))
    step = (
        _NUDGE * (model.covariance.dispersion**0.5 if model.family.has_additive_errors else 1)
        or _NUDGE
    )
    return mean(model, linear), (mean(model, linear + step) - mean(model, linear - step)) / (
        2 * step
    )


@dataclass(frozen=True)
class TotalSums(Sums):
    rows: float = 0
    fit: float = 0
    recorded: float = 0  # NaN if any row lacks it
    gradient: Any = 0  # in the model's effects
    by_level: Any = 0  # and in its absorbed levels
    noise: float = 0  # the variance that the rows' own errors give it
    projected: float = 0  # the standard error that the dynamics' estimates give it

    def expected_variance(self, model: FittedModel) -> float:
        variance = 0.0
        if np.ndim(self.gradient):
            leverage = 0.0
            if absorbed := model.solution.system.absorbed:
                leverage = absorbed.absorber.spread_of(self.by_level)
            variance = float(model.position_variances(self.gradient[None], leverage)[0])
        return float((variance**0.5 + self.projected) ** 2)

    def total(
        self, model: FittedModel, bounds: tuple[float, float] = (-math.inf, math.inf)
    ) -> Total:
        """`bounds` are those of one outcome."""
        expected, scale = self.expected_variance(model), model.design.scale
        is_skewed = self.fit > 0 and scale.log_unit is not None

        def ends(variance: float) -> Array:
            reach = model.critical * np.array([-1, 1])
            found = self.fit + reach * variance**0.5
            if is_skewed:
                spread = math.log1p(variance / self.fit**2)
                found = self.fit * np.exp(reach * spread**0.5 - spread / 2)
            return held_within(found, self.fit, (self.rows * bounds[0], self.rows * bounds[1]))

        (conf_low, conf_high), (pred_low, pred_high) = ends(expected), ends(expected + self.noise)
        if model.family.likelihood(model) == "probability":  # a count of events is whole
            pred_low, pred_high = np.floor(pred_low), np.ceil(pred_high)
        return Total(
            rows=round(self.rows),
            fit=self.fit,
            conf_low=conf_low,
            conf_high=conf_high,
            pred_low=pred_low,
            pred_high=pred_high,
            recorded=self.recorded,
        )
