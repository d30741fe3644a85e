"""The two or three numbers to remember."""

from collections.abc import Iterator

from reportgen.document import numbers
from reportgen.document.blocks import Tile, Tiles
from reportgen.document.first_page.chosen_effects import has_only_a_joint_test, main_effect
from reportgen.document.sections.ranking import held_out_score
from reportgen.document.sentences.effects import moment, move_of, mover, subject_of
from reportgen.document.sentences.outlook import (
    gap_size,
    miss_share,
    period_of,
    single_prediction,
    total_name,
    total_size,
    typical_miss,
)
from reportgen.document.sentences.scenarios import scenario_name, scenario_size, scenario_subject
from reportgen.document.sentences.sizes import Size, effect_size, outcome_size, response_of
from reportgen.document.text import Text, marked, text_of
from reportgen.document.wording import Wording
from reportgen.results.predictions import PredictionSummary

_FIGURES = 3


def _tile(
    w: Wording, size: Size, label: Text, is_signed: bool = False, is_clear: bool = True
) -> Tile:
    """An unclear one shows its interval, and no number that could be quoted alone."""
    span = size.span(is_signed) if is_clear else size.full_span(is_signed)
    value = size.figure(is_signed) if is_clear else w.t("brief.figures.unclear")
    words = marked("small", " " + size.unit.words) if size.unit.words and is_clear else ""
    note = w.t("brief.figures.range", span=span) if span else Text()
    return Tile(text_of(value, words), label, note)


def _effects(w: Wording) -> Iterator[Tile]:
    t = w.t
    for predictor in filter(None, map(w.predictors.get, w.conclusions.brief.leads)):
        if has_only_a_joint_test(w, predictor):
            names = {
                "label": w.label(predictor.column),
                "response": subject_of(w, w.model.response),
            }
            yield Tile(t("brief.figures.unclear"), t("brief.figures.levels", **names))
            continue
        response, shift = response_of(w, predictor), predictor.slope_shift
        shown = [("effect", *main)] if (main := main_effect(w, predictor)) else []
        if shift:
            is_clear = w.conclusions.predictors[predictor.column].sides_are_clear[1]
            shown = [("effect_since", effect, is_clear) for effect in shift.after[:1]]
        elif means := [effect for effect in predictor.on_average if effect.is_overall]:
            shown = [("effect_typical", effect, is_clear) for _, effect, is_clear in shown]
            shown.append(("effect_mean", means[0], None))
        for key, effect, is_clear in shown:
            label = t(
                f"brief.figures.{key}",
                response=subject_of(w, response),
                label=mover(w, effect),
                change=move_of(w, effect, "brief.change"),
                time=shift and moment(w, shift.time),
            )
            yield _tile(w, effect_size(w, effect, response), label, True, is_clear is not False)


def _when(w: Wording, summary: PredictionSummary | None) -> Text:
    assert summary and summary.total
    return period_of(w, summary) or w.t.rows(summary.total.rows)


def _gap(w: Wording) -> Iterator[Tile]:
    t, analysis = w.t, w.analysis
    held = analysis.holdout and analysis.holdout.total
    if held and held.rows > 1 and w.conclusions.brief.tells_holdout and (gap := gap_size(w, held)):
        departs = w.conclusions.brief.holdout_departs
        tile = _tile(w, gap, t("brief.figures.gap", rows=_when(w, analysis.holdout)), True, departs)
        word = "unclear" if w.conclusions.brief.holdout_is_vague else "no_gap"
        yield tile if departs else tile._replace(value=t(f"brief.figures.{word}"))


def _outlook(w: Wording) -> Iterator[Tile]:
    t, analysis = w.t, w.analysis
    total = analysis.prediction_summary and analysis.prediction_summary.total
    if single := single_prediction(w):
        yield _tile(
            w, single[1], t("brief.figures.predicted", response=subject_of(w, w.model.response))
        )
    elif total and total.fit is not None:
        label = t(
            "brief.figures.total", total=total_name(w), rows=_when(w, analysis.prediction_summary)
        )
        yield _tile(w, total_size(w, total), label)
    for scenario in analysis.scenarios[:1]:
        label = t(
            "brief.figures.scenario",
            name=scenario_name(scenario),
            total=scenario_subject(w, scenario),
        )
        yield _tile(w, scenario_size(w, scenario), label, True, scenario.is_clear)


def _miss(w: Wording) -> Iterator[Tile]:
    ranked = held_out_score(w) or w.model.fit
    if (
        w.model.response.event
        and ranked.tenths
        and w.conclusions.brief.predictions_use not in ("baseless", "unfit")
        and w.model.fit.df_model
    ):
        note = "held_out" if held_out_score(w) else "fitted"
        share = text_of(numbers.percent(ranked.tenths[0].share, 0))
        tile = Tile(share, w.t("ranking.tile"), w.t(f"ranking.tile_{note}"))
        auc = text_of(numbers.fixed(ranked.auc))
        yield (
            Tile(auc, w.t(f"ranking.auc_{note}"), w.t("ranking.auc_scale"))
            if w.conclusions.event_is_common
            else tile
        )
    elif (found := typical_miss(w)) and w.conclusions.brief.predictions_use != "baseless":
        miss, held_out = found
        label = w.t(
            "brief.figures.miss_held_out" if held_out else "brief.figures.miss", count=held_out
        )
        tile = _tile(w, outcome_size(w, miss.size, is_difference=True), label)
        share = w.t("brief.figures.miss_share", share=miss_share(miss))
        yield tile if miss.share is None else tile._replace(note=share)


def key_figures(w: Wording) -> Tiles | None:
    brief = w.conclusions.brief
    if brief.voiding_caution is not None or w.model.fit.exact:
        return None
    effects, gap, ahead = list(_effects(w)), list(_gap(w)), list(_outlook(w))
    outlook = [*ahead, *gap] if brief.opens_with == "forecast" else [*gap, *ahead]
    if brief.opens_with == "holdout" and outlook:
        effects = []  # the other drivers only set the baseline
    first = [*effects, *outlook] if brief.opens_with == "driver" else [*outlook, *effects]
    misses = list(_miss(w))
    return Tiles("figures", [*first[: _FIGURES - len(misses)], *misses])
