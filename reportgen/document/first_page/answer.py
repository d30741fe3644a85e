"""The answer, and what a reader must know to take it rightly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reportgen.document import numbers
from reportgen.document.sentences.bases import basis_sentences, is_like_its_own
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.effects import moment, move_of, setting, subject_of
from reportgen.document.sentences.outlook import (
    beyond_sentence,
    forecast_sentence,
    holdout_sentence,
    mended_total_sentence,
    return_sentence,
    scenario_sentence,
)
from reportgen.document.sentences.search import mended_sentences
from reportgen.document.sentences.sizes import Size, effect_size, response_of
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.text import Text, capitalised
from reportgen.document.units import Unit, is_plural
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor
from reportgen.results.models import Response

_NAMED_PREDICTORS = 4
_CLAUSES = 3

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


def _prominence(judged: Judged) -> tuple[bool, bool, float]:
    effect, is_clear = judged
    return bool(is_clear), effect.conf_low is not None, abs(effect.estimate or 0)


def main_effect(w: Wording, predictor: Predictor) -> Judged | None:
    """The largest of the clear ones."""
    overall = overall_effects(w, predictor)
    return max(overall, key=_prominence, default=None)


def _subject(w: Wording, response: Response, kind: str | None = None) -> Text:
    name = subject_of(w, response)
    if response.event is not None:
        return w.t("brief.subject.chance", response=name)
    kind = kind or ("average" if response.scale in ("original", "linear") else "typical")
    return w.t(f"brief.subject.{kind}", response=name, count=1 + is_plural(str(name)))


def _change(w: Wording, size: Size, is_clear: bool | None) -> Text:
    t = w.t
    if is_clear is False and size.low is not None and size.high is not None:
        low, high = (
            t(f"brief.{'lower' if end < 0 else 'higher'}", size=size.of(abs(end)))
            for end in (size.low, size.high)
        )
        return t("brief.between", low=low, high=high)
    said, ends = t(f"brief.{size.direction}", size=size.magnitude), size.ends_of_magnitude
    return t("with_note", text=said, note=t("span", **ends)) if ends else said


def statement(
    w: Wording, judged: Sequence[Judged], response: Response, kind: str | None = None
) -> Text:
    t, clauses = w.t, list[Text]()
    for effect, is_clear in judged[:_CLAUSES]:
        clauses.append(
            t(
                "brief.next_clause" if clauses else "brief.clause",
                subject=_subject(w, response, kind),
                change=_change(w, effect_size(w, effect, response), is_clear),
                where=move_of(w, effect, "brief.where"),
            )
        )
    carries = any(effect.horizon == "total" for effect, _ in judged)
    key = "brief.statement_total" if carries else "brief.statement"
    if any(effect.horizon == "immediate" for effect, _ in judged):
        key = "brief.statement_immediate"
    said = (
        t(key, clauses=t.join(clauses, "clauses" if len(clauses) < 3 else "semicolon"))
        if clauses
        else Text()
    )
    return capitalised(said) if t("space") else said  # Chinese would start with a user's name


def _shifted(w: Wording, predictor: Predictor) -> Text:
    t, shift, response = w.t, predictor.slope_shift, w.model.response
    assert shift is not None
    clarity = w.conclusions.predictors[predictor.column].sides_are_clear
    before, after = (
        _change(w, effect_size(w, own[0], response), is_clear)
        for own, is_clear in zip((shift.before, shift.after), clarity, strict=True)
    )
    return t(
        "brief.shifted",
        label=w.label(predictor.column),
        response=subject_of(w, response),
        time=moment(w, shift.time),
        subject=_subject(w, response),
        where=move_of(w, shift.after[0], "brief.where"),
        before=before,
        after=after,
    )


def _shape(w: Wording, judged: Sequence[Judged], names: Mapping[str, object]) -> Text:
    """Of a curve with no one direction. A turn is named only if both its sides are clear."""
    clear = [effect for effect, is_clear in judged if is_clear is not False]
    if len({(effect.estimate or 0) > 0 for effect in clear}) < 2:
        return w.t("brief.bends", **names)
    first, second = clear[:2]
    if len(judged) > 2 or first.end != second.start:
        return w.t("brief.turns", **names)
    key = "brief.peaks" if (first.estimate or 0) > 0 else "brief.dips"
    return w.t(key, value=setting(w, first.column, first.end), **names)


def _is_curve(judged: Sequence[Judged]) -> bool:
    return len(judged) > 1 and all(effect.kind in ("range", "piece") for effect, _ in judged)


def _told(w: Wording, predictor: Predictor) -> list[Judged]:
    """The effects that the answer spells out. The table has the rest."""
    judged = overall_effects(w, predictor)
    if predictor.claim == "unclear":
        spanned = [pair for pair in judged if pair[0].conf_low is not None]
        return spanned if len(spanned) == 1 else []
    ranked = sorted(judged, key=_prominence, reverse=True)[: _CLAUSES if _is_curve(judged) else 2]
    clear = [pair for pair in ranked if pair[1] is not False] or ranked[:1]
    return sorted(clear, key=judged.index) if _is_curve(clear) else clear


def _basis(w: Wording, predictor: Predictor) -> Text:
    told = [effect for effect, _ in _told(w, predictor)]
    return basis_sentences(w, predictor, told)


def _about(w: Wording, predictor: Predictor) -> Text:
    t, response, judged = w.t, response_of(w, predictor), overall_effects(w, predictor)
    names = {"label": w.label(predictor.column), "response": subject_of(w, response)}
    if predictor.slope_shift and predictor.slope_shift.before and predictor.slope_shift.after:
        return _shifted(w, predictor)
    told, turns = statement(w, _told(w, predictor), response), None
    if predictor.claim == "unclear":
        return t.sentences(t("brief.unclear", **names), told)
    if predictor.claim == "varies" and _is_curve(judged):
        turns = _shape(w, judged, names)
    elif judged and not any(is_clear is not False for _, is_clear in judged):
        at_once = clear_only_at_once(w, predictor)
        turns = statement(w, at_once, response) or t("brief.varies", **names)
    mean = [(effect, None) for effect in predictor.on_average if effect.is_overall][:1]
    return t.sentences(
        turns,
        told or t("brief.matters", **names),
        t("brief.but_the_mean", statement=_on_average(w, mean[0][0])) if mean else None,
    )


def _on_average(w: Wording, effect: Effect) -> Text:
    size = effect_size(w, effect, w.model.response)
    is_clear = (size.low or 0) * (size.high or 0) > 0
    subject = _subject(w, w.model.response, "average")
    return w.t("brief.mean_clause", subject=subject, change=_change(w, size, is_clear))


def _left_out_focus(w: Wording, name: str) -> Text:
    """The selected model lacks it, or can't tell its effect."""
    t, steps = w.t, [s for s in w.analysis.answers.adjustments.get(name, []) if s.model]
    names = {"label": w.label(name), "response": subject_of(w, w.model.response)}
    if not steps:
        return t("brief.focus_untold", **names)
    fullest, is_clear = steps[-1], steps[-1].claim != "unclear"
    spanned = [(effect, is_clear) for effect in fullest.effects if effect.conf_low is not None]
    return t.sentences(
        None if is_clear else t("brief.unclear", **names),
        statement(w, spanned[:1], fullest.response),
        t("brief.focus_left_out", model=t.model(fullest.model or ""), **names),
    )


