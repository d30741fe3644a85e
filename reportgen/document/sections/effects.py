"""Effects in words."""

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.voice import Voice
from reportgen.results.answers import Effect, Predictor


def _setting(v: Voice, name: str, text: str | None) -> Markup:
    column = v.analysis.column(name)
    if column.type != "number" or column.levels or text is None:
        return Markup("{}").format(text)
    return v.in_units(numbers.short(float(text)), name)


def _move(v: Voice, effect: Effect) -> Markup:
    name, kind = effect.column, effect.kind
    step = numbers.number(effect.step, 1) if effect.step else ""
    is_date = kind == "step" and v.analysis.column(name).type == "date"
    move = v.t(
        f"effects.{kind}{'_date' if is_date else ''}",
        label=v.label(name),
        step=v.in_units(step, name, difference=True) if kind == "step" else step,
        start=_setting(v, name, effect.start),
        end=_setting(v, name, effect.end),
    )
    conditions = [
        v.t("effects.condition", label=v.label(other), value=_setting(v, other, value))
        for other, value in effect.given.items()
    ]
    return (
        v.t("effects.given", move=move, conditions=v.t.listed(conditions)) if conditions else move
    )


def effect_sentence(v: Voice, effect: Effect) -> Markup:
    t, response = v.t, v.model.response
    in_percent = response.scale == "log"
    subject = v.outcome() if in_percent else v.response()
    digits = numbers.digits_apart(effect.conf_low, effect.conf_high)
    estimate = effect.estimate or 0
    # The interval of a clear fall is given as sizes of the fall, like the fall itself.
    clear = effect.p_value is None or v.is_significant(effect.p_value)
    sign = -1 if clear and estimate < 0 else 1

    def shown(value: float) -> str:
        return numbers.number(value, digits) + "%" * in_percent

    interval = None
    if effect.conf_low is not None and effect.conf_high is not None:
        low, high = sorted((sign * effect.conf_low, sign * effect.conf_high))
        interval = t("interval", level=v.level, low=shown(low), high=shown(high))
    if not clear:
        return t("effects.unclear", move=_move(v, effect), response=subject, interval=interval)
    size = v.amount(shown(abs(estimate)), None if in_percent else response.code, difference=True)
    stated = t(
        f"effects.{'fall' if estimate < 0 else 'rise'}",
        move=_move(v, effect),
        size=size,
        response=subject,
    )
    return t("effects.stated" if interval else "effects.bare", effect=stated, interval=interval)


def effect_sentences(v: Voice, predictor: Predictor) -> list[Markup]:
    """One for a category that makes no clear difference, not one for each of its levels."""
    effects = predictor.effects
    of_levels = bool(effects) and (
        effects[0].kind == "extremes" or (effects[0].kind == "level" and len(effects) > 1)
    )
    if of_levels and predictor.p_value is not None and not v.is_significant(predictor.p_value):
        label, p = v.label(predictor.column), numbers.p_text(predictor.p_value)
        return [v.t("effects.levels_unclear", label=label, response=v.outcome(), p=p)]
    return [effect_sentence(v, effect) for effect in effects]
