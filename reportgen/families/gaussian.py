"""A numeric response, fitted by least squares as R's lm() fits it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.errors import DataError
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.inference.distributions import f_upper
from reportgen.inference.effects import Effects
from reportgen.inference.family import Family, InR, Reported
from reportgen.inference.fit_summary import fit_summary
from reportgen.inference.fitted_model import Estimates, FittedModel, JointTest
from reportgen.inference.moves import Move
from reportgen.inference.term_tests import overall_test, term_test
from reportgen.least_squares.residuals import Residuals
from reportgen.least_squares.solution import Solution, solve
from reportgen.least_squares.system import System, by_absorbed
from reportgen.results.models import ByHand, FitSummary, TermTest
from reportgen.rows.dataset import Dataset
from reportgen.rows.summaries import Sums


@dataclass(frozen=True)
class _OriginalScale(Sums):
    """What it takes to judge a fit on its response's original scale."""

    log_jacobian: float
    left_out_squares: float
    left_out_weight: float
    rows_without: int
    smearing: float  # the sum of back-transformed residuals (Duan 1983)


def _criteria(fit: Solution, log_jacobian: float) -> dict[str, float]:
    """As in R, the residual variance counts as a parameter."""
    if fit.is_exact:
        return {"aic": math.nan, "bic": math.nan}
    variance, parameters = fit.residual_squares / fit.rows, fit.parameters + 1
    deviance = fit.rows * (math.log(2 * math.pi * variance) + 1) - fit.factor.log_weight
    deviance -= 2 * log_jacobian
    return {"aic": deviance + 2 * parameters, "bic": deviance + math.log(fit.rows) * parameters}


