"""Are the effects linear and additive, so that the errors have mean zero everywhere?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.curves import (
    Shape,
    Trial,
    curves,
    pairs,
    straightened,
    trials,
    whole_model_shapes,
)
from reportgen.checks.sample import Sample
from reportgen.checks.verdict import Probe, suggestive
from reportgen.config.schema import Linearity
from reportgen.models.distributions import f_upper
from reportgen.models.least_squares import Fit
from reportgen.models.residuals import Residuals, Sums
from reportgen.results.checks import Departure, Test

Search = Callable[[Sample], tuple[list[Shape], int]]

_EVERY_SEARCH = (curves, pairs, whole_model_shapes)
_FITTED = Departure(kind="fitted")
_DOMINANT = 0.5
_NAMED_ENOUGH = 0.7
_MOST_STEPS = 6
_WORTH_TAKING_OUT = 0.2  # of the limit


@dataclass(frozen=True)
class ResetSums(Sums):
    along_model: Array
    gram: Array
    along_residual: Array

    @classmethod
    def of(cls, residuals: Residuals) -> "ResetSums":
        fit, own = residuals.fit, residuals.own
        # With a constant in the model, centring leaves the span of the powers as it is.
        centre = fit.whole.centre[fit.model.response] * (fit.constant is not None)
        size = np.linalg.norm(fit.effects) / np.sqrt(fit.whole.weight) or 1.0
        fitted = (residuals.fitted[own] - centre) / size
        squares = fitted * fitted * residuals.rows.root_weight[own]
        powers = np.array([squares, squares * fitted])
        return cls(powers @ residuals.q[own], powers @ powers.T, powers @ residuals.scaled[own])

    def tests(self, fit: Fit, sample: Sample) -> dict[str, Test]:
        """Ramsey's (1969) RESET, with the square and cube of the fitted values."""
        if all(feature.is_category for feature in sample.predictors):
            return {"reset": Test(reason="categories_only")}
        scale = np.sqrt(np.maximum(np.diag(self.gram), 1e-300))
        beyond = (self.gram - self.along_model @ self.along_model.T) / np.outer(scale, scale)
        values, vectors = np.linalg.eigh(beyond)
        keep = values > 1e-12
        df = int(keep.sum())
        if not 0 < df < fit.df:
            return {"reset": Test(reason="too_few_rows" if df else "too_few_values")}
        explained = (((self.along_residual / scale) @ vectors)[keep] ** 2 / values[keep]).sum()
        statistic = explained / df / (max(fit.df - explained, 0) / (fit.df - df))
        p_value = f_upper(statistic, df, fit.df - df)
        return {"reset": Test(statistic=statistic, df=df, df_residual=fit.df - df, p_value=p_value)}


def _best(sample: Sample, alpha: float, searches: Sequence[Search]) -> tuple[Trial, float] | None:
    """The most telling shape, with its p-value multiplied by the number considered."""
    families = [search(sample) for search in searches]
    shapes = [shape for found, _ in families for shape in found]
    tried = sorted(trials(shapes, sample), key=lambda trial: -trial.gain)
    # Shapes that the model already has were never tests.
    count = sum(count for _, count in families) - len(shapes) + len(tried)
    if not tried:
        return None
    # The robust test is the costly part, and is made only where it could decide.
    strong = (t for t in tried if t.classical_p * count < alpha and t.p_value * count < alpha)
    if (surest := next(strong, None)) is None:
        surest, *rest = sorted(tried, key=lambda trial: trial.classical_p)
        for trial in rest:
            if trial.classical_p < surest.p_value and trial.p_value < surest.p_value:
                surest = trial
    evidence = min(surest.p_value * count, 1.0)
    # Once a departure is clear, the best fit names it. A steep curve can fit best and still have
    # a weak robust test, because it rests on a few rows of high leverage.
    return tried[0] if evidence < suggestive(alpha) and tried[
        0
    ].share > _DOMINANT else surest, evidence


def _forward(
    sample: Sample, limits: Linearity, searches: Sequence[Search]
) -> tuple[list[tuple[Trial, float]], Sample]:
    """Shapes added one at a time while there is evidence for one; the first is always listed."""
    steps: list[tuple[Trial, float]] = []
    while len(steps) < _MOST_STEPS and (found := _best(sample, limits.alpha, searches)):
        trial, evidence = found
        telling = evidence < suggestive(limits.alpha)
        material = trial.share >= _WORTH_TAKING_OUT * limits.max_share
        if not steps or (telling and material):
            steps.append(found)
        if not (telling and material):
            break
        sample = straightened(sample, trial)
        if trial.share > 1 - 1e-12:
            break
    return steps, sample


def least_evidence(sample: Sample, limits: Linearity) -> float:
    found = _best(sample, limits.alpha, _EVERY_SEARCH)
    return found[1] if found else 0.0


def _share(steps: list[tuple[Trial, float]]) -> float:
    return 1 - float(np.prod([1 - max(trial.share, 0) for trial, _ in steps]))


def probe(sample: Sample, limits: Linearity) -> Probe | None:
    steps, cleaned = _forward(sample, limits, _EVERY_SEARCH)
    if not steps:
        return None
    counted = [step for step in steps if step[1] < limits.alpha] or steps[:1]
    share, found = _share(counted), _departures(counted)

    def named() -> list[Departure]:
        """A bend along the fit tells nobody what to change, so named shapes take its place."""
        others = [
            step
            for step in _forward(sample, limits, (curves, pairs))[0]
            if step[1] < suggestive(limits.alpha)
        ]
        return _departures(others) + [_FITTED] * (_share(others) <= _NAMED_ENOUGH * share)

    return Probe(
        evidence=min(evidence for _, evidence in counted),
        size=share,
        limit=limits.max_share,
        is_large=share >= limits.max_share,
        departures=found,
        explain=named if _FITTED in found else None,
        take_out=None if cleaned is sample else lambda: cleaned,
    )


def _departures(steps: list[tuple[Trial, float]]) -> list[Departure]:
    found = (trial.shape.departure for trial, _ in steps)
    return list({(departure.kind, *departure.subjects): departure for departure in found}.values())


def interactions(sample: Sample, limits: Linearity) -> tuple[list[tuple[Trial, float]], int]:
    """Pairs that the model lacks, best first, with Bonferroni p-values, and how many there are.
    Curves go first: a bend in one of two correlated predictors mimics their interaction."""
    _, straight = _forward(sample, limits, (curves,))
    shapes, count = pairs(straight)
    tried = sorted(trials(shapes, straight), key=lambda trial: (trial.p_value, -trial.gain))
    count -= len(shapes) - len(tried)
    return [(trial, min(trial.p_value * count, 1.0)) for trial in tried], count if tried else 0