def split_of(w: Wording, predictor: Predictor) -> tuple[str, Text] | None:
    """What its main effect depends on, and its size at each value of that."""
    main, response = main_effect(w, predictor), response_of(w, predictor)
    if main is None or predictor.claim == "unclear" or predictor.slope_shift:
        return None
    parts, partner, unit = [], "", effect_size(w, main[0], response).unit
    for effect, is_clear in judged_effects(w, predictor):
        if effect.given and effect.move == main[0].move:
            ((partner, value),) = effect.given.items()
            size = replace(effect_size(w, effect, response), unit=unit).figure(is_signed=True)
            is_number = any(c.name == partner and not c.levels for c in w.analysis.data.columns)
            if is_number and w.conclusions.predictors[predictor.column].hardly_depends:
                return None
            key = "brief.part" + "_unclear" * (is_clear is False) + "_at" * is_number
            parts.append(w.t(key, size=size, value=setting(w, partner, value)))
    return (w.column_or_term(partner), w.t.listed(parts, 8)) if parts else None


def _context(w: Wording, predictor: Predictor) -> Iterator[Text]:
    t, name, main = w.t, predictor.column, main_effect(w, predictor)
    if not predictor.slope_shift:
        yield _basis(w, predictor)
        yield mended_sentences(w, predictor)
    if (exposure := w.model.response.exposure) and _told(w, predictor):
        yield t("brief.in_rate", response=w.outcome(), exposure=w.labels(exposure))
    if (split := split_of(w, predictor)) and main:
        key = "depends" if len(overall_effects(w, predictor)) == 1 else "depends_for"
        change = move_of(w, main[0], "brief.change")
        yield t(
            f"brief.{key}", partner=split[0], parts=split[1], label=w.label(name), change=change
        )
    if main and main[0].elasticity is not None and not predictor.slope_shift:
        effect, is_clear = main
        size = Size(
            w, Unit(), effect.elasticity or 0, effect.elasticity_low, effect.elasticity_high
        )
        if is_clear:
            yield t("brief.elasticity", value=size.with_span())
        elif ends := size.ends(is_signed=True):
            yield t("brief.elasticity_unclear", **ends)
    if (
        main
        and main[1]
        and (ratio := main[0].ratio)
        and not (w.model.response.is_chance or exposure or predictor.slope_shift)
    ):
        low, estimate, high = (
            v and 100 * (v - 1) for v in (ratio.conf_low, ratio.estimate, ratio.conf_high)
        )
        percent = Size(w, Unit(suffix="%"), estimate or 0, low, high).with_span(is_signed=True)
        yield t(
            "brief.in_proportion",
            size=percent,
            change=move_of(w, main[0], "brief.change"),
        )
    if w.conclusions.form and w.conclusions.form.is_proportional:
        yield t("brief.proportional", label=w.label(name), response=w.outcome())
    others = [w.label(other) for other in w.model.predictors if other != name]
    others += [w.term(found.term) for found in w.model.absorbed]
    if others and not (split and others == [split[0]]):
        yield t(
            "brief.held",
            others=w.briefly(others, _NAMED_PREDICTORS),
        )
    steps = w.analysis.answers.adjustments.get(name, [])
    raw = steps[0].effects if steps and not steps[0].allows_for else []
    if others and not split and len(raw) == 1 and is_like_its_own(raw, predictor):
        size = effect_size(w, steps[0].effects[0], steps[0].response)
        yield t("brief.raw", size=size.with_span(is_signed=True))


