"""Effects in words."""

from reportgen.document import numbers
from reportgen.document.text import Text, text_of
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor

_SPANS = {365: "year", 30: "month", 7: "week", 1: "day", 1 / 24: "hour"}


def _setting(w: Wording, name: str, text: str | None) -> Text:
    """`name` is a column's, or the code of a call that has levels."""
    column = next((c for c in w.analysis.data.columns if c.name == name), None)
    if text is None:
        return Text()
    if column is None or column.type != "number" or column.levels:
        return text_of(w.level(name, text))
    return w.in_units(numbers.short(float(text)), name)


def _step(w: Wording, effect: Effect) -> Text:
    step = numbers.short(effect.step) if effect.step else ""
    if effect.kind == "percent":
        return text_of(step)
    if w.analysis.column(effect.column).type == "date" and effect.step in _SPANS:
        return w.t(f"spans.{_SPANS[effect.step]}")
    return w.in_units(step, effect.column, difference=True)


def _move(w: Wording, effect: Effect) -> Text:
    name, kind = effect.column, effect.kind
    if kind == "step" and w.analysis.column(name).type == "date":
        kind = "step_date"
    elif kind == "piece" and (effect.start or effect.end):
        kind += "_below" if not effect.start else "_between" if effect.end else "_above"
    valued = name if kind == "season" else effect.term or name
    move = w.t(
        f"effects.{kind}",
        label=w.term(effect.term) if effect.term else w.label(name),
        step=_step(w, effect),
        start=_setting(w, valued, effect.start),
        end=_setting(w, valued, effect.end),
    )
    conditions = [
        w.t("effects.condition", label=w.column_or_term(other), value=_setting(w, other, value))
        for other, value in effect.given.items()
    ]
    return (
        w.t("effects.given", move=move, conditions=w.t.listed(conditions)) if conditions else move
    )


def effect_sentence(w: Wording, effect: Effect, is_clear: bool | None) -> Text:
    t, response = w.t, w.model.response
    in_percent = response.scale == "log"
    subject: Text | str = w.outcome() if in_percent else w.response()
    if effect.horizon:
        subject = t(f"effects.horizons.{effect.horizon}", response=subject)
    digits = numbers.digits_apart(effect.conf_low, effect.conf_high)
    estimate = effect.estimate or 0
    # The interval of a clear fall is given as sizes of the fall, like the fall itself.
    clear = is_clear is not False
    sign = -1 if clear and estimate < 0 else 1

    def shown(value: float) -> str:
        return numbers.number(value, digits) + "%" * in_percent

    interval = None
    if effect.conf_low is not None and effect.conf_high is not None:
        low, high = sorted((sign * effect.conf_low, sign * effect.conf_high))
        interval = t("interval", level=w.confidence, low=shown(low), high=shown(high))
    if not (clear or interval):
        key = "season_unclear" if effect.kind == "season" else "levels_unclear"
        label, p = w.column_or_term(effect.term or effect.column), numbers.p_text(effect.p_value)
        return t(f"effects.{key}", label=label, response=subject, p=p)
    if not clear:
        return t("effects.unclear", move=_move(w, effect), response=subject, interval=interval)
    size = w.amount(shown(abs(estimate)), None if in_percent else response.code, difference=True)
    stated = t(
        f"effects.{'fall' if estimate < 0 else 'rise'}",
        move=_move(w, effect),
        size=size,
        response=subject,
    )
    return t("effects.stated" if interval else "effects.bare", effect=stated, interval=interval)


def effect_sentences(w: Wording, predictor: Predictor) -> list[Text]:
    """One for a category that makes no clear difference, not one for each of its levels."""
    effects, found = predictor.effects, w.conclusions.predictors[predictor.column]
    ends = {effect.end for effect in effects if effect.kind == "level"}
    of_levels = len(ends) > 1 or any(effect.kind == "extremes" for effect in effects[:1])
    if of_levels and found.is_clear is False:
        label, p = w.label(predictor.column), numbers.p_text(predictor.p_value)
        return [w.t("effects.levels_unclear", label=label, response=w.outcome(), p=p)]
    return [effect_sentence(w, *own) for own in zip(effects, found.effects_are_clear, strict=True)]
