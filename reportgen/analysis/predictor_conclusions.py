"""What the report concludes of each predictor, in the model or left out of it."""

import math
from collections.abc import Sequence

from reportgen.results.analysis import Analysis
from reportgen.results.answers import Effect, LeftOut, Predictor
from reportgen.results.conclusions import (
    Omission,
    PredictorConclusion,
)

ALIKE_SIZE = 0.1  # of a predictor's largest effect
SAME_SIZE = 0.25  # two effects that differ by less than this share


def with_claims(analysis: Analysis) -> Analysis:
    """The first release stored none, and went by each predictor's own test."""

    def claimed(p: Predictor) -> Predictor:
        signs = {(effect.estimate or 0) > 0 for effect in p.effects}
        claim = "varies" if len(signs) != 1 else "rises" if signs.pop() else "falls"
        claim = claim if is_significant(analysis, p.p_value) else "unclear"
        return p if p.claim else p.model_copy(update={"claim": claim, "claim_p_value": p.p_value})

    predictors = list(map(claimed, analysis.answers.predictors))
    answers = analysis.answers.model_copy(update={"predictors": predictors})
    return analysis.model_copy(update={"answers": answers})


def of_predictor(analysis: Analysis, p: Predictor) -> PredictorConclusion:
    is_claimed, shift, revision = p.claim != "unclear", p.slope_shift, None
    if basis := p.basis:
        revision = "resized"
        if basis.declared_claim == "unclear":
            revision = "missed" if is_claimed else "kept"
        elif not is_claimed or {p.claim, basis.declared_claim} == {"rises", "falls"}:
            revision = "refuted"
        elif p.claim != basis.declared_claim:
            revision = "missed"
        elif basis.reason in ("errors", "settled"):
            revision = "kept"
    sides = (shift.before, shift.after) if shift else ([], [])
    return PredictorConclusion(
        is_clear=None if p.claim_p_value is None and not is_claimed else is_claimed,
        effects_are_clear=[is_claimed and is_significant(analysis, e.p_value) for e in p.effects],
        sides_are_clear=[
            is_significant(analysis, own[0].p_value) if own else None for own in sides
        ],
        is_split_idle=all(_is_idle(e, p.effects) for e in p.effects if not e.given),
        is_size_alike=revision == "resized" and _is_size_alike(p),
        revision=revision,
    )


def _is_size_alike(p: Predictor) -> bool:
    declared = (
        {e.move: e.estimate or 0 for e in p.basis.declared_effects if not e.given}
        if p.basis
        else {}
    )
    largest = max((abs(e.estimate or 0) for e in p.effects), default=0)
    return all(
        abs((e.estimate or 0) - declared.get(e.move, math.inf)) < ALIKE_SIZE * largest
        for e in p.effects
        if not e.given
    )


def _is_idle(average: Effect, effects: Sequence[Effect]) -> bool:
    size = average.estimate or 0
    gaps = [(e.estimate or 0) - size for e in effects if e.given and e.move == average.move]
    margin = min((average.conf_high or size) - size, SAME_SIZE * abs(size))
    return not gaps or min(gaps) * max(gaps) > 0 or max(map(abs, gaps)) < margin


def is_significant(analysis: Analysis, p_value: float | None) -> bool | None:
    return None if p_value is None else p_value < 1 - analysis.confidence


def of_left_out(analysis: Analysis, entry: LeftOut) -> Omission:
    if is_significant(analysis, entry.p_value):
        return "clear"
    return "alone" if is_significant(analysis, entry.p_alone) else "unclear"
