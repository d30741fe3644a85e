"""What the first page leads with, and how far it says that the results can be relied on."""

from collections.abc import Mapping, Sequence

from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.results.analysis import Analysis
from reportgen.results.answers import Predictor
from reportgen.results.cautions import Caution
from reportgen.results.conclusions import Brief, EffectsUse, PredictionsUse, Tone
from reportgen.results.predictions import Total

_FOCUSED = 2
_CAUTIONS = 3
_LITTLE_GAIN = 0.3  # R², below which a single prediction says little
_LITTLE_AUC = 0.65
_SAME_TOTAL = 0.5  # of its interval's margin: how little a total may move and be the same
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
)
_ROUTINE = ("excluded", "no_intercept", "close_call", "in_candidate", "passed_by_worse")
_WEAKENING = ("missing_outcomes", "few_clusters", "crowded", "near_exact", "separated")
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
    departs, survive = _holdout_departs(analysis), _totals_survive(analysis)
    tells_holdout = departs or _is_holdout_asked_about(analysis)
    if _is_form_harmless(analysis, survive, tells_holdout):
        felt = [name for name in interval_doubts if CHECKS[name].concern != "form"]
    else:
        felt = list(interval_doubts)
    tones = {
        name: _tone(analysis, name, name in spoiling, felt, leads) for name in analysis.model.checks
    }
    alarms = sorted((n for n in tones if tones[n] == "fail"), key=lambda n: -CHECKS[n].gravity)
    reasons = {caution.reason for caution in cautions}
    voiding = next((place for place, c in enumerate(cautions) if c.reason in _VOIDING), None)
    # The answer and the line on predictions say these.
    told = {*_VOIDING, "worse_than_mean", *["coverage"] * departs}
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
        tells_holdout=tells_holdout,
        totals_survive=survive,
        effects_use="void"
        if voiding is not None
        else _effects_use(analysis, bool(spoiling), reasons, leads),
        predictions_use="void"
        if voiding is not None
        else _predictions_use(analysis, interval_doubts, reasons, departs),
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
    is_by_id = ids and ids != config.get("order_by") and str(rule).lstrip("`").startswith(ids)
    return bool(rule) and not is_by_id


def _matters(analysis: Analysis, caution: Caution, alarms: Sequence[str]) -> bool:
    """Not the rows that the config set aside, nor a rival that passes a harmless failure."""
    if caution.reason == "excluded":
        told = (*_ASKED_FOR, *["missing"] * bool(analysis.data.incomplete_rows))
        return any(entry.reason not in told for entry in analysis.data.excluded)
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


def _departs(total: Total | None) -> bool:
    if not total or total.recorded is None or total.pred_low is None or total.pred_high is None:
        return False
    return not total.pred_low <= total.recorded <= total.pred_high


def _holdout_departs(analysis: Analysis) -> bool:
    return _departs(analysis.holdout.total if analysis.holdout else None)


def _totals_survive(analysis: Analysis) -> dict[str, bool]:
    mended, found = analysis.mended_outlook, {}
    for name, summary in (("new", analysis.prediction_summary), ("held_out", analysis.holdout)):
        own, other = summary and summary.total, mended and getattr(mended, name)
        if own and other and own.rows == other.rows and other.fit is not None:
            margin = ((own.pred_high or 0) - (own.pred_low or 0)) / 2
            is_near = abs(other.fit - (own.fit or 0)) < _SAME_TOTAL * margin
            found[name] = is_near and _departs(own) == _departs(other)
    return found


def _is_form_harmless(analysis: Analysis, survive: Mapping[str, bool], tells_holdout: bool) -> bool:
    """Whether every total and scenario on the page would stand with the missing curves added."""
    shown = ["new"] * bool(analysis.prediction_summary) + ["held_out"] * tells_holdout
    follows_claims = analysis.errors.reason is not None and analysis.model.mended is not None
    return all(survive.get(name) for name in shown) and (follows_claims or not analysis.scenarios)


def _is_short_run(predictor: Predictor) -> bool:
    """Whether changes from one period to the next tell of another size than the levels do."""
    if not (predictor.basis and predictor.basis.reason == "wandering"):
        return False
    in_levels = {e.move: e.estimate for e in predictor.basis.declared_effects if e.is_overall}
    return predictor.claim != "unclear" and any(
        not (e.conf_low or 0) <= (in_levels[e.move] or 0) <= (e.conf_high or 0)
        for e in predictor.effects
        if e.is_overall and e.move in in_levels and e.conf_low is not None
    )


def _effects_use(
    analysis: Analysis, is_spoiled: bool, reasons: set[str], leads: Sequence[str]
) -> EffectsUse:
    predictors = analysis.answers.predictors
    if all(p.claim == "unclear" for p in predictors):
        return "none"
    if is_spoiled or reasons.intersection(_WEAKENING):
        return "rough"
    return (
        "short_run" if any(_is_short_run(p) for p in predictors if p.column in leads) else "sound"
    )


def _has_no_link(analysis: Analysis) -> bool:
    """Predictors that overlap may be clear together, though none is clear alone."""
    predictors, p_value = analysis.answers.predictors, analysis.model.fit.f_p_value
    if not predictors or analysis.model.absorbed or any(p.claim != "unclear" for p in predictors):
        return False
    is_clear = p_value is not None and p_value < 1 - analysis.confidence
    return not is_clear or any(p.basis for p in predictors)


def _predictions_use(
    analysis: Analysis, doubts: Sequence[str], reasons: set[str], departs: bool
) -> PredictionsUse:
    fit, method = analysis.model.fit, analysis.forecast_method
    predictors, backtest = analysis.answers.predictors, method and method.backtest
    if "worse_than_mean" in reasons or (fit.r_squared or 0) < 0:
        return "unfit"
    if departs or "coverage" in reasons:
        return "departed"
    if backtest and backtest.best_naive_error is not None:
        if (backtest.error or 0) > backtest.best_naive_error:
            return "beaten"
    elif _has_no_link(analysis):
        return "baseless"
    if any(CHECKS[name].concern == "form" for name in doubts) or any(
        p.slope_shift for p in predictors
    ):
        return "misshapen"
    is_weak = fit.auc < _LITTLE_AUC if fit.auc else (fit.r_squared or 0) < _LITTLE_GAIN
    if is_weak and not backtest:
        return "weak"
    return "rough" if doubts else "sound"
