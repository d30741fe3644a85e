"""The fitted model: what effects, predictions, checks and drift all work from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reportgen.arrays import WIDE, Array, complement
from reportgen.blocks.block import Block
from reportgen.design.design import Design
from reportgen.formulas.directives import bounds
from reportgen.formulas.formula import Formula, Term
from reportgen.formulas.tree import Node
from reportgen.inference.covariance import Covariance, Estimator
from reportgen.inference.distributions import f_upper, t_critical, t_two_sided
from reportgen.inference.extremes import Extremes
from reportgen.inference.family import Family
from reportgen.least_squares.residuals import ResidualMoments
from reportgen.least_squares.solution import Solution
from reportgen.results.models import FitSummary
from reportgen.rows.profiles import Profile

_NEARLY_ALL = 0.8
# Coefficients at once; beyond it, chosen errors' own test is only noise.
_MOST_TESTED_ROBUSTLY = 200


class Estimates(NamedTuple):
    value: Array
    std_error: Array
    statistic: Array
    p_value: Array
    low: Array
    high: Array


class Positions(NamedTuple):
    contrasts: Array  # NaN for a row that can't be predicted
    linear: Array
    absorbed_leverage: Array
    is_defined: Array
    is_estimable: Array


class JointTest(NamedTuple):
    df: int
    sum_sq: float
    statistic: float
    p_value: float
    own_df: float = np.nan  # of its denominator, where the coefficients have their own


@dataclass(frozen=True)
class FittedModel:
    """It holds summaries of the fitted rows, never the rows.

    Anything linear in the coefficients is a *contrast*: a row of weights on the solution's
    effects. `contrasts`, `positions` and `coefficient_contrasts` make them, and `estimates` and
    `test` take them, so that only this package needs to know the coordinates.
    """

    family: Family
    solution: Solution
    estimator: Estimator
    covariance: Covariance
    confidence: float
    profile: Profile  # the columns' ranges and levels
    extremes: Extremes
    moments: ResidualMoments
    family_sums: Any
    shift: Array | None = None  # how far another fit has moved its effects

    @property
    def design(self) -> Design:
        return self.solution.design

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def formula(self) -> Formula:
        return self.design.formula

    @property
    def rows(self) -> int:
        return self.solution.rows

    @property
    def rank(self) -> int:
        """The number of coefficients that were fitted, absorbed ones included."""
        return self.solution.parameters

    @property
    def df_residual(self) -> int:
        return self.solution.df

    @property
    def is_exact(self) -> bool:
        return self.solution.is_exact

    @property
    def leaves_nothing(self) -> bool:
        """Whether it separates nearly all the outcomes, so that no residuals are left to judge."""
        separated = self.summary.separated
        return separated is not None and separated.rows > _NEARLY_ALL * self.rows

    @cached_property
    def summary(self) -> FitSummary:
        """Its error on left-out rows is that of any search that found the formula."""
        found, searched = self.family.summary(self), self.formula.searched
        if searched is None:
            return found
        further = (
            searched.optimism.deviance / 2 / self.covariance.dispersion if found.loo_loss else 0
        )
        errors = {
            "loo_rmse": found.loo_rmse and found.loo_rmse * searched.optimism.error,
            "loo_loss": found.loo_loss and found.loo_loss + further,
        }
        return found.model_copy(update=errors)

    @cached_property
    def critical(self) -> float:
        return float(t_critical(self.confidence, self.covariance.df))

    @cached_property
    def coefficients(self) -> dict[str, float]:
        """Those that are reported, and that the data identify."""
        fit, names = self.solution, self.design.names
        return {names[fit.kept[i]]: float(fit.estimates[i]) for i in self._listed}

    @cached_property
    def _listed(self) -> Array:
        return np.flatnonzero(np.isin(self.solution.kept, self.design.listed))

    @cached_property
    def dropped(self) -> list[int]:
        """The places in the design of the other coefficients."""
        return list(self.solution.dependencies)

    @cached_property
    def _term_places(self) -> dict[frozenset[Node], int]:
        return {frozenset(term): place for place, term in enumerate(self.formula.terms)}

    def coefficient_contrasts(self, terms: list[Term] | None = None) -> Array:
        """Of the identified coefficients: all, or those of some terms."""
        fit = self.solution
        if terms is None:
            return np.asarray(fit.to_estimates[self._listed])
        return np.asarray(fit.to_estimates[self.columns_of(terms)])

    def contrasts(self, differences: Array) -> Array:
        """Of differences between rows of the design."""
        own = differences[:, self.solution.kept]
        used = np.flatnonzero(own.any(axis=0)) if own.shape[1] > WIDE else slice(None)
        return np.asarray(own[:, used] @ self.solution.inverse[used])

    def bounded(self, block: Block) -> Block:
        """With the columns of the formula's bounded() held near their fitted range."""
        extents = self.profile.extents
        return block.having(
            {
                name: np.clip(block[name], *bounds(extents[name].least, extents[name].greatest))
                for name in self.formula.bounded
                if name in extents and name in block and name not in self.profile.counts
            }
        )

    def positions(self, block: Block) -> Positions:
        """Where rows stand in the model. They need only their predictors."""
        fit, absorbed = self.solution, self.solution.system.absorbed
        matrix, known = self.design.matrix(block), self.design.offset(block) + fit.offset
        is_defined = np.isfinite(matrix).all(axis=1) & np.isfinite(known)
        matrix[~is_defined] = 0
        is_estimable, own = np.ones(len(block), bool), np.zeros(len(block))
        if absorbed:
            places = absorbed.absorber.places(block)
            is_estimable = places.min(axis=0) >= 0
            places[:, ~is_estimable] = absorbed.absorber.first_places[:, None]
            is_estimable &= absorbed.absorber.is_linked(places)
            shift, own = absorbed.at(places), absorbed.absorber.leverage(places)
            matrix, known = matrix - shift[:, fit.columns], known + shift[:, fit.response]
        is_estimable &= ~self.is_inestimable(matrix, self.dropped)
        matrix[~(is_defined & is_estimable)] = np.nan
        contrasts = self.contrasts(matrix - fit.factor.centre[fit.columns] * self.formula.intercept)
        return Positions(contrasts, contrasts @ fit.effects + known, own, is_defined, is_estimable)

    def position_variances(self, contrasts: Array, absorbed_leverage: Array | float) -> Array:
        if self.is_exact:
            return np.full(len(contrasts), np.nan)
        own = self.covariance.dispersion * absorbed_leverage
        return np.asarray(self.covariance.prediction_variances(contrasts) + own)

    def is_inestimable(self, matrix: Array, dropped: list[int]) -> Array:
        """Which rows of the design would need one of these dropped coefficients."""
        return self.solution.breaks_dependency(matrix, dropped)

    def variances(self, contrasts: Array) -> Array:
        """An exact fit has none: its residuals are only rounding."""
        if self.is_exact:
            return np.full(len(contrasts), np.nan)
        return self.covariance.variances(contrasts)

    def estimates(self, contrasts: Array, values: Array | None = None) -> Estimates:
        value = contrasts @ self.solution.effects if values is None else values
        error = np.sqrt(self.variances(contrasts))
        df = self.covariance.df_of(contrasts)
        statistic, margin = value / error, t_critical(self.confidence, df) * error
        p_value = t_two_sided(statistic, df)
        return Estimates(value, error, statistic, p_value, value - margin, value + margin)

    @cached_property
    def coefficient_estimates(self) -> Estimates:
        """Of every identified column."""
        return self.estimates(self.solution.to_estimates, self.solution.estimates)

    @cached_property
    def term_columns(self) -> dict[int, list[int]]:
        """By a term's place in the formula: its places among the identified columns."""
        found: dict[int, list[int]] = {}
        for place, term in enumerate(self.solution.terms.tolist()):
            found.setdefault(term, []).append(place)
        return found

    def columns_of(self, terms: Iterable[Term]) -> list[int]:
        places = (self._term_places[frozenset(term)] for term in terms)
        return sorted(own for place in places for own in self.term_columns.get(place, ()))

    def test_of(self, terms: Iterable[Term]) -> JointTest:
        """That all their coefficients are zero."""
        own, fit = self.columns_of(terms), self.solution
        if len(own) == 1:
            _, _, statistic, p_value, _, _ = (part[own[0]] for part in self.coefficient_estimates)
            row = fit.to_estimates[own[0]]
            sum_sq, effective = (row @ fit.effects) ** 2 / (row @ row), self.covariance.effective
            df = effective.by_coefficient[own[0]] if effective else np.nan
            return JointTest(1, float(sum_sq), statistic**2, p_value, df)
        if (key := tuple(own)) not in self._tests:
            if WIDE < len(own) > fit.rank / 2:
                found = self.test_directions(complement(np.delete(fit.from_estimates, own, axis=1)))
            else:
                found = self.test(fit.to_estimates[own])
            self._tests[key] = found
        return self._tests[key]

    @cached_property
    def _tests(self) -> dict[tuple[int, ...], JointTest]:
        return {}

    def test(self, contrasts: Array, given: int = 0) -> JointTest:
        """F test that the contrasts are zero, supposing that the first `given` are."""
        if len(contrasts) == 1:
            return self.test_directions(contrasts.T / np.linalg.norm(contrasts), given)
        return self.test_directions(np.linalg.qr(contrasts.T)[0], given)

    def test_directions(self, directions: Array, given: int = 0) -> JointTest:
        """The same, for orthonormal columns."""
        along = self.solution.effects @ directions
        df, statistic = len(along) - given, np.nan
        if self.covariance.effective and df > _MOST_TESTED_ROBUSTLY:
            statistic = float(along[given:] @ along[given:]) / df / self.covariance.dispersion
            return JointTest(
                df,
                statistic * df * self.covariance.dispersion,
                statistic,
                f_upper(statistic, df, self.covariance.df),
            )
        if df and not self.is_exact:
            statistic = self.covariance.wald(directions, along, given) / df
        sum_sq = float(along[given:] @ along[given:])
        denominator: float = self.covariance.df
        if self.covariance.effective and df:
            denominator = df / (1 / self.covariance.df_of(directions.T[given:])).sum()
            # A robust test of many coefficients is fooled by any whose residuals are small by luck.
            if df > 1:
                pooled = self.covariance.effective.pooled
                dispersion, denominator = pooled or (self.covariance.dispersion, denominator)
                statistic = np.fmin(statistic, sum_sq / df / dispersion)
        own_df = denominator if self.covariance.effective else np.nan
        return JointTest(df, sum_sq, statistic, f_upper(statistic, df, denominator), own_df)

    def share_explained(self, terms: Iterable[Term]) -> float:
        """What R² would lose without them."""
        fit = self.solution
        return self.family.share(self, self.test_of(terms).sum_sq / fit.total_squares)

    def root_mean_square(self, coefficients: Mapping[str, float] | None = None) -> float:
        """The error on the fitted rows, with any `coefficients` in place of the model's own."""
        fit, given = self.solution, coefficients or {}
        gap = np.array([given.get(name, own) - own for name, own in self.coefficients.items()])
        columns = fit.factor.r if fit.system.absorbed else fit.factor.uncentred
        distance = float(((columns[:, fit.places[self._listed]] @ gap) ** 2).sum())
        return float(np.sqrt((fit.residual_squares + distance) / fit.factor.weight))
