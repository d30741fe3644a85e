"""A yes or a no, or the share of some trials that were a yes: logistic regression."""

from typing import Any

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.family import Generalised

_SUREST = 36  # log-odds: beyond them 1 - p has no digits left


def _entropies(share: Array) -> Array:
    return np.asarray(special.entr(share) + special.entr(1 - share))


def _has_shares(outcome: Array) -> bool:
    return bool(outcome @ (1 - outcome))


class Binomial(Distribution):
    name, checks, r_family = "binomial", ("calibration", "separation"), "binomial()"
    needs = "two values, or shares from 0 to 1"
    r_counts = "c(prior, prior * outcome)"
    is_chance, absorbed_by = True, "gaussian"

    def link(self, mean: Any) -> Any:
        return special.logit(mean)

    def mean(self, linear: Any) -> Any:
        return 1 / (1 + np.exp(-np.clip(linear, -_SUREST, _SUREST)))

    def slope(self, mean: Array) -> Array:
        return np.asarray(mean * (1 - mean))

    def bend(self, mean: Array) -> Array:
        return np.asarray(1 - 2 * mean)

    def variance(self, mean: Array) -> Array:
        return np.asarray(mean * (1 - mean))

    def is_impossible(self, outcome: Array) -> Array:
        return (outcome < 0) | (outcome > 1)

    def first_mean(self, outcome: Array, weights: Array) -> Array:
        return np.asarray((weights * outcome + 0.5) / (weights + 1))

    def deviances(self, outcome: Array, linear: Array, mean: Array) -> Array:
        loss = np.maximum(linear, 0) - outcome * linear - np.log(np.maximum(mean, 1 - mean))
        return np.asarray(2 * (loss - _entropies(outcome) if _has_shares(outcome) else loss))

    def saturated(self, outcome: Array, weights: Array) -> float:
        """A weight is a number of trials."""
        if not _has_shares(outcome):
            return 0.0
        events = weights * outcome
        ways = -np.log1p(weights) - special.betaln(events + 1, weights - events + 1)
        return float(ways.sum() - weights @ _entropies(outcome))

    def tails(
        self, outcome: Array, mean: Array, weights: Array, dispersion: float
    ) -> tuple[Array, Array]:
        return outcome * (1 - mean), 1 - (1 - outcome) * mean


FAMILY = Generalised(Binomial())
