"""What the first page leads with, and which failures and cautions it shows."""

import re
from collections.abc import Sequence

from reportgen.analysis.reliance import (
    effects_use,
    holdout_departs,
    is_form_harmless,
    is_vague,
    mended_predicts_better,
    predictions_use,
    totals_survive,
)
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.results.analysis import Analysis
from reportgen.results.answers import Predictor
from reportgen.results.cautions import Caution
from reportgen.results.conclusions import Brief, Tone

_FIRST_NAME = re.compile(r"`[^`]+`|[\w.]+")
_FOCUSED = 2
_CAUTIONS = 3
_VOIDING = ("copy_of_response",)
# The gravest first. Those that aren't listed come between these and the routine ones.
_GRAVE = (
    "drift",
    "copy_of_response",
    "near_exact",
    "separated",
    "missing_outcomes",
    "incomplete_rows",
    "coverage",
    "duplicates",
    "dependency",
    "few_clusters",
    "crowded",
    "few_rows",
    "influential",
    "extrapolated",
    "held_beyond",
)
_ROUTINE = ("excluded", "no_intercept", "close_call", "in_candidate", "passed_by_worse")
_NOTABLE_LOSS = 0.1  # of the rows read
_ASKED_FOR = ("holdout", "where", "totals_row", "no_history")
_MENDINGS = ("mended", "intercept")
_OF_ORDER = ("within", "within_units", "within_times", "trend", "season", "lingering", "wandering")


def brief(
    analysis: Analysis,
    cautions: Sequence[Caution],
    interval_doubts: Sequence[str],
    has_many_rows: bool,
) -> Brief:
    ranked = analysis.answers.ranked(analysis.focus)
    clear = [p.column for p in ranked if p.claim != "unclear" and p.effects]
    time = analysis.role("order_by")
    telling = {p.column for p in ranked if _has_clear_effect(analysis, p)}
    # Nobody can act on time.
    clear.sort(key=lambda name: (name not in telling, bool(time and name == time.name)))
    refuted = [p.column for p in ranked if p.basis and p.basis.declared_claim != "unclear"]
    only = [p.column for p in ranked if len(ranked) == 1]
    leads = analysis.focus[:_FOCUSED] or (clear or refuted or only)[:1]
    spoiling = [
        n for n in analysis.model.checks if _spoils_effects(analysis, n, leads, has_many_rows)
    ]
    departs, survive = holdout_departs(analysis), totals_survive(analysis)
    is_asked = _is_holdout_asked_about(analysis)
    tells_holdout = departs or is_asked
    if is_form_harmless(analysis, survive, tells_holdout):
        felt = [name for name in interval_doubts if CHECKS[name].concern != "form"]
    else:
        felt = list(interval_doubts)
    tones = {
        name: _tone(analysis, name, name in spoiling, felt, leads) for name in analysis.model.checks
    }
    alarms = sorted((n for n in tones if tones[n] == "fail"), key=lambda n: -CHECKS[n].gravity)
    of_order = [name for name in alarms if CHECKS[name].needs_order]
    reasons = {caution.reason for caution in cautions}
    voiding = next((place for place, c in enumerate(cautions) if c.reason in _VOIDING), None)
    is_one_score = list(analysis.scores) == ["holdout"]
    # The answer and the line on predictions say these.
    told = {*_VOIDING, "worse_than_mean", *["coverage"] * (departs or is_one_score)}
    if all(entry.reason == "holdout" for entry in analysis.data.excluded):
        told.add("excluded")
    told |= {"influential" for p in ranked if p.column in leads and p.basis and p.basis.rows}
    places = [place for place, c in enumerate(cautions) if c.reason not in told]
    places.sort(key=lambda place: _rank(analysis, cautions[place]))
    shown = [place for place in places if _matters(analysis, cautions[place], alarms)]
    shown = shown[: _CAUTIONS - min(len(alarms), 1)]
    return Brief(
        leads=leads,
        opens_with=_opening(analysis, leads, departs),
        drivers=[p.column for p in ranked],
        voiding_caution=voiding,
        holdout_departs=departs,
        holdout_is_a_test=not is_asked,
        holdout_is_vague=not departs
        and is_vague(analysis.holdout.total if analysis.holdout else None),
        tells_holdout=tells_holdout,
        totals_survive=survive,
        mended_predicts_better=None if is_asked else mended_predicts_better(analysis),
        effects_use="void"
        if voiding is not None
        else effects_use(analysis, bool(spoiling), reasons, leads),
        predictions_use="void"
        if voiding is not None
        else predictions_use(analysis, [*interval_doubts, *of_order], reasons, departs),
        tones=tones,
        alarms=alarms,
        first_cautions=shown,
        other_cautions=[place for place in places if place not in shown],
    )