class Gaussian:
    name = "gaussian"
    traits = FamilyTraits(name, has_link=False)
    has_additive_errors = True
    wider = None
    objective: Final = "squares"
    checks = ("collinearity", "linearity", "normality", "homoscedasticity", "independence")

    def solve(self, designs: Sequence[Design], data: Dataset) -> list[Solution | DataError]:
        found: dict[str, Solution | DataError] = {}
        for alike in by_absorbed(designs):
            system = System.of(alike, data)
            for design in alike:
                try:
                    found[design.name] = solve(design, system, data)
                except DataError as error:
                    found[design.name] = error
        return [found[design.name] for design in designs]

    def why_not_absorbed(self) -> str | None:
        return None

    def deviance(self, fit: Solution) -> float:
        return fit.residual_squares

    def link(self, response: Array) -> Array:
        return response

    def reported(self, effects: Effects, moves: Sequence[Move], found: Estimates) -> Reported:
        return Reported(self._on_own_scale(effects, found))

    def _on_own_scale(self, effects: Effects, found: Estimates) -> Estimates:
        """In percent for a log response, in points for a condition, and otherwise in its own
        units, at its typical value."""
        scale, fit = effects.model.design.scale, effects.model.solution
        if scale.classes:
            return found._replace(
                value=100 * found.value, low=100 * found.low, high=100 * found.high
            )
        if not scale.steps:
            return found
        linear = np.array([found.value, found.low, found.high])
        if scale.log_unit is None or scale.is_shifted:
            typical = Residuals.of_sample(fit, effects.data).fitted.mean()
            value, *ends = scale.backward(typical + linear / 2) - scale.backward(
                typical - linear / 2
            )
        else:
            value, *ends = 100 * np.expm1(scale.log_unit * linear)
        return found._replace(value=value, low=np.minimum(*ends), high=np.maximum(*ends))

    def dispersion(self, fit: Solution) -> float:
        return fit.sigma**2

    def ratios(self, linear: Array) -> Array | None:
        return None

    def doubts_dispersion(self, fit: Solution) -> bool:
        return False

    def response_spread(self, fit: Solution) -> float:
        return float(fit.factor.spreads[fit.response])

    def share(self, model: FittedModel, working: float) -> float:
        return working

    def studentised(self, model: FittedModel, rows: Block, working: Array) -> Array:
        return working

    def likelihood(self, model: FittedModel) -> str:
        return "density"

    def likelihood_ratio(self, model: FittedModel, gain: float, df: int) -> JointTest | None:
        """The F test is the same test."""
        return None

    def test_against(self, other: Family, gain: float) -> JointTest | None:
        return None

    def sums(self, residuals: Residuals) -> _OriginalScale:
        rows, design, tested = residuals.rows, residuals.fit.design, residuals.tested
        scale, misses = design.scale, (residuals.raw / residuals.room)[tested]
        jacobian = smearing = 0.0
        if scale.steps:
            original = scale.original(rows.block, design.learned)
            misses = original[tested] - scale.backward(residuals.response[tested] - misses)
            jacobian = scale.log_jacobian(original[residuals.own])
            smearing = float(np.exp((scale.log_unit or 0) * residuals.raw[residuals.own]).sum())
        weights = rows.root_weight[tested] ** 2
        without = len(rows.block) - rows.block.lead - len(weights)
        squares = float(weights @ misses**2)
        return _OriginalScale(jacobian, squares, float(weights.sum()), without, smearing)

    def summary(self, model: FittedModel) -> FitSummary:
        fit, original, overall = model.solution, model.family_sums, overall_test(model)
        uncentred = 1 - fit.residual_squares / fit.factor.norms[fit.response] ** 2
        within = 1 - fit.residual_squares / fit.factor.spreads[fit.response] ** 2
        left_out = math.sqrt(original.left_out_squares / (original.left_out_weight or math.nan))
        return fit_summary(
            model,
            overall,
            explained=1 - fit.residual_squares / np.float64(fit.total_squares),
            r_squared_uncentred=None if model.formula.intercept else uncentred,
            r_squared_within=within if fit.system.absorbed else None,
            sigma=fit.sigma,
            **_criteria(fit, original.log_jacobian),
            loo_rmse=0.0 if fit.is_exact else left_out,
            sum_sq_model=overall.sum_sq,
            sum_sq_residual=fit.residual_squares,
            sum_sq_total=overall.sum_sq + fit.residual_squares,
            rows_without_loo=original.rows_without,
            deviance=fit.residual_squares,
        )

    def criteria_as_fitted(self, model: FittedModel) -> dict[str, float]:
        return _criteria(model.solution, 0)

    def sequential_tests(self, model: FittedModel) -> list[TermTest]:
        """Each term after those before it, with the classical F whatever the errors."""
        fit, tests = model.solution, []
        for place in np.unique(fit.terms[fit.terms >= 0]).tolist():
            effects = fit.effects[fit.terms == place]
            df, sum_sq = len(effects), float(effects @ effects)
            statistic = math.nan if fit.is_exact else sum_sq / df / fit.sigma**2
            test = JointTest(df, sum_sq, statistic, f_upper(statistic, df, fit.df))
            tests.append(term_test(model.formula.terms[place], test))
        return tests

    def to_r(self, fit: FitSummary) -> InR | None:
        return None

    def by_hand(self, model: FittedModel) -> ByHand | None:
        """For a straight line, the five numbers from which its slope and intercept follow."""
        fit, design, factor = model.solution, model.design, model.solution.factor
        if (
            not (model.formula.intercept and fit.parameters == design.width == 2)
            or model.formula.offsets
        ):
            return None
        if design.names[1] != design.products[1][0][0].code:
            return None
        x, y = fit.columns[1], fit.response
        root = math.sqrt(factor.weight * (factor.rows - 1) / factor.rows)
        return ByHand(
            r=factor.r[1:, x] @ factor.r[1:, y] / (factor.spreads[x] * factor.spreads[y]),
            mean_x=factor.centre[x],
            mean_y=factor.centre[y],
            sd_x=factor.spreads[x] / root,
            sd_y=factor.spreads[y] / root,
        )

    def expected(self, model: FittedModel, linear: Array) -> Array:
        return np.asarray(model.design.scale.backward(linear))

    def mean(self, model: FittedModel, linear: Array) -> Array:
        scale, sigma = model.design.scale, model.solution.sigma
        if scale.log_unit:
            smearing = model.family_sums.smearing / model.rows
            return np.asarray(scale.backward(linear + np.log(smearing) / scale.log_unit))
        return np.asarray((scale.backward(linear - sigma) + scale.backward(linear + sigma)) / 2)

    def outcome_variance(self, model: FittedModel, linear: Array, weight: Array) -> Array:
        step = model.solution.sigma / np.sqrt(weight)
        return np.asarray(
            (self.mean(model, linear + step) - self.mean(model, linear - step)) ** 2 / 4
        )

    def outcomes(
        self, model: FittedModel, linear: Array, variance: Array, weight: Array
    ) -> dict[str, Array]:
        scale = model.design.scale
        spread = np.sqrt(variance + model.solution.sigma**2 / weight)
        margin = scale.direction * model.critical * spread
        found = {
            "pred_low": scale.backward(linear - margin),
            "pred_high": scale.backward(linear + margin),
        }
        if scale.log_unit or scale.is_root:
            found["mean"] = self.mean(model, linear)
        return found


FAMILY = Gaussian()
