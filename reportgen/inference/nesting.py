"""F tests between nested models."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from reportgen.arrays import column_squares, complement
from reportgen.inference.fitted_model import FittedModel
from reportgen.least_squares.solution import Solution
from reportgen.results.models import Comparison


def _is_within(smaller: Solution, larger: Solution) -> bool:
    if (
        smaller.system is not larger.system
        or smaller.design.formula.target.bare != larger.design.formula.target.bare
    ):
        return False
    rest = smaller.q - larger.q @ (larger.q.T @ smaller.q)
    tolerance = 1e-13 * max(smaller.condition, larger.condition, 1e4)
    return smaller.rank < larger.rank and bool(np.sqrt(column_squares(rest).max()) < tolerance)


def nested_tests(models: Iterable[FittedModel]) -> list[Comparison]:
    comparisons = []
    for pair in combinations(models, 2):
        smaller, larger = sorted(pair, key=lambda model: model.rank)
        if _is_within(smaller.solution, larger.solution):
            test = larger.test_directions(complement(larger.solution.q.T @ smaller.solution.q))
            comparisons.append(
                Comparison(
                    smaller=smaller.name,
                    larger=larger.name,
                    statistic=test.statistic,
                    df=test.df,
                    df_residual=larger.covariance.df,
                    p_value=test.p_value,
                )
            )
    return comparisons
