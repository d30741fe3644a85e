"""What a driver goes with, as the sentences of an answer."""

from collections.abc import Mapping, Sequence

from reportgen.document.first_page.chosen_effects import (
    CLAUSES,
    Judged,
    clear_only_at_once,
    is_curve,
    overall_effects,
    told_effects,
    turns_of,
)
from reportgen.document.sentences.effects import moment, move_of, setting, subject_of
from reportgen.document.sentences.sizes import Size, effect_size, response_of
from reportgen.document.text import Text, capitalised
from reportgen.document.units import is_plural
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor
from reportgen.results.models import Response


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
    return size.as_change


def statement(w: Wording, judged: Sequence[Judged], response: Response) -> Text:
    t, clauses = w.t, list[Text]()
    for effect, is_clear in judged[:CLAUSES]:
        clauses.append(
            t(
                "brief.next_clause" if clauses else "brief.clause",
                subject=_subject(w, response),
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
    if not (turns := turns_of(judged)):
        return w.t("brief.bends", **names)
    (first, second), *others = turns
    if others or first.end != second.start:
        return w.t("brief.turns", **names)
    key = "brief.peaks" if (first.estimate or 0) > 0 else "brief.dips"
    return w.t(key, value=setting(w, first.column, first.end), **names)


def about(w: Wording, predictor: Predictor) -> Text:
    t, response, judged = w.t, response_of(w, predictor), overall_effects(w, predictor)
    names = {"label": w.label(predictor.column), "response": subject_of(w, response)}
    if predictor.slope_shift and predictor.slope_shift.before and predictor.slope_shift.after:
        return _shifted(w, predictor)
    told, turns = statement(w, told_effects(w, predictor), response), None
    if predictor.claim == "unclear":
        return t.sentences(t("brief.unclear", **names), told)
    if predictor.claim == "varies" and is_curve(judged):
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


def about_left_out(w: Wording, name: str) -> Text:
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
