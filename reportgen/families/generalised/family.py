"""A family that is fitted by maximum likelihood, as R's glm() fits it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.design.joint import JointDesign
from reportgen.errors import DataError
from reportgen.families.generalised.averaging import averaged
from reportgen.families.generalised.counting import count_quantile, gamma_quantile
from reportgen.families.generalised.distribution import Distribution
from reportgen.families.generalised.iteration import maximised
from reportgen.families.generalised.outcomes import outcomes_of
from reportgen.families.generalised.totals import Totals
from reportgen.families.generalised.working import Working, working_of
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.inference.distributions import chi2_upper, f_upper, normal_quantile
from reportgen.inference.effects import Effects
from reportgen.inference.family import Family, InR, Reported
from reportgen.inference.fit_summary import fit_summary
from reportgen.inference.fitted_model import Estimates, FittedModel, JointTest
from reportgen.inference.moves import Move
from reportgen.inference.term_tests import overall_test
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution
from reportgen.results.models import ByHand, FitSummary, Separated, TermTest
from reportgen.rows.dataset import Dataset, weights_of
from reportgen.rows.summaries import Each

# Lenient, since robust errors cost little.
_DOUBT_ABOVE, _DOUBT_BELOW, _NOTABLE_DISPERSION = 0.05, 0.005, 0.1


def _level_totals(block: Block, design: Design) -> Each:
    outcome = design.scale.original(block, design.learned)
    return Each([np.bincount(g.levels(block), outcome, len(g)) for g in design.groupings])


@dataclass(frozen=True)
class Generalised:
    distribution: Distribution
    has_additive_errors = False

    @property
    def name(self) -> str:
        return self.distribution.name

    @property
    def checks(self) -> tuple[str, ...]:
        return ("collinearity", "linearity", "independence", *self.distribution.checks)

    @property
    def traits(self) -> FamilyTraits:
        return FamilyTraits(self.name, has_link=True, is_chance=self.distribution.is_chance)

    @property
    def wider(self) -> str | None:
        return self.distribution.wider

    @property
    def objective(self) -> Distribution | None:
        return self.distribution

    def solve(self, designs: Sequence[Design], data: Dataset) -> list[Solution | DataError]:
        # The many passes are quicker at hand than on a cluster.
        data = data.sampled if len(data.sample) == data.rows and not data.frequency else data
        found: list[Solution | DataError] = []
        for design in designs:
            try:
                fit = self.maximised(self._problem(design, data), data)
                problem = replace(working_of(fit), baseline=_baseline(working_of(fit), data))
                found.append(replace(fit, system=replace(fit.system, problem=problem)))
            except DataError as error:
                found.append(error)
        return found

    def maximised(self, problem: Working, data: Dataset) -> Solution:
        return maximised(problem, data)

    def _problem(self, design: Design, data: Dataset) -> Working:
        outcomes = outcomes_of(design, self.distribution, data)
        problem = Working(
            JointDesign.of([design]), data.weights, design, self.distribution, outcomes
        )
        if not design.groupings:
            return problem
        look = partial(_level_totals, design=design)
        totals = zip(data.fold(look).items, design.groupings, strict=True)
        # -1 for a level that has only zeros, and 1 for one that has only events.
        sure = tuple(
            1.0 * (t == self.distribution.greatest * g.counts) - (t == 0) for t, g in totals
        )
        return replace(problem, sure_levels=sure if any(map(np.any, sure)) else ())

    def why_not_absorbed(self) -> str | None:
        if self.distribution.absorbs:
            return None
        other = self.distribution.absorbed_by
        return (
            f"in the family {self.name} an effect for every level biases the other estimates or "
            "their errors, unless each level has many rows (the incidental parameters problem). "
            f"If each has, write + in place of |. Otherwise use family: {other}, which has no "
            "such bias."
        )

    def deviance(self, fit: Solution) -> float:
        problem = working_of(fit)
        return problem.deviance - 2 * problem.saturated

    def link(self, response: Array) -> Array:
        return np.asarray(self.distribution.link(response))

    def reported(self, effects: Effects, moves: Sequence[Move], found: Estimates) -> Reported:
        """In percentage points for a chance, in percent for a rate, since the rows' exposures
        differ, and otherwise in the response's units."""
        if effects.model.design.exposure:
            value, low, high = (100 * np.expm1(v) for v in (found.value, found.low, found.high))
            return Reported(found._replace(value=value, low=low, high=high))
        return averaged(self.distribution, effects, moves, found)

    def ratios(self, linear: Array) -> Array | None:
        return np.exp(linear)

    def dispersion(self, fit: Solution) -> float:
        return 1.0 if self.distribution.is_discrete else fit.sigma**2

    def doubts_dispersion(self, fit: Solution) -> bool:
        """A plain yes or no can't have another, and theta has been fitted to it."""
        problem, ratio = working_of(fit), fit.sigma**2
        is_plain = problem.distribution.is_chance and problem.has_exact_tails
        if not problem.distribution.is_canonical or (is_plain and not problem.weights):
            return False
        above = float(chi2_upper(fit.residual_squares, fit.df))
        if problem.sure_levels and ratio < 1:
            return False
        is_clear = above < _DOUBT_ABOVE or 1 - above < _DOUBT_BELOW
        return is_clear and abs(math.log(ratio or 1e-300)) > _NOTABLE_DISPERSION

    def response_spread(self, fit: Solution) -> float:
        return math.sqrt(fit.factor.weight)

    def share(self, model: FittedModel, working: float) -> float:
        """The last step's sums of squares, scaled to the deviance that the terms explain."""
        return _of_deviance(working, model.solution, model.summary.r_squared or 0)

    def studentised(self, model: FittedModel, rows: Block, working: Array) -> Array:
        """The normal score of an outcome at least as far out."""
        problem = working_of(model.solution)
        if not problem.has_exact_tails:
            return working
        below, at_most = problem.tails(rows, model.positions(rows).linear, model.solution)
        chance = np.clip(np.minimum(at_most, 1 - below), 1e-16, 0.5)
        return np.asarray(-normal_quantile(chance) * np.sign(working))

    def test_against(self, other: Family, gain: float) -> JointTest | None:
        return None

    def sums(self, residuals: Residuals) -> Totals:
        return Totals.of(residuals)

    def likelihood(self, model: FittedModel) -> str:
        problem, family = working_of(model.solution), self.distribution
        if not family.is_discrete:
            # R counts a weight as so many rows here, and as a precision in lm().
            return "weighted density" if problem.weights else "density"
        is_count = not (problem.outcomes.fractions or (problem.weights and family.is_chance))
        return "probability" if is_count else self.name

    def likelihood_ratio(self, model: FittedModel, gain: float, df: int) -> JointTest | None:
        if model.covariance.errors.is_robust or model.is_exact or not df:
            return None
        statistic = max(gain, 0) / df / model.covariance.dispersion
        return JointTest(df, gain, statistic, f_upper(statistic, df, model.covariance.df))

    def summary(self, model: FittedModel) -> FitSummary:
        fit, sums, problem = model.solution, model.family_sums, working_of(model.solution)
        family, weight, overall = problem.distribution, problem.outcomes.weight, overall_test(model)
        if fit.constant is not None and not fit.system.absorbed:
            gain = sums.null_deviance - sums.deviance
            overall = self.likelihood_ratio(model, gain, overall.df) or overall
        explained = 1 - sums.deviance / np.float64(sums.null_deviance)
        best = family.log_likelihood(sums.deviance, problem.saturated, weight)
        left_out_weight = sums.left_out_weight or math.nan
        left_out = sums.left_out_deviance * weight / left_out_weight
        parameters, separation = fit.parameters + family.parameters, problem.separation
        return fit_summary(
            model,
            overall,
            explained,
            r_squared_within=_within(fit, explained) if fit.system.absorbed else None,
            sigma=None,
            aic=-2 * best + 2 * parameters,
            bic=-2 * best + math.log(fit.rows) * parameters,
            loo_rmse=math.sqrt(sums.left_out_squares / left_out_weight),
            loo_loss=-family.log_likelihood(left_out, problem.saturated, weight) / weight,
            sum_sq_model=None,
            sum_sq_residual=None,
            sum_sq_total=None,
            rows_without_loo=sums.rows_without,
            deviance=sums.deviance,
            null_deviance=sums.null_deviance,
            dispersion=fit.sigma**2,
            mean=problem.outcomes.mean,
            theta=family.own_parameter,
            auc=sums.ranking.auc if sums.ranking else None,
            log_loss=sums.ranking.log_loss if sums.ranking else None,
            tenths=sums.ranking.tenths() if sums.ranking else [],
            separated=separation and Separated(terms=list(separation.terms), rows=separation.rows),
        )

    def criteria_as_fitted(self, model: FittedModel) -> dict[str, float]:
        return {"aic": model.summary.aic or math.nan, "bic": model.summary.bic or math.nan}

    def sequential_tests(self, model: FittedModel) -> list[TermTest]:
        """None, since each would take a fit of its own."""
        return []

    def to_r(self, fit: FitSummary) -> InR:
        own = self.distribution
        return InR(own.r_family, own.r_counts, has_known_dispersion=own.is_discrete)

    def by_hand(self, model: FittedModel) -> ByHand | None:
        return None

    def expected(self, model: FittedModel, linear: Array) -> Array:
        return np.asarray(self.distribution.mean(linear))

    def mean(self, model: FittedModel, linear: Array) -> Array:
        return self.expected(model, linear)

    def outcome_variance(self, model: FittedModel, linear: Array, weight: Array) -> Array:
        family, sums = working_of(model.solution).distribution, model.family_sums
        mean = self.expected(model, linear)
        terms = sums.variance_terms if sums.scatter.any() else np.array([1.0, 0.0])
        return self.dispersion(model.solution) * family.outcome_variance(mean, weight, terms)

    def outcomes(
        self, model: FittedModel, linear: Array, variance: Array, weight: Array
    ) -> dict[str, Array]:
        """Quantiles of a distribution with the variance of the outcome and of the estimate."""
        problem, mean = working_of(model.solution), self.expected(model, linear)
        if self.distribution.is_chance:
            return {name: np.full(len(mean), np.nan) for name in ("pred_low", "pred_high")}
        spread = self.outcome_variance(model, linear, weight) + variance * mean**2
        is_count = self.distribution.is_discrete and problem.has_exact_tails
        quantile, tail = count_quantile if is_count else gamma_quantile, (1 - model.confidence) / 2
        return {
            "pred_low": quantile(tail, mean, spread),
            "pred_high": quantile(1 - tail, mean, spread),
        }


