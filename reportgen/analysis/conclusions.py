"""The last stage: every judgement that the report states, from the other records alone."""

from collections.abc import Iterator
from itertools import combinations

from reportgen.analysis.brief import brief
from reportgen.analysis.cautions import cautions, covers_too_few
from reportgen.analysis.predictor_conclusions import (
    is_significant,
    of_left_out,
    of_predictor,
    with_claims,
)
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.formulas.tree import quote_name
from reportgen.results.analysis import Analysis
from reportgen.results.checks import Finding, Remedy
from reportgen.results.conclusions import (
    Allowance,
    Conclusions,
    Disagreement,
    FormConclusion,
    Relationship,
    RemedyConclusion,
    RemedyOutcome,
    ScoreConclusion,
    Tone,
)
from reportgen.results.models import ModelResult
from reportgen.results.predictions import Score

DECISIVE_P = 0.001
CLASSIC_P = 0.05  # at which a reader will judge a named test
MANY_RESIDUAL_DF = 60
COMMON_EVENT = 0.5
FEWEST_RANKED = 50  # rows


def concluded(analysis: Analysis) -> Analysis:
    """With its `cautions` and `conclusions`."""
    analysis = with_claims(analysis)
    model, answers = analysis.model, analysis.answers
    failed = [name for name, finding in model.checks.items() if finding.status == "fail"]
    of_overlap = _concerning("overlap", model)
    settings = analysis.provenance.config["checks"]
    limit = settings[of_overlap].get("max_correlation") if of_overlap else None
    found, has_many_rows = cautions(analysis), model.fit.df_residual >= MANY_RESIDUAL_DF
    doubts = [n for n in failed if n != of_overlap and not _intervals_allow(analysis, n)]
    summary = brief(analysis, found, doubts, has_many_rows)
    conclusions = Conclusions(
        brief=summary,
        relationship=_relationship(analysis),
        is_worse_than_mean=(model.fit.r_squared or 0) < 0,
        predictors={p.column: of_predictor(analysis, p) for p in answers.predictors},
        left_out={
            entry.column: of_left_out(analysis, entry)
            for entry in answers.left_out
            if entry.p_value is not None
        },
        form=_form(analysis),
        interval_doubts=doubts,
        allowances={
            name: _allowance(analysis, name, summary.tones[name])
            for name, finding in model.checks.items()
            if finding.status in ("warn", "fail")
        },
        disagreements={
            name: why for name, finding in model.checks.items() if (why := _disagreement(finding))
        },
        has_many_rows=has_many_rows,
        remedies=list(_remedies(model)),
        correlation_limit=limit,
        high_correlations=[] if limit is None else _high_correlations(analysis, limit),
        inflation_leaves_out_kin=_inflation_leaves_out_kin(model),
        scores={name: _score(score) for name, score in analysis.scores.items()},
        event_is_common=model.fits_chances and (model.fit.mean or 0) > COMMON_EVENT,
    )
    return analysis.model_copy(update={"cautions": found, "conclusions": conclusions})


def _intervals_allow(analysis: Analysis, check: str) -> bool:
    method = analysis.forecast_method
    if not CHECKS[check].spoils_intervals(analysis.model.checks[check]):
        return True
    if method is None or CHECKS[check].concern != "errors":
        return False
    return (
        bool(method.carried or method.patterns)
        if CHECKS[check].needs_order
        else method.follows_spread
    )


def _allowance(analysis: Analysis, name: str, tone: Tone) -> Allowance:
    check, finding = CHECKS[name], analysis.model.checks[name]
    bases = [p.basis for p in analysis.answers.predictors if p.basis]
    is_of_errors = check.concern == "errors"
    if check.concern == "form":
        in_effects = any(basis.formula for basis in bases)
    else:
        is_excused = finding.waiver or finding.allowed_for or check.outliers_belong_here
        in_effects = is_of_errors and tone == "calm" and bool(bases) and not is_excused
    has_intervals = is_of_errors and not analysis.model.fits_chances
    return Allowance(
        in_effects=in_effects,
        in_intervals=_intervals_allow(analysis, name) if has_intervals else None,
    )


def _score(score: Score) -> ScoreConclusion:
    return ScoreConclusion(
        covers_too_few=covers_too_few(score),
        shows_ranking=score.auc is not None and score.rows >= FEWEST_RANKED,
    )


def _concerning(concern: str, model: ModelResult) -> str | None:
    return next((name for name in model.checks if CHECKS[name].concern == concern), None)


