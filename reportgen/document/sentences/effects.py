"""Effects in words."""

import re

from reportgen.document import numbers
from reportgen.document.sentences.sizes import effect_size, response_of
from reportgen.document.text import Text, plain, text_of
from reportgen.document.wording import AFFIRMATIVE, Wording
from reportgen.results.answers import Effect, Predictor
from reportgen.results.models import Response

_SPANS = {365: "year", 30: "month", 7: "week", 1: "day", 1 / 24: "hour"}


def setting(w: Wording, name: str, text: str | None) -> Text:
    """`name` is a column's, or the code of a call that has levels."""
    column = next((c for c in w.analysis.data.columns if c.name == name), None)
    if text is None:
        return Text()
    if column and column.type == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        step = w.analysis.data.time_step
        if not ("order_by" in column.roles and step and step.unit == "month"):
            return w.date(text)
        # A quarter that is dated by another month is one of a financial year, and has no number.
        is_quarter = step.length == 3 and int(text[5:7]) % 3 != 2
        is_year = step.length == 12 and int(text[5:7]) in (1, 12)
        return w.date(text, "quarter" if is_quarter else "year" if is_year else "month")
    if column is None or column.type != "number" or column.levels:
        return text_of(w.level(name, text))
    value = float(text)
    if value.is_integer() and abs(value) < 10_000:
        is_year = numbers.are_years(column.min, column.max)
        return w.in_units(f"{value:.0f}" if is_year else f"{value:,.0f}", name)
    digits = numbers.digits_apart(column.min, column.max) - 1
    shown = numbers.number(value, digits) if abs(value) >= 1000 else numbers.short(value, digits)
    return w.in_units(shown, name)


def moment(w: Wording, time: str) -> Text:
    """A bare number needs its column's name."""
    column = w.analysis.role("order_by")
    if column and column.type == "date":
        return setting(w, column.name, time)
    is_bare = column and column.type == "number"
    return (
        w.t("with_value", label=w.label(column.name), value=time)
        if column and is_bare
        else text_of(time)
    )


def _is_yes_against_no(w: Wording, effect: Effect) -> bool:
    """Not 1 against 0, which may code any two things."""
    column, end = w.analysis.column(effect.column), (effect.end or "").casefold()
    return column.level_count == 2 and end in AFFIRMATIVE and len(end.encode()) > 1


def move_of(w: Wording, effect: Effect, forms: str) -> Text:
    """What changes, in the locale's set of `forms`."""
    name, kind = effect.column, effect.kind
    step = period = text_of(numbers.short(effect.step) if effect.step else "")
    is_date = w.analysis.column(name).type == "date"
    if is_date and effect.step in _SPANS:
        step, period = (w.t(f"{key}.{_SPANS[effect.step]}") for key in ("spans", "periods"))
    elif effect.step and kind != "percent":
        step = period = w.in_units(f"{effect.step:,.10g}", name, difference=True)
    if kind == "step" and is_date:
        kind = "step_date"
    elif kind == "piece" and is_date and effect.start and effect.end:
        kind = "piece_dates"
    elif kind == "piece" and (effect.start or effect.end):
        kind += "_below" if not effect.start else "_between" if effect.end else "_above"
    elif kind == "extremes" and is_date and f"{forms}.calendar" in w.t:
        kind = "calendar"
    if kind == "step_date" and effect.step in _SPANS and w.is_only_date(name):
        kind = "step_time" if f"{forms}.step_time" in w.t else kind
    elif kind == "level" and is_date and effect.term and f"{forms}.date_part" in w.t:
        kind = "date_part"
    elif kind == "percent" and w.analysis.column(name).unit == "%" and f"{forms}.tenth" in w.t:
        kind = "tenth"  # 10% of a percentage could be taken for 10 points
    elif kind == "level" and (effect.start, effect.end) == ("0", "1") and f"{forms}.one" in w.t:
        is_of_a_set = any(name in own for own in w.analysis.answers.exclusive_flags)
        kind = kind if w.analysis.column(name).levels else "one_of_set" if is_of_a_set else "one"
    elif kind == "level" and _is_yes_against_no(w, effect) and f"{forms}.flag" in w.t:
        kind = "flag"
    valued = name if kind == "season" else effect.term or name
    return w.t(
        f"{forms}.{kind}",
        label=w.term(effect.term) if effect.term else w.label(name),
        step=step,
        period=period,
        start=setting(w, valued, effect.start),
        end=setting(w, valued, effect.end),
    )


