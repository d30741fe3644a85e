"""Tests between nested models."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from reportgen.arrays import column_squares, complement
from reportgen.inference.fitted_model import FittedModel, JointTest
from reportgen.least_squares.solution import Solution, solve
from reportgen.least_squares.system import System, by_absorbed
from reportgen.results.models import Comparison
from reportgen.rows.dataset import Dataset


def _is_within(smaller: Solution, larger: Solution) -> bool:
    if (
        smaller.rank > larger.rank
        or smaller.system is not larger.system
        or smaller.design.formula.target.bare != larger.design.formula.target.bare
    ):
        return False
    rest = smaller.q - larger.q @ (larger.q.T @ smaller.q)
    tolerance = 1e-13 * max(smaller.condition, larger.condition, 1e4)
    return bool(np.sqrt(column_squares(rest).max()) < tolerance)


def _spans(models: Sequence[FittedModel], data: Dataset) -> dict[str, Solution]:
    """Models with a link each have weights of their own, so their columns are laid side by side
    once more."""
    spans = {model.name: model.solution for model in models}
    for alike in by_absorbed([model.design for model in models if model.formula.has_link]):
        if len(alike) > 1:
            system = System.of(alike, data)
            spans |= {design.name: solve(design, system, data) for design in alike}
    return spans


def _wald(larger: FittedModel, within: Solution, around: Solution) -> JointTest | None:
    fit, kept = larger.solution, around.q.T @ within.q
    if fit is not around:
        if fit.design.formula.intercept > within.design.formula.intercept or fit.rank != len(kept):
            return None
        kept = np.linalg.solve(fit.to_estimates, around.to_estimates @ kept)
    return larger.test_directions(complement(kept))


def _compared(
    smaller: FittedModel, larger: FittedModel, spans: dict[str, Solution]
) -> Comparison | None:
    within, around, family = spans[smaller.name], spans[larger.name], larger.family
    if not _is_within(within, around):
        return None
    gain = smaller.family.deviance(smaller.solution) - family.deviance(larger.solution)
    df, test = larger.rank - smaller.rank, None
    if smaller.family.name != family.name:
        ratio = None if df else family.test_against(smaller.family, gain)
    elif df:
        ratio = family.likelihood_ratio(larger, gain, df)
        test = None if ratio else _wald(larger, within, around)
    else:
        return None
    if not (test := ratio or test):
        return None
    return Comparison(
        smaller=smaller.name,
        larger=larger.name,
        statistic=test.statistic,
        df=test.df,
        df_residual=larger.covariance.finite_df if df else None,
        p_value=test.p_value,
        own_df=test.own_df,
        is_likelihood_ratio=ratio is not None,
    )


def nested_tests(models: Iterable[FittedModel], data: Dataset) -> list[Comparison]:
    every = list(models)
    spans = _spans(every, data)
    pairs = (sorted(pair, key=lambda model: model.rank) for pair in combinations(every, 2))
    found = (_compared(a, b, spans) or _compared(b, a, spans) for a, b in pairs)
    return list(filter(None, found))