def _has_clear_effect(analysis: Analysis, predictor: Predictor) -> bool:
    p_values = (effect.p_value for effect in predictor.effects if effect.is_overall)
    is_clear = any(p is None or p < 1 - analysis.confidence for p in p_values)
    return is_clear or predictor.slope_shift is not None


def _opening(analysis: Analysis, leads: Sequence[str], departs: bool) -> str:
    """Without a focus, a config that looks ahead or tests a later period asks about that."""
    time, summary = analysis.role("order_by"), analysis.prediction_summary
    if analysis.focus:
        return "driver"
    if time and summary and summary.total and (summary.total.rows > 1 or time.name in leads):
        return "forecast"
    is_asked = _is_holdout_asked_about(analysis)
    return "holdout" if (is_asked and time) or (departs and (is_asked or time)) else "driver"


def _is_holdout_asked_about(analysis: Analysis) -> bool:
    """Rows picked by a filter are a period or group of interest, and not only a test. Those that
    are picked by their ids alone are a test."""
    config = analysis.provenance.config
    rule, ids = (config.get("holdout") or {}).get("where"), config.get("id")
    column = _FIRST_NAME.match(rule or "")
    is_by_id = column and column[0].strip("`") == ids != config.get("order_by")
    return bool(rule) and not is_by_id


def _matters(analysis: Analysis, caution: Caution, alarms: Sequence[str]) -> bool:
    """Not the rows that the config set aside, nor a rival that passes a harmless failure, nor
    influential rows that change no conclusion."""
    if caution.reason == "excluded":
        told = (*_ASKED_FOR, *["missing"] * bool(analysis.data.incomplete_rows))
        return any(entry.reason not in told for entry in analysis.data.excluded)
    if caution.reason == "held_beyond":
        return holdout_departs(analysis) or _is_holdout_asked_about(analysis)
    if caution.reason == "influential":
        refits = [r for r in analysis.model.remedies if r.kind == "without_influential"]
        is_decisive = any(p.basis and p.basis.rows for p in analysis.answers.predictors)
        return is_decisive or not refits or bool(refits[0].changes)
    return not caution.reason.startswith("passed_") or bool(set(caution.checks) & set(alarms))


def _rank(analysis: Analysis, caution: Caution) -> int:
    if caution.reason in _GRAVE:
        return _GRAVE.index(caution.reason)
    lost = sum(e.count for e in analysis.data.excluded if e.reason not in _ASKED_FOR)
    is_notable = caution.reason == "excluded" and lost > _NOTABLE_LOSS * analysis.data.rows_read
    if caution.reason in _ROUTINE and not is_notable:
        return len(_GRAVE) + 1 + _ROUTINE.index(caution.reason)
    return len(_GRAVE)


def _spoils_effects(
    analysis: Analysis, name: str, leads: Sequence[str], has_many_rows: bool
) -> bool:
    """Whether the effects, as the first page gives them, rest on what this check found false."""
    finding, check = analysis.model.checks[name], CHECKS[name]
    if finding.status != "fail" or finding.allowed_for:
        return False
    described = [p for p in analysis.answers.predictors if p.effects]
    reasons = {p.basis.reason if p.basis else None for p in described if not p.slope_shift}
    if check.concern == "predictions":
        return False
    if check.concern == "overlap":
        unclear = {p.column for p in described if p.claim == "unclear"}
        return len(unclear) == len(described) or bool(unclear.intersection(leads))
    if check.concern == "form":
        is_mended = any(r.clears for r in analysis.model.remedies if r.kind in _MENDINGS)
        return not (is_mended or any(p.slope_shift for p in described))
    if check.outliers_belong_here:
        return not has_many_rows
    return not (reasons <= set(_OF_ORDER) if check.needs_order else None not in reasons)


def _tone(
    analysis: Analysis, name: str, spoils_effects: bool, doubts: Sequence[str], leads: Sequence[str]
) -> Tone:
    finding = analysis.model.checks[name]
    if finding.status != "fail":
        return finding.status
    predicts = bool(analysis.prediction_summary or analysis.holdout or analysis.scenarios)
    overturns = CHECKS[name].concern == "form" and any(
        p.basis and p.basis.reason == "mended" and p.basis.declared_claim != p.claim
        for p in analysis.answers.predictors
        if p.column in leads
    )
    predicts = predicts or CHECKS[name].concern == "predictions"
    matters = spoils_effects or overturns or (predicts and name in doubts)
    return "fail" if matters and not finding.waiver else "calm"
