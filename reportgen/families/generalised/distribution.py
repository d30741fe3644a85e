"""What sets one generalised family apart: a link, a variance and a likelihood."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from reportgen.arrays import Array

_WIDEST_LOG = 150  # so that a mean's square can't overflow


@dataclass(frozen=True)
class Distribution:
    """Its link is the log, unless a subclass says otherwise."""

    name: ClassVar[str]
    checks: ClassVar[tuple[str, ...]]  # beyond collinearity, linearity and independence
    r_family: ClassVar[str]
    r_counts: ClassVar[str | None] = "outcome"  # R gives a likelihood only if these are whole
    needs: ClassVar[str]  # what the response must be, for a message
    is_discrete: ClassVar[bool] = True  # its dispersion is 1, and so is not estimated
    is_canonical: ClassVar[bool] = True  # the observed information is the expected one
    absorbs: ClassVar[bool] = False  # an effect for each level leaves the others unbiased
    absorbed_by: ClassVar[str] = "poisson"  # if not, the family to suggest
    wider: ClassVar[str | None] = None  # the family to try where outcomes vary more than this says
    parameters: ClassVar[int] = 0  # that it estimates beside the coefficients
    # An outcome is a share of trials, which a weight counts, and the link is the logit.
    is_chance: ClassVar[bool] = False

    @property
    def greatest(self) -> float:
        """That an outcome can be."""
        return 1 if self.is_chance else np.inf

    @property
    def own_parameter(self) -> float | None:
        """One that widens the variance, if it has been fitted. The results call it theta."""
        return None

    def link(self, mean: Any) -> Any:
        return np.log(mean)

    def mean(self, linear: Any) -> Any:
        return np.exp(np.clip(linear, -_WIDEST_LOG, _WIDEST_LOG))

    def slope(self, mean: Array) -> Array:
        """Of the mean, in the linear predictor."""
        return mean

    def bend(self, mean: Array) -> Array | float:
        """The slope's own slope, over the slope."""
        return 1.0

    def variance(self, mean: Array) -> Array:
        raise NotImplementedError

    def information(self, outcome: Array, mean: Array) -> Array:
        """The observed one, where the link is not canonical. Newton's steps need it."""
        raise NotImplementedError

    def is_impossible(self, outcome: Array) -> Array:
        return outcome < 0

    def first_mean(self, outcome: Array, weights: Array) -> Array:
        """Where fitting starts, as in R."""
        return outcome + 0.1

    def deviances(self, outcome: Array, linear: Array, mean: Array) -> Array:
        """Of each row, at unit weight."""
        raise NotImplementedError

    def saturated(self, outcome: Array, weights: Array) -> float:
        """The log-likelihood of a model that fits every row exactly."""
        raise NotImplementedError

    def log_likelihood(self, deviance: float, saturated: float, weight: float) -> float:
        return saturated - deviance / 2

    def own_slopes(self, outcome: Array, mean: Array, weights: Array) -> Array:
        """The score and the information of a parameter of its own."""
        return np.zeros(2)

    def stepped(self, slopes: Array) -> tuple[Self, float]:
        """With that parameter moved by a Newton step, and twice the log-likelihood it gains."""
        return self, 0.0

    def halfway_to(self, other: Self) -> Self:
        return self

    def for_search(
        self, outcome: Array, weights: Array, pilot: Callable[["Distribution"], Array]
    ) -> "Distribution":
        """With that parameter fixed. `pilot` gives the means of a model of main effects."""
        return self

    def dispersion_in_tails(self, pearson: float, deviance: float, df: int) -> float:
        return pearson / df

    def tails(
        self, outcome: Array, mean: Array, weights: Array, dispersion: float
    ) -> tuple[Array, Array]:
        """The chance of less than each outcome, and of no more than it."""
        raise NotImplementedError

    def outcome_variance(self, mean: Array, weights: Array, scatter: Array) -> Array:
        """Of one new outcome. `scatter` is (a, b), where the fitted rows' variance was about
        a × mean + b × mean²."""
        return np.asarray(self.variance(mean) / weights)
