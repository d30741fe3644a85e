"""How far the effects, totals and predictions can be relied on."""

import math
from collections.abc import Mapping, Sequence

from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.results.analysis import Analysis
from reportgen.results.answers import Predictor
from reportgen.results.conclusions import EffectsUse, PredictionsUse
from reportgen.results.predictions import Total

_LITTLE_GAIN = 0.3  # R², below which a single prediction says little
_LITTLE_AUC = 0.65
_SAME_TOTAL = 0.5  # of its interval's margin: how little a total may move and be the same
_VAGUE = 2  # times a total: the width of its interval
_WEAKENING = ("missing_outcomes", "few_clusters", "crowded", "near_exact", "separated")


def _departs(total: Total | None) -> bool:
    if not total or total.recorded is None or total.pred_low is None or total.pred_high is None:
        return False
    return not total.pred_low <= total.recorded <= total.pred_high


def is_vague(total: Total | None) -> bool:
    """Whether an amount that can't be negative has an interval too wide to tell anything."""
    if not total or total.pred_low is None or total.pred_high is None or total.pred_low < 0:
        return False
    return total.rows > 1 and total.pred_high - total.pred_low > _VAGUE * (total.fit or math.inf)


def holdout_departs(analysis: Analysis) -> bool:
    return _departs(analysis.holdout.total if analysis.holdout else None)


def totals_survive(analysis: Analysis) -> dict[str, bool]:
    mended, found = analysis.mended_outlook, {}
    for name, summary in (("new", analysis.prediction_summary), ("held_out", analysis.holdout)):
        own, other = summary and summary.total, mended and getattr(mended, name)
        if own and other and own.rows == other.rows and other.fit is not None:
            margin = ((own.pred_high or 0) - (own.pred_low or 0)) / 2
            is_near = abs(other.fit - (own.fit or 0)) < _SAME_TOTAL * margin
            found[name] = is_near and _departs(own) == _departs(other)
    return found


def mended_predicts_better(analysis: Analysis) -> bool | None:
    score = analysis.holdout.score if analysis.holdout else None
    mended = analysis.mended_outlook.held_out_miss if analysis.mended_outlook else None
    if not (score and score.miss and mended):
        return None
    return (mended.size or 0) < (score.miss.size or 0)


def is_form_harmless(analysis: Analysis, survive: Mapping[str, bool], tells_holdout: bool) -> bool:
    """Whether every total and scenario on the page would stand with the missing curves added."""
    shown = ["new"] * bool(analysis.prediction_summary) + ["held_out"] * tells_holdout
    follows_claims = not analysis.errors.is_textbook and analysis.model.mended is not None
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


def effects_use(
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
    predictors, models = analysis.answers.predictors, analysis.models.values()
    if not predictors or analysis.model.absorbed or any(p.claim != "unclear" for p in predictors):
        return False
    if any(p.basis and p.basis.reason != "search" for p in predictors):
        return True
    # A searched model's own test makes no allowance for its search.
    p_values = [m.fit.f_p_value for m in models if not m.search and m.fit.f_p_value is not None]
    return min(p_values, default=1) * len(models) >= 1 - analysis.confidence


def predictions_use(
    analysis: Analysis, doubts: Sequence[str], reasons: set[str], departs: bool
) -> PredictionsUse:
    fit, method = analysis.model.fit, analysis.forecast_method
    predictors, backtest = analysis.answers.predictors, method and method.backtest
    if "worse_than_mean" in reasons or (fit.r_squared or 0) < 0:
        return "unfit"
    if departs or "coverage" in reasons:
        return "departed" if departs else "scattered"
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
