"""What the search makes least: the error on each row when that row is left out."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.families.generalised.distribution import Distribution
from reportgen.search.fits import Fit, Residuals
from reportgen.search.frames import Frame
from reportgen.search.structure import Structure

ALONE = 1 - 1e-6  # the leverage of a row that has a coefficient to itself
_EXACT = 1e-13  # of the response's sum of squares
_MOST_ITERATIONS = 12
_SETTLED = 0.05  # a change in deviance
_LEAST_WEIGHT = 1e-6  # of the mean one


@dataclass(frozen=True, eq=False)
class Squares:
    """For a response that is fitted by least squares."""

    frame: Frame
    outcome: Array  # over the frame's rows, like the offset
    offset: Array

    @cached_property
    def _target(self) -> Array:
        """Centred, so that a large mean costs no digits."""
        target = self.outcome - self.offset
        return np.asarray(target - target.mean())

    @cached_property
    def _floor(self) -> float:
        return _EXACT * float(self.frame.weights @ self._target**2) + 1e-300

    def fit(self, model: Structure, near: Fit | None = None, leverage: Array | None = None) -> Fit:
        """`near` is the fit of a similar model, and `leverage` this one's under those weights."""
        return Fit.of(self.frame, model, self._target, leverage)

    def misses(self, fit: Fit, residuals: Residuals) -> Array:
        """Weighted. A row that is alone in its level is left to the mean of the others."""
        if residuals.leverage.max() < ALONE:
            return np.asarray(residuals.weighted / (1 - residuals.leverage))
        is_alone, frame = residuals.leverage >= ALONE, fit.frame
        from_mean = (fit.target - frame.weights @ fit.target / frame.total) * frame.root
        room = np.where(is_alone, 1, 1 - residuals.leverage)
        return np.where(is_alone, from_mean, residuals.weighted / room)

    def linear(self, fit: Fit) -> Array:
        return np.asarray(self.outcome - fit.weighted / fit.frame.root)

    def left_out(self, fit: Fit) -> Array:
        """Each row's linear predictor, from a fit without it."""
        return np.asarray(self.outcome - self.misses(fit, fit.residuals) / fit.frame.root)

    def loss(self, fit: Fit, residuals: Residuals) -> float:
        misses = self.misses(fit, residuals)
        return float(misses @ misses) + self._floor

    def gain(self, fit: Fit, before: float, after: float) -> float:
        """From one loss to another, in units of deviance."""
        return len(self.outcome) * math.log(before / after)

    def gains(self, fit: Fit, squares: Any) -> Any:
        """From falls in the fit's residual sum of squares, in the same units."""
        whole = fit.squares + self._floor
        return -len(self.outcome) * np.log1p(-np.minimum(squares / whole, 1 - 1e-9))


@dataclass(frozen=True, eq=False)
class Deviance(Squares):
    """For the other families. A change is tried on the present fit's working problem, and then
    confirmed by a fit of its own."""

    distribution: Distribution

    def deviance(self, linear: Array) -> float:
        family = self.distribution
        return float(
            self.frame.weights @ family.deviances(self.outcome, linear, family.mean(linear))
        )

    def fit(self, model: Structure, near: Fit | None = None, leverage: Array | None = None) -> Fit:
        family, prior = self.distribution, self.frame.weights
        linear = self.linear(near) if near else family.link(family.first_mean(self.outcome, prior))
        deviance = math.inf
        for _ in range(_MOST_ITERATIONS):
            mean = family.mean(linear)
            slope = family.slope(mean)
            weights = slope / family.variance(mean) * slope
            least = _LEAST_WEIGHT * weights.mean()
            step = (self.outcome - mean) / slope * np.minimum(weights / least, 1)
            frame = replace(self.frame, weights=prior * np.maximum(weights, least))
            fit = Fit.of(frame, model, linear - self.offset + step)
            linear, before = self.linear(fit), deviance
            deviance = self.deviance(linear)
            if not abs(before - deviance) > _SETTLED * self.dispersion(fit):
                break
        return fit

    def linear(self, fit: Fit) -> Array:
        return np.asarray(self.offset + fit.target - fit.weighted / fit.frame.root)

    def _left_out(self, fit: Fit, residuals: Residuals) -> Array:
        return np.asarray(self.offset + fit.target - self.misses(fit, residuals) / fit.frame.root)

    def left_out(self, fit: Fit) -> Array:
        return self._left_out(fit, fit.residuals)

    def loss(self, fit: Fit, residuals: Residuals) -> float:
        return self.deviance(self._left_out(fit, residuals))

    def dispersion(self, fit: Fit) -> float:
        """Counts that vary more than their family says must not pass for a pattern."""
        if self.distribution.is_chance and self.frame.is_plain:
            return 1.0
        parameters = len(fit.places) + fit.frame.absorbed_leverage.sum()
        pearson = fit.squares / max(len(fit.weighted) - float(parameters), 1)
        return max(pearson, 1.0 if self.distribution.is_discrete else _EXACT)

    def gain(self, fit: Fit, before: float, after: float) -> float:
        return (before - after) / self.dispersion(fit)

    def gains(self, fit: Fit, squares: Any) -> Any:
        return squares / self.dispersion(fit)