def _without_a_driver(w: Wording) -> Text:
    t, fit, analysis = w.t, w.model.fit, w.analysis
    names, relationship = w.model.predictors, w.conclusions.relationship
    many = len(names) > _NAMED_PREDICTORS
    facts: dict[str, object] = {
        "response": w.outcome() if relationship == "unclear" else w.explained(),
        "predictors": t("summary.many", count=len(names))
        if many
        else w.labels(names, last="or" if relationship == "unclear" else "and"),
        "share": numbers.percent(fit.r_squared),
        "rows": t.rows(fit.n),
        "p": numbers.p_text(fit.f_p_value),
    }
    if relationship == "exact":
        return t("summary.exact", **facts)
    if w.model.absorbed and relationship in ("none", "unclear"):
        key = "alone" if relationship == "none" else "unclear"
        return t(f"absorbed.{key}", **facts | absorbed_slots(w))
    if relationship == "none":
        won = analysis.choice.rule not in ("only", "named")
        return t.sentences(
            t("summary.no_predictors", **facts), t("summary.no_predictors_won") if won else None
        )
    if w.conclusions.is_worse_than_mean:
        return t("summary.worse_than_mean", **facts)
    if relationship == "unclear":
        return t("summary.unclear", **facts)
    return t("brief.none_alone", **facts)


def answer(w: Wording) -> tuple[Text, list[Text]]:
    """The answer itself, and the paragraphs that follow it."""
    t, analysis, brief = w.t, w.analysis, w.conclusions.brief
    if brief.voiding_caution is not None:
        caution = analysis.cautions[brief.voiding_caution]
        return t("brief.void", labels=w.labels(caution.columns)), [caution_sentence(w, caution)]
    scenarios = [
        t.sentences(scenario_sentence(w, s), return_sentence(w, s), beyond_sentence(w, s))
        for s in analysis.scenarios[:1]
    ]
    gap, forecast = holdout_sentence(w) if brief.tells_holdout else None, forecast_sentence(w)
    gap_mended = mended_total_sentence(w, "held_out") if gap else None
    forecast_mended = mended_total_sentence(w, "new")
    outlook = t.sentences(gap, gap_mended, forecast, forecast_mended, *scenarios)
    if (
        w.model.fit.exact
        or not brief.leads
        or (w.conclusions.is_worse_than_mean and not analysis.focus)
    ):
        return _without_a_driver(w), [outlook]
    leads = [(name, analysis.answers.predictor(name)) for name in brief.leads]
    said = t.sentences(*(_about(w, p) if p else _left_out_focus(w, name) for name, p in leads))
    first = leads[0][1]
    context = t.sentences(*_context(w, first)) if first and len(leads) == 1 else Text()
    if (
        not analysis.focus
        and first
        and first.claim != "unclear"
        and brief.drivers[1:]
        and first.column == brief.drivers[0]
    ):
        context = t.sentences(t("brief.strongest", label=w.label(first.column)), context)
    if first and brief.opens_with != "driver" and first.claim == "unclear":
        said = t.sentences(said, _basis(w, first))
    if brief.opens_with == "holdout" and gap:
        meaning = t.sentences(t("outlook.expected_means"), gap_mended)
        return gap, [meaning, t.sentences(said, forecast, forecast_mended, *scenarios)]
    if brief.opens_with == "forecast" and forecast:
        return forecast, [t.sentences(forecast_mended, said, gap, gap_mended, *scenarios)]
    return said, [context, outlook]
