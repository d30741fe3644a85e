"""A count whose variance is its mean, with a log link."""

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.families.generalised.counting import count_tails, log_ratios
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.family import Generalised


class Poisson(Distribution):
    name, checks, r_family = "poisson", ("dispersion", "zeros"), "poisson()"
    needs = "a count, of 0 or more"
    absorbs, wider = True, "negative_binomial"

    def variance(self, mean: Array) -> Array:
        return mean

    def deviances(self, outcome: Array, linear: Array, mean: Array) -> Array:
        return np.asarray(2 * (log_ratios(outcome, linear) - (outcome - mean)))

    def saturated(self, outcome: Array, weights: Array) -> float:
        each = special.xlogy(outcome, outcome) - outcome - special.gammaln(outcome + 1)
        return float(weights @ each)

    def tails(
        self, outcome: Array, mean: Array, weights: Array, dispersion: float
    ) -> tuple[Array, Array]:
        """As wide as the counts were found to be, so that one fault is not taken for others."""
        return count_tails(outcome, mean, dispersion * mean)

    def outcome_variance(self, mean: Array, weights: Array, scatter: Array) -> Array:
        """Counts that varied more than the family says will go on doing so."""
        return np.asarray((scatter[0] + scatter[1] * mean) * mean / weights)


FAMILY = Generalised(Poisson())
