"""Anything that should lower a reader's trust, for the first page."""

from collections.abc import Iterator

from markupsafe import Markup

from reportgen.document import numbers
from reportgen.document.sections.changes import moves_beyond_noise
from reportgen.document.voice import Voice, sum_of
from reportgen.results.models import Dependency, ModelResult

_FEW_ROWS = 30
_ROWS_PER_COEFFICIENT = 5
_FEW_CLUSTERS = 20
_NEAR_EXACT = 0.99999
_DEPENDENCIES = 3
_NOTABLE_LOSS = 0.05
_MOVES = 4


def cautions(v: Voice) -> Iterator[Markup]:
    yield from _about_changes(v)
    yield from _about_rows(v)
    yield from _about_model(v)
    yield from _about_choice(v)
    yield from _about_influence(v)
    yield from _about_predictions(v)


def _about_changes(v: Voice) -> Iterator[Markup]:
    t, changes = v.t, v.analysis.changes
    if changes is None or changes.same_data:
        return
    if changes.drift:
        reasons = [t(f"changes.reasons.{reason}") for reason in changes.drift_reasons]
        yield t.paragraph(
            t("cautions.drift", reasons=t.listed(reasons)),
            t("changes.moves", moves=moves_beyond_noise(v, changes, _MOVES)),
        )
    elif not changes.coefficients:
        yield t("changes.uncompared")


def _about_rows(v: Voice) -> Iterator[Markup]:
    t, data, fit = v.t, v.analysis.data, v.model.fit
    if fit.n < _FEW_ROWS and not fit.exact:
        yield t("cautions.few_rows", rows=t.rows(fit.n))
    if data.excluded:
        reasons = [
            t("cautions.part", count=entry.count, reason=t(f"cautions.reason.{entry.reason}"))
            for entry in data.excluded
        ]
        count = t("cautions.excluded_count", count=data.rows_read - data.rows_used)
        why = (
            t.listed(reasons)
            if len(reasons) > 1
            else t(f"cautions.reason.{data.excluded[0].reason}")
        )
        yield t("cautions.excluded", total=t.rows(data.rows_read), count=count, reasons=why)
    unused = [
        c.name
        for c in data.columns
        if c.roles == ["predictor"] and c.name not in v.model.predictors
    ]
    own_gaps = sum(c.missing for c in data.columns if c.name not in unused)
    lost = sum(entry.count for entry in data.excluded if entry.reason == "missing")
    if lost - own_gaps > _NOTABLE_LOSS * fit.n:
        yield t(
            "cautions.others_gaps",
            labels=v.labels(name for name in unused if v.analysis.column(name).missing),
        )
    yield from [
        t(
            "data.read.missing_like",
            label=c.label,
            levels=t.listed(c.missing_like_levels),
            count=len(c.missing_like_levels),
        )
        for c in data.columns
        if c.missing_like_levels and c.name in v.model.predictors
    ][:2]
    if (
        v.analysis.errors.cluster in v.model.predictors
        and v.analysis.column(v.analysis.errors.cluster or "").levels
    ):
        yield t("cautions.cluster_effects", label=v.label(v.analysis.errors.cluster or ""))
    if repeated := data.duplicate_ids:
        yield t(
            "cautions.duplicates",
            count=repeated.count,
            ids=t.listed(repeated.examples, total=repeated.count),
        )
    if data.unmatched_exclusions:
        yield t("cautions.unmatched", ids=t.listed(data.unmatched_exclusions, last="or"))
    if (clusters := v.analysis.errors.clusters) and clusters < _FEW_CLUSTERS:
        yield t("cautions.few_clusters", count=clusters)


def _dependency(v: Voice, model: ModelResult, dependency: Dependency) -> Markup:
    labels = {c.term: v.coefficient(c) * bool(c.parts) for c in model.coefficients}
    terms = [(weight, labels[term]) for term, weight in dependency.combination.items()]
    kind = "_zero" if not terms else "_constant" if not any(label for _, label in terms) else ""
    combination = sum_of(terms[:6], numbers.short) + " + …" * (len(terms) > 6)
    return v.t(f"cautions.dependency{kind}", term=labels[dependency.term], combination=combination)


def dependencies(v: Voice, model: ModelResult) -> Iterator[Markup]:
    for dependency in model.dependencies[:_DEPENDENCIES]:
        yield _dependency(v, model, dependency)
    if len(model.dependencies) > _DEPENDENCIES:
        yield v.t("cautions.dependencies", count=len(model.dependencies) - _DEPENDENCIES)


def _about_model(v: Voice) -> Iterator[Markup]:
    t, fit = v.t, v.model.fit
    yield from dependencies(v, v.model)
    for name, other in v.analysis.models.items():
        if other.dependencies and not v.model.dependencies:
            yield t(
                "cautions.in_candidate", name=v.t.model(name), text=next(dependencies(v, other))
            )
            break
    if fit.exact:
        return
    if fit.n < _ROWS_PER_COEFFICIENT * fit.rank and fit.df_model > 1:
        yield t(
            "cautions.crowded",
            count=fit.rank,
            rows=t.rows(fit.n),
            adjusted=numbers.fixed(fit.adj_r_squared, 4),
        )
    if (fit.r_squared or 0) > _NEAR_EXACT:
        yield t("cautions.near_exact")
    if all(v.analysis.column(name).two_valued for name in v.model.response.columns):
        yield t("cautions.two_valued", response=v.outcome())
    if not fit.centred:
        yield t("cautions.no_intercept", uncentred=numbers.fixed(fit.r_squared_uncentred, 4))


def _about_choice(v: Voice) -> Iterator[Markup]:
    choice = v.analysis.choice
    if choice.close and choice.rule != "named":
        yield v.t("cautions.close_call", other=v.t.model(choice.ranking[1]))
    for other in dict.fromkeys(choice.passed_elsewhere.values()):
        checks = [check for check, name in choice.passed_elsewhere.items() if name == other]
        worse = (
            choice.ranking.index(other) > choice.ranking.index(v.analysis.selected)
            and not choice.close
        )
        yield v.t(
            "cautions.passed_by_worse" if worse else "cautions.passed_elsewhere",
            other=v.t.model(other),
            checks=v.checks(checks),
        )


def _about_influence(v: Voice) -> Iterator[Markup]:
    t, influence = v.t, v.model.influence
    if names := [row.name for row in influence.rows if "influential" in row.flags]:
        refit = next((r for r in v.model.remedies if r.kind == "without_influential"), None)
        outcome = None
        if refit:
            changed = v.labels(change.column for change in refit.changes)
            outcome = t(
                f"cautions.influential_{'changes' if refit.changes else 'holds'}",
                predictors=changed,
                rows=t.named_rows(refit.subjects),
            )
        yield t.paragraph(t("cautions.influential", rows=t.named_rows(names)), outcome)
    if names := [row.name for row in influence.rows if "leverage_one" in row.flags]:
        yield t("cautions.leverage_one", rows=t.named_rows(names, influence.leverage_one))


def _about_predictions(v: Voice) -> Iterator[Markup]:
    t, summary = v.t, v.analysis.prediction_summary
    if summary:
        if count := summary.flags.get("extrapolation", 0) + summary.flags.get(
            "unusual_combination", 0
        ):
            yield t("cautions.extrapolated", count=count)
        if count := summary.rows - summary.predicted:
            yield t("cautions.unpredicted", count=count)
    for scored in (summary, v.analysis.holdout):
        score = scored and scored.score
        if score and score.covers_too_few:
            yield t("cautions.coverage", coverage=numbers.percent(score.coverage, 0), level=v.level)
