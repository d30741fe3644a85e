"""What a reader must know to take the answer rightly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.document.first_page.chosen_effects import (
    driver_name,
    judged_effects,
    main_effect,
    overall_effects,
    told_effects,
)
from reportgen.document.sentences.bases import basis_sentences, is_like_its_own
from reportgen.document.sentences.effects import move_of, setting
from reportgen.document.sentences.search import mended_sentences
from reportgen.document.sentences.sizes import Size, effect_size, response_of
from reportgen.document.text import Text
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.results.answers import Predictor

NAMED_PREDICTORS = 4


def basis_of(w: Wording, predictor: Predictor) -> Text:
    told = [effect for effect, _ in told_effects(w, predictor)]
    return basis_sentences(w, predictor, told)


def _is_idle(w: Wording, name: str, partner: str) -> bool:
    """What a search has added about a partner that is itself unclear is no finding."""
    judged = w.conclusions.predictors
    is_doubtful = w.model.search and partner in judged and not judged[partner].is_clear
    return bool(judged[name].is_split_idle or is_doubtful)


def split_of(w: Wording, predictor: Predictor) -> tuple[str, Text] | None:
    """What its main effect depends on, and its size at each value of that."""
    main, response = main_effect(w, predictor), response_of(w, predictor)
    if main is None or predictor.claim == "unclear" or predictor.slope_shift:
        return None
    parts, partner, unit = [], "", effect_size(w, main[0], response).unit
    has_clear = False
    for effect, is_clear in judged_effects(w, predictor):
        if effect.given and effect.move == main[0].move:
            ((partner, value),) = effect.given.items()
            size = replace(effect_size(w, effect, response), unit=unit).figure(is_signed=True)
            is_number = any(c.name == partner and not c.levels for c in w.analysis.data.columns)
            if is_number and _is_idle(w, predictor.column, partner):
                return None
            key = "brief.part" + "_unclear" * (is_clear is False) + "_at" * is_number
            has_clear |= is_clear is not False
            parts.append(w.t(key, size=size, value=setting(w, partner, value)))
    return (w.column_or_term(partner), w.t.listed(parts, 8)) if has_clear else None


def _chances(w: Wording, predictor: Predictor) -> Text:
    """A difference in points means little without where it starts."""
    effect, is_clear = main_effect(w, predictor) or (None, None)
    if not (effect and is_clear and w.model.response.is_chance) or effect.outcome_before is None:
        return Text()
    size = replace(effect_size(w, effect, response_of(w, predictor)), unit=Unit(suffix="%"))
    return w.t(
        "brief.chances" + "_for" * (len(told_effects(w, predictor)) > 1),
        label=w.label(predictor.column),
        change=move_of(w, effect, "brief.change"),
        before=size.of(effect.outcome_before),
        after=size.of(effect.outcome_before + size.estimate),
    )


def context_of(w: Wording, predictor: Predictor) -> Iterator[Text]:
    t, name, main = w.t, predictor.column, main_effect(w, predictor)
    if not predictor.slope_shift:
        yield _chances(w, predictor)
        yield basis_of(w, predictor)
        yield mended_sentences(w, predictor)
    if (exposure := w.model.response.exposure) and told_effects(w, predictor):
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
            label=w.label(name),
            change=move_of(w, main[0], "brief.change"),
        )
    if w.conclusions.form and w.conclusions.form.is_proportional:
        yield t("brief.proportional", label=w.label(name), response=w.outcome())
    others = [driver_name(w, other) for other in w.model.predictors if other != name]
    others += [w.term(found.term) for found in w.model.absorbed]
    if others and not (split and others == [split[0]]):
        yield t(
            "brief.held",
            others=w.briefly(others, NAMED_PREDICTORS),
        )
    if others and not split and (raw := _raw(w, predictor)):
        yield t("brief.raw", size=raw.with_span(is_signed=True))


def _raw(w: Wording, predictor: Predictor) -> Size | None:
    steps = w.analysis.answers.adjustments.get(predictor.column, [])
    raw = steps[0].effects if steps and not steps[0].allows_for else []
    is_told = len(raw) == 1 and is_like_its_own(raw, predictor)
    return effect_size(w, raw[0], steps[0].response) if is_told else None


def shared_context(w: Wording, leads: Sequence[Predictor]) -> Iterator[Text]:
    """Two answers leave room only for what would surprise a reader who knows the plain figures."""
    yield w.t("brief.held_each")
    for predictor in leads:
        raw, main = _raw(w, predictor), main_effect(w, predictor)
        if raw and main and main[1] and raw.estimate * (main[0].estimate or 0) < 0:
            size = raw.with_span(is_signed=True)
            yield w.t("brief.raw_reversed", label=w.label(predictor.column), size=size)