def mover(w: Wording, effect: Effect) -> str:
    """What a reader would say changes: the day of the week, or time, and not the dates' column."""
    if effect.term and effect.kind != "season":
        return w.term(effect.term)
    is_passing = effect.step and w.is_only_date(effect.column)
    return plain(w.t("passing_time")) if is_passing else w.label(effect.column)


def _move(w: Wording, effect: Effect) -> Text:
    move = move_of(w, effect, "effects")
    conditions = [
        w.t("effects.condition", label=w.column_or_term(other), value=setting(w, other, value))
        for other, value in effect.given.items()
    ]
    return (
        w.t("effects.given", move=move, conditions=w.t.listed(conditions)) if conditions else move
    )


def subject_of(w: Wording, response: Response) -> Text:
    """What an effect is on."""
    if response.event is None:
        return text_of(w.term(response.original))
    return w.event("brief.chance", response)


def _p_of_unclear(w: Wording, effect: Effect) -> Text | str:
    """Its own test may pass, where the predictor as a whole doesn't."""
    if (effect.p_value or 1) < 1 - w.analysis.confidence:
        return w.t("effects.fails_as_a_whole", label=w.label(effect.column))
    return numbers.p_text(effect.p_value)


def effect_sentence(w: Wording, effect: Effect, is_clear: bool | None, response: Response) -> Text:
    t, subject, size = w.t, subject_of(w, response), effect_size(w, effect, response)
    if effect.horizon:
        subject = t(f"effects.horizons.{effect.horizon}", response=subject)
    ends = size.full_ends(is_signed=True) if is_clear is False else size.ends_of_magnitude
    interval = t("interval", level=w.confidence, **ends) if ends else None
    if is_clear is False and not interval:
        key = "season_unclear" if effect.kind == "season" else "levels_unclear"
        label, p = w.column_or_term(effect.term or effect.column), _p_of_unclear(w, effect)
        return t(f"effects.{key}", label=label, response=subject, p=p)
    if is_clear is False:
        return t("effects.unclear", move=_move(w, effect), response=subject, interval=interval)
    stated = t(
        f"effects.{size.direction}", move=_move(w, effect), size=size.magnitude, response=subject
    )
    return t("effects.stated" if interval else "effects.bare", effect=stated, interval=interval)


def effect_sentences(w: Wording, predictor: Predictor) -> list[Text]:
    """One for a category that makes no clear difference, not one for each of its levels."""
    effects, found = predictor.effects, w.conclusions.predictors[predictor.column]
    response = response_of(w, predictor)
    if shift := predictor.slope_shift:
        sides = zip(
            ("before", "after"), (shift.before, shift.after), found.sides_are_clear, strict=True
        )
        return [
            w.t(
                f"effects.{side}",
                time=moment(w, shift.time),
                effect=effect_sentence(w, own[0], is_clear, response),
            )
            for side, own, is_clear in sides
            if own
        ]
    ends = {effect.end for effect in effects if effect.kind == "level"}
    of_levels = len(ends) > 1 or any(effect.kind == "extremes" for effect in effects[:1])
    if of_levels and found.is_clear is False:
        label, p = w.label(predictor.column), numbers.p_text(predictor.claim_p_value)
        return [w.t("effects.levels_unclear", label=label, response=w.outcome(), p=p)]
    judged = zip(effects, found.effects_are_clear, strict=True)
    return [effect_sentence(w, effect, is_clear, response) for effect, is_clear in judged]
