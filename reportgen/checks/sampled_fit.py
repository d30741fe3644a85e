"""A model with a link on the sampled rows: their outcomes beside its means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.checks.check import CheckInput
from reportgen.checks.features import Feature, bins, rank_shares
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.shape_search import EVERY_SHAPE, Search, forward
from reportgen.checks.verdict import Detection, grade, suggestive
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.working import scores_between, working_of
from reportgen.results.checks import Finding, Test
from reportgen.rows.dataset import weights_of

_REFITTING_STEPS = 8
_LONGEST_STEP = 2  # of a row's linear predictor
_WORTH_TAKING_OUT = 0.005  # of the residual variance


@dataclass(frozen=True)
class SampledFit:
    family: Distribution
    sample: ResidualSample
    outcome: Array
    weights: Array  # the config's
    linear: Array

    @classmethod
    def of(cls, given: CheckInput) -> "SampledFit":
        """Without the rows of absorbed levels that have only zeros, which say nothing."""
        problem, block = working_of(given.model.solution), given.data.sample
        design, sample = given.model.design, given.sample
        if problem.sure_levels:
            sample = sample.only(problem.sure_sides(block)[sample.rows] == 0)
        return cls(
            problem.distribution,
            sample,
            design.scale.original(block, design.learned)[sample.rows],
            weights_of(block, problem.weights)[sample.rows],
            sample.fitted.values[sample.rows],
        )

    def __len__(self) -> int:
        return len(self.outcome)

    @cached_property
    def mean(self) -> Array:
        return np.asarray(self.family.mean(self.linear))

    @cached_property
    def pearson(self) -> Array:
        variance = self.family.variance(self.mean) / self.weights
        return np.asarray((self.outcome - self.mean) / np.sqrt(variance))

    @cached_property
    def root_information(self) -> Array:
        variance = self.family.variance(self.mean) / self.weights
        return np.asarray(self.family.slope(self.mean) / np.sqrt(variance))

    def scores(self, rows: Array) -> Array:
        """Quantile residuals, for the rows with these numbers."""
        deviance = float(self.weights @ self.family.deviances(self.outcome, self.linear, self.mean))
        dispersion = self.family.dispersion_in_tails(
            float(self.pearson @ self.pearson), deviance, self.sample.df
        )
        tails = self.family.tails(self.outcome, self.mean, self.weights, dispersion)
        return scores_between(*tails, rows)

    def groups(self, count: int) -> Array:
        """Of about equal size, by the mean. Some are empty where rows tie."""
        return bins(rank_shares(self.linear), count)

    def straightened(
        self, alpha: float, searches: Sequence[Search] = EVERY_SHAPE
    ) -> "SampledFit | None":
        """Refitted with the curves and interactions that the model lacks, if there are any."""
        _, wider = forward(self.sample, alpha, _WORTH_TAKING_OUT, searches)
        return None if wider is self.sample else self.refitted(wider)

    def refitted(self, wider: ResidualSample) -> "SampledFit":
        """With all the columns that `wider` spans. One linear step would leave some of a steep
        curve, which would pass for other faults."""
        places = np.arange(len(wider.fitted.values))
        keep = np.isin(places[self.sample.rows], places[wider.rows])
        fit = SampledFit(
            self.family, wider, *(v[keep] for v in (self.outcome, self.weights, self.linear))
        )
        columns = wider.q / wider.root_weight[:, None]
        for _ in range(_REFITTING_STEPS):
            weighted = columns * fit.root_information[:, None]
            step = np.linalg.lstsq(weighted.T @ weighted, fit.pearson @ weighted, rcond=1e-10)[0]
            move = columns @ step
            fit = replace(
                fit, linear=fit.linear + move / max(np.abs(move).max() / _LONGEST_STEP, 1)
            )
            slopes = fit.family.own_slopes(fit.outcome, fit.mean, fit.weights)
            fit = replace(fit, family=fit.family.stepped(slopes)[0])
        fitted, root_weight = wider.fitted.values.copy(), fit.root_information
        fitted[wider.rows] = fit.linear
        moved = replace(wider, root_weight=root_weight, fitted=Feature("fitted", fitted))
        sample = moved.refitted(fit.pearson, columns * root_weight[:, None])
        return replace(fit, sample=sample if len(sample) == len(moved) else wider)


Detect = Callable[[SampledFit], Detection]


def finding_of(
    given: CheckInput,
    detect: Detect,
    alpha: float,
    tests: dict[str, Test],
    straightened: Callable[[SampledFit], SampledFit | None],
) -> Finding:
    """What a missing curve explains, or the detection's own `follows`, is not a failure."""
    fit = SampledFit.of(given)
    found = shown = detect(fit)
    before, after = None, []
    if found.is_large and found.evidence < suggestive(alpha) and (straight := straightened(fit)):
        before, found, after = found, detect(straight), ["linearity"]
    status, reason = grade(found, before, alpha, 1)
    if found.follows and status != "pass":
        status, reason, after = "warn", "follows", [found.follows]
    elif reason != "follows":
        # The plots show the model as it is, and so do the numbers, unless the verdict differs.
        agrees = (
            shown.is_violation(alpha) == (status == "fail") and shown.is_large == found.is_large
        )
        shown, after = (shown, []) if agrees else (found, after)
    shown = replace(shown, evidence=found.evidence)
    return shown.as_finding(status, reason, tests, after, given.model.rows)


def normalised_after(given: CheckInput, cleaned: ResidualSample) -> ResidualSample:
    """The quantile residuals of the model with all that was taken out of `cleaned` added to it."""
    if cleaned is given.sample or cleaned.scores is None or cleaned.absorbed:
        return cleaned.normalised
    fit, scores = SampledFit.of(given).refitted(cleaned), cleaned.scores.copy()
    scores[fit.sample.rows] = fit.scores(given.data.sample.rows[fit.sample.rows])
    return replace(fit.sample, scores=scores).normalised
