"""Effects in words."""

from reportgen.document import numbers
from reportgen.document.text import Text, text_of
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor


def _setting(w: Wording, name: str, text: str | None) -> Text:
    column = w.analysis.column(name)
    if column.type != "number" or column.levels or text is None:
        return text_of(text)
    return w.in_units(numbers.short(float(text)), name)


def _move(w: Wording, effect: Effect) -> Text:
    name, kind = effect.column, effect.kind
    step = numbers.short(effect.step) if effect.step else ""
    is_date = kind == "step" and w.analysis.column(name).type == "date"
    move = w.t(
        f"effects.{kind}{'_date' if is_date else ''}",
        label=w.label(name),
        step=w.in_units(step, name, difference=True) if kind == "step" else step,
        start=_setting(w, name, effect.start),
        end=_setting(w, name, effect.end),
    )
    conditions = [
        w.t("effects.condition", label=w.label(other), value=_setting(w, other, value))
        for other, value in effect.given.items()
    ]
    return (
        w.t("effects.given", move=move, conditions=w.t.listed(conditions)) if conditions else move
    )


def effect_sentence(w: Wording, effect: Effect, is_clear: bool | None) -> Text:
    t, response = w.t, w.model.response
    in_percent = response.scale == "log"
    subject = w.outcome() if in_percent else w.response()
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
    of_levels = bool(effects) and (
        effects[0].kind == "extremes" or (effects[0].kind == "level" and len(effects) > 1)
    )
    if of_levels and found.is_clear is False:
        label, p = w.label(predictor.column), numbers.p_text(predictor.p_value)
        return [w.t("effects.levels_unclear", label=label, response=w.outcome(), p=p)]
    return [effect_sentence(w, *own) for own in zip(effects, found.effects_are_clear, strict=True)]
