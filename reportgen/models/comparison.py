"""Nested F tests, and the choice among candidates."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from reportgen.arrays import column_squares
from reportgen.config.schema import Config, NamedModel
from reportgen.errors import listing
from reportgen.models.inference import Inference, complement
from reportgen.models.least_squares import Fit
from reportgen.models.tables import criteria
from reportgen.reading.binding import Binding
from reportgen.results.models import Choice, Comparison, ModelResult

_CLOSE_CRITERION = 2.0  # Kass and Raftery (1995): not worth more than a bare mention
_DECISIVE_CRITERION = 10.0
_CLOSE_ERROR = 0.01


def _is_within(smaller: Fit, larger: Fit) -> bool:
    if smaller.model.formula.response.bare != larger.model.formula.response.bare:
        return False
    rest = smaller.q - larger.q @ (larger.q.T @ smaller.q)
    tolerance = 1e-13 * max(smaller.condition, larger.condition, 1e4)
    return smaller.rank < larger.rank and bool(np.sqrt(column_squares(rest).max()) < tolerance)


def nested_tests(inferences: Mapping[str, Inference]) -> list[Comparison]:
    comparisons = []
    for pair in combinations(inferences.values(), 2):
        smaller, larger = sorted(pair, key=lambda inference: inference.fit.rank)
        if _is_within(smaller.fit, larger.fit):
            test = larger.test_directions(complement(larger.fit.q.T @ smaller.fit.q))
            comparisons.append(
                Comparison(
                    smaller=smaller.fit.model.name,
                    larger=larger.fit.model.name,
                    statistic=test.statistic,
                    df=test.df,
                    df_residual=larger.covariance.df,
                    p_value=test.p_value,
                )
            )
    return comparisons


def _scores(
    rule: str, results: Mapping[str, ModelResult], fits: Mapping[str, Fit]
) -> tuple[str, dict[str, float]]:
    """Lower is better. Where a likelihood can't be moved to the original scale (the square root
    of zero has no slope), candidates on one scale are ranked there, and others by their errors."""
    if any(fit.is_exact for fit in fits.values()):
        return "exact", {name: fit.rank if fit.is_exact else np.inf for name, fit in fits.items()}
    if rule != "loo":
        scores = {name: getattr(result.fit, rule) for name, result in results.items()}
        if None not in scores.values():
            return rule, scores
        if len({result.response.code for result in results.values()}) == 1:
            return rule, {name: criteria(fit, 0)[rule == "bic"] for name, fit in fits.items()}
    return "loo", {name: result.fit.loo_rmse or np.inf for name, result in results.items()}


def choose(
    config: Config, results: Mapping[str, ModelResult], fits: Mapping[str, Fit]
) -> tuple[str, Choice]:
    named = config.select.model if isinstance(config.select, NamedModel) else None
    asked = "bic" if isinstance(config.select, NamedModel) else config.select
    if len(results) == 1:
        return next(iter(results)), Choice(rule="only", asked=asked, ranking=list(results))
    if named and len({result.response.original for result in results.values()}) > 1:
        return named, Choice(rule="named", asked="named", ranking=[])
    rule, scores = _scores(asked, results, fits)
    best = min(scores.values())

    def standing(name: str) -> tuple[float, int]:
        # Two spellings of one model differ only by rounding: the first listed wins.
        tied = abs(scores[name] - best) <= 1e-10 * abs(best)
        return best if tied else scores[name], fits[name].rank

    ranking = sorted(results, key=standing)
    selected = named or ranking[0]
    others = [name for name in ranking if name != selected]
    margin = scores[others[0]] - scores[selected]
    close = abs(margin) < (_CLOSE_ERROR * best if rule == "loo" else _CLOSE_CRITERION)
    reach = scores[selected] + (10 * _CLOSE_ERROR * best if rule == "loo" else _DECISIVE_CRITERION)
    runners_up = [name for name in others if name == others[0] or scores[name] < reach]
    passed_elsewhere = {}
    for check, finding in results[selected].checks.items():
        passing = [name for name in runners_up if results[name].checks[check].status == "pass"]
        if finding.status == "fail" and passing:
            passed_elsewhere[check] = passing[0]
    return selected, Choice(
        rule="named" if named else rule,
        asked=rule if named else asked,
        ranking=ranking,
        margin=None if rule == "exact" else margin,
        close=close and rule != "exact",
        passed_elsewhere=passed_elsewhere,
    )


def refuse_incomparable(binding: Binding, results: Mapping[str, ModelResult]) -> None:
    originals = list(dict.fromkeys(result.response.original for result in results.values()))
    if len(originals) > 1 and not isinstance(binding.config.select, NamedModel):
        raise binding.config_file.refuse(
            ("models",),
            f"the responses {listing(originals)} can't be put on one scale, so no criterion can "
            "rank these models. Give them one response, or name one with select: {model: NAME}.",
        )
