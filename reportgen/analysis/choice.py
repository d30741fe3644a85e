"""The choice among candidates."""

from collections.abc import Mapping

import numpy as np

from reportgen.config.schema import Config, NamedModel
from reportgen.errors import listing
from reportgen.inference.fitted_model import FittedModel
from reportgen.reading.binding import Binding
from reportgen.results.models import Choice, ModelResult
from reportgen.rows.dataset import Dataset

_CLOSE_CRITERION = 2.0  # Kass and Raftery (1995): not worth more than a bare mention
_DECISIVE_CRITERION = 10.0
_HEAPED_SHARE, _FEWEST_HEAPED = 0.02, 4
_CLEARLY_WORSE = 1.02
_CLOSE_ERROR = 0.01
_DECISIVE_ERROR = 0.1


def _scales_mislead(results: Mapping[str, ModelResult], data: Dataset) -> bool:
    """A transform that stretches the values heaped at a bound gains likelihood and nothing else.
    Nor is a likelihood a guide when it favours a model that predicts worse than the mean."""
    first = next(iter(results.values())).response
    if len({result.response.code for result in results.values()}) == 1 or len(first.columns) > 1:
        return False
    if (values := data.sorted_sample.get(first.columns[0])) is None:
        return False
    heap = max(np.count_nonzero(values == end) for end in values[[0, -1]])
    beside = max(
        np.count_nonzero(values == own)
        for own in np.quantile(values, [0.25, 0.5, 0.75], method="lower")
    )
    is_heaped = heap >= max(_HEAPED_SHARE * len(values), _FEWEST_HEAPED) and (heap > beside / 2)
    likeliest = min(results.values(), key=lambda result: result.fit.bic or np.inf)
    least = min(result.fit.loo_rmse or np.inf for result in results.values())
    return bool(
        is_heaped or (likeliest.fit.loo_rmse or 0) > max(values.std(ddof=1), least) * _CLEARLY_WORSE
    )


def _scores(
    rule: str, results: Mapping[str, ModelResult], models: Mapping[str, FittedModel], data: Dataset
) -> tuple[str, dict[str, float]]:
    """Lower is better. Where a likelihood can't be moved to the original scale (the square root
    of zero has no slope), candidates on one scale are ranked there, and others by their errors."""
    if any(model.is_exact for model in models.values()):
        return "exact", {
            name: model.rank if model.is_exact else np.inf for name, model in models.items()
        }
    is_comparable = len({model.family.likelihood(model) for model in models.values()}) == 1
    losses = {name: result.fit.loo_loss for name, result in results.items() if result.fit.loo_loss}
    if rule == "loo" and is_comparable and len(losses) == len(results):
        return "loo_loss", losses
    if rule != "loo" and is_comparable and not _scales_mislead(results, data):
        scores = {name: getattr(result.fit, rule) for name, result in results.items()}
        if None not in scores.values():
            return rule, scores
        if len({result.response.code for result in results.values()}) == 1:
            return rule, {
                name: model.family.criteria_as_fitted(model)[rule] for name, model in models.items()
            }
    return "loo", {name: result.fit.loo_rmse or np.inf for name, result in results.items()}


def _outcomes(results: Mapping[str, ModelResult]) -> list[str]:
    """The different things that are predicted. Of two values, only 0 and 1 stand for themselves."""
    return list(
        dict.fromkeys(
            own.original
            if (own.reference, own.event) in ((None, None), ("0", "1"))
            else f"{own.original} = {own.event}"
            for own in (result.response for result in results.values())
        )
    )


def choose(
    config: Config,
    results: Mapping[str, ModelResult],
    models: Mapping[str, FittedModel],
    data: Dataset,
) -> tuple[str, Choice]:
    named = config.select.model if isinstance(config.select, NamedModel) else None
    asked: str = "bic" if isinstance(config.select, NamedModel) else config.select
    if len(results) == 1:
        return next(iter(results)), Choice(rule="only", asked=asked, ranking=list(results))
    if named and len(_outcomes(results)) > 1:
        return named, Choice(rule="named", asked="named", ranking=[])
    rule, scores = _scores(asked, results, models, data)
    asked = rule if rule == "loo_loss" else asked
    best = min(scores.values())
    # A loss is per row, where a criterion is twice the total.
    unit = 1 / (2 * results[next(iter(results))].fit.n) if rule == "loo_loss" else 1

    def standing(name: str) -> tuple[float, int]:
        # Two spellings of one model differ only by rounding: the first listed wins.
        tied = abs(scores[name] - best) <= 1e-10 * abs(best)
        return best if tied else scores[name], models[name].rank

    ranking = sorted(results, key=standing)
    selected = named or ranking[0]
    others = [name for name in ranking if name != selected]
    margin = scores[others[0]] - scores[selected]
    close = abs(margin) < (_CLOSE_ERROR * best if rule == "loo" else _CLOSE_CRITERION * unit)
    reach = scores[selected] + (
        _DECISIVE_ERROR * best if rule == "loo" else _DECISIVE_CRITERION * unit
    )
    runners_up = [name for name in others if name == others[0] or scores[name] < reach]
    passed_elsewhere = {}
    for check, finding in results[selected].checks.items():
        others_found = {name: results[name].checks.get(check) for name in runners_up}
        passing = [name for name, own in others_found.items() if own and own.status == "pass"]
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
    originals = _outcomes(results)
    if len(originals) > 1 and not isinstance(binding.config.select, NamedModel):
        raise binding.config_file.refuse(
            ("models",),
            f"the responses {listing(originals)} can't be put on one scale, so no criterion can "
            "rank these models. Give them one response, or name one with select: {model: NAME}.",
        )