def _relationship(analysis: Analysis) -> Relationship:
    fit = analysis.model.fit
    if fit.exact:
        return "exact"
    if not fit.df_model:
        return "none"
    claimed = [p for p in analysis.answers.predictors if p.claim != "unclear"]
    revised = [p for p in analysis.answers.predictors if p.basis]
    if revised and not claimed and fit.f_p_value is not None:
        return "unsupported" if is_significant(analysis, fit.f_p_value) else "unclear"
    if claimed and is_significant(analysis, fit.f_p_value) is False:
        return "hidden"
    if fit.f_p_value is None:
        some = bool(claimed)
        return "partly_tested" if some else "untested"
    if not is_significant(analysis, fit.f_p_value):
        return "unclear"
    return "clear" if fit.f_p_value < DECISIVE_P else "modest"


def _form(analysis: Analysis) -> FormConclusion | None:
    model = analysis.model
    if (check := _concerning("form", model)) is None:
        return None
    finding = model.checks[check]
    return FormConclusion(
        check=check,
        answer="unproven" if finding.reason == "unproven" else finding.status,
        is_proportional=_is_proportional(model),
        bent_terms=[
            test.term
            for test in model.terms
            if test.term in model.bent_terms and is_significant(analysis, test.p_value)
            if not _is_proportional(model) and not _is_of_unclear(analysis, test.term)
        ],
    )


def _is_of_unclear(analysis: Analysis, term: str) -> bool:
    parts = (part for c in analysis.model.coefficients for part in c.parts if part.code in term)
    names = {name for part in parts for name in part.columns}
    claims = {p.claim for p in analysis.answers.predictors if p.column in names}
    return claims == {"unclear"}


def _is_proportional(model: ModelResult) -> bool:
    """A log on a log with a slope of one is a straight line through zero."""
    slopes = [c for c in model.coefficients if c.parts]
    if len(slopes) != 1 or model.response.scale != "log" or len(model.predictors) != 1:
        return False
    (slope,), function = slopes, model.response.code.partition("(")[0]
    is_alike = slope.term == f"{function}({quote_name(model.predictors[0])})"
    return is_alike and (slope.conf_low or 2) <= 1 <= (slope.conf_high or 0)


def _disagreement(finding: Finding) -> Disagreement | None:
    p_values = [test.p_value for test in finding.tests.values() if test.p_value is not None]
    if finding.evidence is None or not p_values:
        return None
    if min(p_values) >= CLASSIC_P:
        return None if finding.status != "fail" else "uncorrected" if finding.after else "blind"
    if finding.status != "pass":
        return None
    if finding.reason == "minor":
        return "minor"
    return "after" if finding.after else "weak"


def _outcome(remedy: Remedy) -> RemedyOutcome:
    if remedy.allows_for:
        return "allows_for"
    if remedy.status is None:
        return "replaces"
    if remedy.clears:
        return "softens" if remedy.status == "warn" else "clears"
    return "remains" if remedy.status == "fail" else "masked"


def _remedies(model: ModelResult) -> Iterator[RemedyConclusion]:
    """A check's best is the first that mends more than it breaks. Never leaving rows out: that is
    for someone who knows what is wrong with them to decide."""
    has_best: set[str] = set()
    for remedy in model.remedies:
        helps = remedy.clears or remedy.allows_for
        is_best = (
            helps
            and remedy.check not in has_best
            and len(remedy.breaks) <= len(remedy.also_clears)
            and remedy.kind != "without_influential"
        )
        if is_best:
            has_best.add(remedy.check)
        before, after = model.fit.bic, remedy.bic
        fits_no_better = before is not None and after is not None and after >= before
        yield RemedyConclusion(
            outcome=_outcome(remedy) if remedy.status or remedy.clears else None,
            is_best=is_best,
            is_futile=fits_no_better and not (helps or remedy.also_clears),
        )


def _high_correlations(analysis: Analysis, limit: float) -> list[tuple[str, str]]:
    found = analysis.data.correlations
    responses = {column.name for column in analysis.data.columns if "response" in column.roles}
    places = [place for place, name in enumerate(found.columns) if name not in responses]
    return [
        (found.columns[one], found.columns[two])
        for one, two in combinations(places, 2)
        if abs(found.values[one][two] or 0) > limit
    ]


def _inflation_leaves_out_kin(model: ModelResult) -> bool:
    df = {test.term: test.df for test in model.terms}
    return any(
        abs((finding.inflation.get(term) or 0) ** df.get(term, 1) / (vif or 1) - 1) > 1e-6
        for finding in model.checks.values()
        for term, vif in finding.vif.items()
    )