def _of_deviance(working: float, fit: Solution, explained: float) -> float:
    whole = 1 - fit.residual_squares / fit.total_squares
    return working * explained / whole if whole > 1e-12 else 0.0


def _within(fit: Solution, explained: float) -> float:
    """The terms' share of the deviance that the absorbed categories leave."""
    working = 1 - fit.factor.spreads[fit.response] ** 2 / fit.total_squares
    absorbed = _of_deviance(working, fit, explained)
    return float((explained - absorbed) / np.float64(1 - absorbed))


def _baseline(problem: Working, data: Dataset) -> float:
    family, design = problem.distribution, problem.design
    if not design.formula.offsets:
        return float(family.link(problem.outcomes.mean))
    from_offset = partial(_baseline_slopes, problem=problem)
    baseline = float(family.link(problem.outcomes.mean) - design.offset(data.sample).mean())
    for _ in range(100):
        score, information = data.fold(partial(from_offset, baseline=baseline))
        baseline += float(np.clip(score / information, -1, 1))
        if abs(score) < 1e-5 * information:
            break
    return baseline


def _baseline_slopes(block: Block, problem: Working, baseline: float) -> Array:
    family, design = problem.distribution, problem.design
    outcome, weights = (
        design.scale.original(block, design.learned),
        weights_of(block, problem.weights),
    )
    mean = family.mean(baseline + design.offset(block))
    slope = family.slope(mean)
    information = slope if family.is_canonical else family.information(outcome, mean)
    score = slope / family.variance(mean) * (outcome - mean)
    return np.array([weights @ score, weights @ information])
