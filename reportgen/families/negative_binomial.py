"""A count whose variance is mean + mean² / theta, fitted as MASS::glm.nb() fits it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from scipy import special

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.families.generalised.counting import count_tails, log_ratios
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.family import Generalised
from reportgen.families.generalised.iteration import maximised
from reportgen.families.generalised.working import LinearPredictor, Working, working_of
from reportgen.families.poisson import Poisson
from reportgen.inference.distributions import chi2_upper
from reportgen.inference.family import Family, InR
from reportgen.inference.fitted_model import JointTest
from reportgen.least_squares.solution import Solution
from reportgen.results.models import FitSummary
from reportgen.rows.dataset import Dataset

_LEAST_EXCESS = 0.01  # in standard errors: with less, theta is too large to tell from infinity
_GREATEST_SEARCHED = 1e4  # theta


@dataclass(frozen=True)
class NegativeBinomial(Distribution):
    theta: float = 1.0

    name, checks = "negative_binomial", Poisson.checks
    r_family, needs = Poisson.r_family, Poisson.needs
    is_canonical, parameters = False, 1

    @property
    def own_parameter(self) -> float:
        return self.theta

    def variance(self, mean: Array) -> Array:
        return np.asarray(mean + mean * mean / self.theta)

    def information(self, outcome: Array, mean: Array) -> Array:
        return np.asarray(mean * self.theta * (outcome + self.theta) / (mean + self.theta) ** 2)

    def deviances(self, outcome: Array, linear: Array, mean: Array) -> Array:
        shrunk = (outcome + self.theta) * np.log1p((outcome - mean) / (mean + self.theta))
        return np.asarray(2 * (log_ratios(outcome, linear) - shrunk))

    def saturated(self, outcome: Array, weights: Array) -> float:
        counts, places = np.unique(outcome, return_inverse=True)
        theta = self.theta
        each = -special.betaln(counts + 1, theta) - np.log(counts + theta)
        each += special.xlogy(counts, counts / (counts + theta)) - theta * np.log1p(counts / theta)
        return float(weights @ each[places])

    def own_slopes(self, outcome: Array, mean: Array, weights: Array) -> Array:
        """In the log of theta."""
        (counts, places), theta = np.unique(outcome, return_inverse=True), self.theta
        first = (special.digamma(counts + theta) - special.digamma(theta))[places]
        second = (special.zeta(2, theta) - special.zeta(2, counts + theta))[places]
        gap = (mean - outcome) / (mean + theta)
        score = theta * weights @ (first - np.log1p(mean / theta) + gap)
        information = weights @ (second - (mean / theta - gap) / (mean + theta))
        return np.array([score, theta**2 * information - score])

    def stepped(self, slopes: Array) -> tuple[Self, float]:
        score, information = slopes
        step = float(score / max(information, abs(score), 1e-300))
        return replace(self, theta=self.theta * math.exp(step)), step * score

    def halfway_to(self, other: Self) -> Self:
        return replace(self, theta=math.sqrt(self.theta * other.theta))

    def for_search(
        self, outcome: Array, weights: Array, pilot: Callable[[Distribution], Array]
    ) -> Distribution:
        mean = pilot(Poisson())
        excess = weights @ (((outcome - mean) ** 2 - mean) / (1 + mean) ** 2)
        squares = weights @ (mean / (1 + mean)) ** 2
        return NegativeBinomial(squares / max(excess, squares / _GREATEST_SEARCHED))

    def tails(
        self, outcome: Array, mean: Array, weights: Array, dispersion: float
    ) -> tuple[Array, Array]:
        return count_tails(outcome, mean, self.variance(mean))


class _AtItsLimit(Poisson):
    """The likelihood is greatest where theta is infinite."""

    name, parameters = NegativeBinomial.name, 1


def _excess(block: Block, problem: Working) -> Array:
    at = problem.position(block)
    squares = (at.outcome - at.mean) ** 2 - at.outcome
    return np.array([at.weights @ squares, at.weights @ at.mean**2])


class _Family(Generalised):
    def test_against(self, other: Family, gain: float) -> JointTest | None:
        """Poisson's lies at the edge of theta's range, which halves the p-value."""
        if other.name != Poisson.name:
            return None
        gain = max(gain, 0)
        return JointTest(1, gain, gain, chi2_upper(gain, 1) / 2 if gain > 1e-8 else 1.0)

    def to_r(self, fit: FitSummary) -> InR:
        """glm.nb() can find neither an infinite theta nor Firth's estimates."""
        plain = super().to_r(fit)
        if fit.theta is None:
            return plain._replace(further_parameters=1)
        held = plain._replace(family=f"MASS::negative.binomial({fit.theta!r})")
        if fit.separated:
            refit = "firth_by_steps(glm(formula, family, d, weights = weight))"
            return held._replace(own_fit=refit, further_parameters=1)
        return held._replace(
            own_fit="MASS::glm.nb(formula, d, weights = weight, control = exactly)"
        )

    def maximised(self, problem: Working, data: Dataset) -> Solution:
        """From the Poisson fit, whose excess of variance gives the first theta."""
        fit = maximised(replace(problem, distribution=_AtItsLimit()), data)
        excess, squares = data.fold(partial(_excess, problem=working_of(fit)), problem.joint.width)
        if excess < _LEAST_EXCESS * math.sqrt(2 * squares):
            return fit
        distribution, start = NegativeBinomial(squares / excess), LinearPredictor.of(fit)
        return maximised(replace(problem, distribution=distribution, predictor=start), data)


FAMILY = _Family(NegativeBinomial())
