"""A positive amount whose spread is in proportion to its mean, with a log link."""

import math

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.family import Generalised


class Gamma(Distribution):
    name, checks, r_family = "gamma", ("normality", "homoscedasticity"), 'Gamma("log")'
    r_counts = None
    needs = "an amount above 0"
    is_discrete, is_canonical, parameters = False, False, 1

    def variance(self, mean: Array) -> Array:
        return mean * mean

    def information(self, outcome: Array, mean: Array) -> Array:
        return np.asarray(outcome / mean)

    def is_impossible(self, outcome: Array) -> Array:
        return outcome <= 0

    def first_mean(self, outcome: Array, weights: Array) -> Array:
        return outcome

    def deviances(self, outcome: Array, linear: Array, mean: Array) -> Array:
        gap = np.log(outcome) - linear
        return np.asarray(2 * (np.expm1(gap) - gap))

    def saturated(self, outcome: Array, weights: Array) -> float:
        """The part that doesn't depend on the dispersion."""
        return -float(weights @ np.log(outcome))

    def log_likelihood(self, deviance: float, saturated: float, weight: float) -> float:
        """As in R, the dispersion is the deviance per unit of weight."""
        if not deviance > 1e-20 * weight:
            return math.nan
        shape = weight / deviance
        return saturated + weight * (shape * math.log(shape) - shape - math.lgamma(shape) - 0.5)

    def dispersion_in_tails(self, pearson: float, deviance: float, df: int) -> float:
        """Close to the likelihood's own, which one wild row moves less than Pearson's."""
        average = deviance / df
        return average * (6 + average) / (6 + 2 * average)

    def tails(
        self, outcome: Array, mean: Array, weights: Array, dispersion: float
    ) -> tuple[Array, Array]:
        shape = weights / dispersion
        at_most = special.gammainc(shape, shape * outcome / mean)
        return at_most, at_most


FAMILY = Generalised(Gamma())
