"""Which of a predictor's effects the first page shows."""

from collections.abc import Sequence
from itertools import pairwise

from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor

CLAUSES = 3


Judged = tuple[Effect, bool | None]  # with whether it is clear


def judged_effects(w: Wording, predictor: Predictor) -> list[Judged]:
    clarity = w.conclusions.predictors[predictor.column].effects_are_clear
    return list(zip(predictor.effects, clarity, strict=True))


def overall_effects(w: Wording, predictor: Predictor) -> list[Judged]:
    judged = judged_effects(w, predictor)
    overall = [pair for pair in judged if pair[0].is_overall]
    return overall or [pair for pair in judged if not pair[0].given]


def clear_only_at_once(w: Wording, predictor: Predictor) -> list[Judged]:
    """The clear effect in the same period, where that with all that carries over is unclear."""
    if any(is_clear is not False for _, is_clear in overall_effects(w, predictor)):
        return []
    judged = judged_effects(w, predictor)
    return [(e, clear) for e, clear in judged if clear and e.horizon == "immediate" and not e.given]


def has_only_a_joint_test(w: Wording, predictor: Predictor) -> bool:
    """Of a category that is unclear as a whole, one level's interval would mislead."""
    levels = [effect for effect, _ in overall_effects(w, predictor) if effect.kind == "level"]
    return predictor.claim == "unclear" and len(levels) > 1


def prominence(judged: Judged) -> tuple[bool, bool, float]:
    effect, is_clear = judged
    return bool(is_clear), effect.conf_low is not None, abs(effect.estimate or 0)


def _latest_trend(w: Wording, predictor: Predictor) -> Judged | None:
    """Of a trend that bends, that is the stretch which bears on a forecast."""
    time = w.analysis.role("order_by")
    if not (
        time and time.name == predictor.column and w.conclusions.brief.opens_with == "forecast"
    ):
        return None
    stretches = [pair for pair in overall_effects(w, predictor) if not pair[0].term]
    return stretches[-1] if is_curve(stretches) else None


def main_effect(w: Wording, predictor: Predictor) -> Judged | None:
    """The largest of the clear ones."""
    overall = overall_effects(w, predictor)
    return _latest_trend(w, predictor) or max(overall, key=prominence, default=None)


def is_curve(judged: Sequence[Judged]) -> bool:
    return len(judged) > 1 and all(effect.kind in ("range", "piece") for effect, _ in judged)


def told_effects(w: Wording, predictor: Predictor) -> list[Judged]:
    """The effects that the answer spells out. The table has the rest."""
    judged = overall_effects(w, predictor)
    if predictor.claim == "unclear":
        spanned = [pair for pair in judged if pair[0].conf_low is not None]
        return spanned if len(spanned) == 1 else []
    if latest := _latest_trend(w, predictor):
        return [latest, *most_telling([pair for pair in judged if pair[0].term and pair[1]], 1)]
    ranked = sorted(judged, key=prominence, reverse=True)[: CLAUSES if is_curve(judged) else 2]
    clear = [pair for pair in ranked if pair[1] is not False] or ranked[:1]
    return sorted(clear, key=judged.index) if is_curve(clear) else clear


def driver_name(w: Wording, name: str) -> str:
    """A date that enters only by its month, or the like, goes by that."""
    predictor = w.predictors.get(name)
    terms = {effect.term for effect in predictor.effects} if predictor else set()
    term = terms.pop() if len(terms) == 1 else None
    return w.term(term) if term else w.label(name)


def turns_of(judged: Sequence[Judged]) -> list[tuple[Effect, Effect]]:
    """The clear stretches of a curve that go another way than the one before."""
    clear = [effect for effect, is_clear in judged if is_clear is not False]
    return [(a, b) for a, b in pairwise(clear) if (a.estimate or 0) * (b.estimate or 0) < 0]


def most_telling(judged: Sequence[Judged], count: int) -> list[Judged]:
    """In their own order. A trend and a season each get a place before either gets two."""
    ranked = sorted(judged, key=prominence, reverse=True)
    firsts = list({pair[0].term: pair for pair in reversed(ranked)}.values())
    ranked.sort(key=lambda pair: pair not in firsts)
    return sorted(ranked[:count], key=judged.index)
