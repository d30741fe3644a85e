"""Comparing the groups of a run on the predictors that their reports lead with."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from reportgen.inference.distributions import chi2_upper, f_upper, t_critical, t_two_sided
from reportgen.results.analysis import Analysis
from reportgen.results.answers import Effect
from reportgen.results.groups import Contrast, GroupEffect

_PREDICTORS = 3
_ENDS = ("estimate", "conf_low", "conf_high")

GroupEffects = Mapping[str, Sequence[GroupEffect]]  # by predictor


def effects_of(analysis: Analysis) -> GroupEffects:
    """All that is kept of a group. A predictor that only another candidate has is unclear, unless
    it is a focus, which was followed into that candidate."""
    df, found = analysis.model.fit.df_inference, dict[str, list[GroupEffect]]()
    for name, steps in analysis.answers.adjustments.items():
        for step in [step for step in steps if step.model][-1:]:
            found[name] = [
                GroupEffect(
                    effect=effect,
                    response=step.response,
                    is_clear=step.claim != "unclear" and _excludes_zero(effect),
                    confidence=analysis.confidence,
                    df=df,
                    sway=None,
                )
                for effect in step.effects
            ]
    for p in analysis.answers.predictors:
        found[p.column] = [
            GroupEffect(
                effect=effect,
                response=p.basis.response if p.basis else analysis.model.response,
                is_clear=p.claim != "unclear" and _excludes_zero(effect),
                confidence=p.basis.confidence if p.basis else analysis.confidence,
                df=df,
                sway=p.sway,
                has_shifted=p.slope_shift is not None,
            )
            for effect in p.effects
            if effect.is_overall
        ]
    return {n: [g for g in own if g.effect.conf_low is not None] for n, own in found.items()}


def _excludes_zero(effect: Effect) -> bool:
    return (effect.conf_low or 0) * (effect.conf_high or 0) > 0


def contrasts(
    groups: Sequence[GroupEffects], focus: Sequence[str], confidence: float
) -> list[Contrast]:
    sways: dict[str, float] = {}
    for group in groups:
        for name, own in group.items():
            if own:
                is_clear = any(one.is_clear for one in own)
                sways[name] = sways.get(name, 0) + is_clear * (own[0].sway or 0)
    ranked = sorted(sways, key=lambda name: -sways[name])
    names = dict.fromkeys([*(name for name in focus if name in sways), *ranked])
    return [
        _contrast(name, [group.get(name, ()) for group in groups], confidence)
        for name in list(names)[:_PREDICTORS]
    ]


def _kind(one: GroupEffect) -> tuple[object, ...]:
    effect = one.effect
    ends = frozenset([effect.start, effect.end])
    unit = one.response.has_relative_effects, one.response.is_chance, one.response.event
    return effect.term, effect.kind, ends, unit


def _linear(one: GroupEffect) -> np.ndarray:
    """Its estimate and ends, on a scale where the interval is even."""
    values = np.array([getattr(one.effect, name) for name in _ENDS], float)
    return np.log1p(values / 100) if one.response.has_relative_effects else values


def _with_linear(one: GroupEffect, linear: np.ndarray, **changes: object) -> Effect:
    value, *ends = (
        100 * np.expm1(linear) if one.response.has_relative_effects else linear
    ).tolist()
    changes |= dict(zip(_ENDS, (value, *sorted(ends)), strict=True))
    return one.effect.model_copy(update=changes)


def _like(one: GroupEffect, model: Effect) -> GroupEffect:
    """Each group chose its own step, and may have its own reference level."""
    own = one.effect
    times = model.step / own.step if model.step and own.step else 1 if own.end == model.end else -1
    effect = _with_linear(
        one, times * _linear(one), step=model.step, start=model.start, end=model.end
    )
    return one.model_copy(update={"effect": effect})


def _contrast(name: str, groups: Sequence[Sequence[GroupEffect]], confidence: float) -> Contrast:
    every = [one for own in groups for one in own]
    # The kind that most groups have, and of several levels the one that is clear most often.
    votes = Counter(map(_kind, every)) + Counter(_kind(one) for one in every if one.is_clear)
    kind = votes.most_common(1)[0][0]
    alike = [one.effect for one in every if _kind(one) == kind]
    move = Counter((effect.step, effect.end) for effect in alike).most_common(1)[0][0]
    model = next(effect for effect in alike if (effect.step, effect.end) == move)
    shared = {
        place: _like(one, model)
        for place, own in enumerate(groups)
        for one in own
        if _kind(one) == kind
    }
    effects = [
        shared.get(place) or max(own, key=lambda one: abs(one.effect.estimate or 0), default=None)
        for place, own in enumerate(groups)
    ]
    sign = np.sign(np.median([one.effect.estimate or 0 for one in shared.values()])) or 1
    ranking = sorted(shared, key=lambda place: -sign * (shared[place].effect.estimate or 0))
    p_value, pooled = _welch(list(shared.values()), confidence) if len(shared) > 1 else (None, None)
    differ = None if p_value is None else p_value < 1 - confidence
    return Contrast(
        column=name,
        effects=effects,
        ranking=ranking,
        p_value=p_value,
        differ=differ,
        pooled=None if differ else pooled,
        pooled_is_clear=bool(pooled and _excludes_zero(pooled)),
    )


def _welch(found: Sequence[GroupEffect], confidence: float) -> tuple[float | None, Effect | None]:
    """Welch's (1951) test that the effects are equal, and their precision-weighted mean."""
    values, lows, highs = np.array([_linear(one) for one in found]).T
    dfs = np.array([one.df or math.inf for one in found])
    errors = (highs - lows) / 2 / [t_critical(one.confidence, one.df or math.inf) for one in found]
    if not (errors > 0).all():
        return None, None
    weights, count = errors**-2, len(found)
    shares = weights / weights.sum()
    mean, doubt = shares @ values, float(((1 - shares) ** 2 / dfs).sum())
    spread = float(weights @ (values - mean) ** 2)
    p_value = chi2_upper(spread, count - 1)
    if doubt:
        statistic = spread / (count - 1) / (1 + 2 * (count - 2) * doubt / (count**2 - 1))
        p_value = f_upper(statistic, count - 1, (count**2 - 1) / (3 * doubt))
    # Meier's (1953) allowance for weights that were estimated.
    error = math.sqrt((1 + 4 * (shares * (1 - shares) / dfs).sum()) / weights.sum())
    margin = t_critical(confidence, dfs.sum()) * error
    linear = np.array([mean, mean - margin, mean + margin])
    p_of_mean = float(t_two_sided(mean / error, dfs.sum()))
    return float(p_value), _with_linear(found[0], linear, p_value=p_of_mean)
