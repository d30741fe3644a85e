"""Deciding what should lower a reader's trust."""

from collections.abc import Iterator

from reportgen.formulas.tree import quote_name
from reportgen.results.analysis import Analysis
from reportgen.results.cautions import Caution
from reportgen.results.predictions import Score

FEW_ROWS = 30
ROWS_PER_COEFFICIENT = 5
FEW_CLUSTERS = 20
NEAR_EXACT_R_SQUARED = 0.99999
COPY_R_SQUARED = 0.99
WORSE_THAN_MEAN = 1.05  # its error on new rows, over the mean's
NOTABLE_LOSS = 0.05  # of the rows used
MANY_BEYOND = 0.25  # of the held-out rows
_NAMED_DEPENDENCIES = 3
_NAMED_MISSING_LIKE = 2
_COVERAGE_P = 0.05
_BEYOND_THE_DATA = ("extrapolation", "unusual_combination")


def cautions(analysis: Analysis) -> list[Caution]:
    topics = (
        _about_changes,
        _about_sources,
        _about_rows,
        _about_columns,
        _about_ids,
        _about_dependencies,
        _about_fit,
        _about_choice,
        _about_influence,
        _about_predictions,
    )
    return [caution for topic in topics for caution in topic(analysis)]


def _about_changes(analysis: Analysis) -> Iterator[Caution]:
    changes = analysis.changes
    if changes is None or changes.same_data:
        return
    if changes.drift:
        yield Caution(reason="drift")
    elif not changes.coefficients:
        yield Caution(reason="uncompared")


def _about_sources(analysis: Analysis) -> Iterator[Caution]:
    """Faults in how the data came to be, which no refit can mend."""
    model, found = analysis.model, analysis.data.correlations
    if gaps := analysis.data.missing_outcomes:
        measures = {"share": gaps.share, "low": gaps.share_low, "high": gaps.share_high}
        yield Caution(reason="missing_outcomes", columns=[gaps.column], measures=measures)
    if lost := analysis.data.incomplete_rows:
        yield Caution(reason="incomplete_rows", count=lost.count)
    response = model.response.columns[0]
    if model.fit.exact or response not in found.columns or len(model.predictors) < 2:
        return
    own = dict(zip(found.columns, found.values[found.columns.index(response)], strict=True))
    copies = [n for n in model.predictors if (own.get(n) or 0) ** 2 > COPY_R_SQUARED]
    if len(copies) == 1 and model.fit.n >= FEW_ROWS:
        yield Caution(
            reason="copy_of_response",
            columns=copies,
            measures={"share": (own[copies[0]] or 0) ** 2},
        )


def _about_rows(analysis: Analysis) -> Iterator[Caution]:
    data, model = analysis.data, analysis.model
    if model.fit.n < FEW_ROWS and not model.fit.exact:
        yield Caution(reason="few_rows", count=model.fit.n)
    if data.excluded:
        yield Caution(reason="excluded", count=data.rows_read - data.rows_used)
    unused = [
        c for c in data.columns if c.roles == ["predictor"] and c.name not in model.predictors
    ]
    own_gaps = sum(c.missing for c in data.columns if c not in unused)
    lost = sum(entry.count for entry in data.excluded if entry.reason == "missing")
    if lost - own_gaps > NOTABLE_LOSS * model.fit.n:
        yield Caution(reason="others_gaps", columns=[c.name for c in unused if c.missing])


def _about_columns(analysis: Analysis) -> Iterator[Caution]:
    predictors = [c for c in analysis.data.columns if c.name in analysis.model.predictors]
    for column in [c for c in predictors if c.missing_like_levels][:_NAMED_MISSING_LIKE]:
        levels = column.missing_like_levels
        yield Caution(
            reason="missing_like", columns=[column.name], levels=levels, count=len(levels)
        )
    for column in predictors:
        if (
            column.name in (analysis.errors.cluster, analysis.errors.second_cluster)
            and column.levels
        ):
            yield Caution(reason="cluster_effects", columns=[column.name])


def _about_ids(analysis: Analysis) -> Iterator[Caution]:
    data, clusters = analysis.data, analysis.errors.clusters
    if repeated := data.duplicate_ids:
        yield Caution(reason="duplicates", count=repeated.count, rows=repeated.examples)
    if data.unmatched_exclusions:
        yield Caution(reason="unmatched", rows=data.unmatched_exclusions)
    if clusters and clusters < FEW_CLUSTERS:
        yield Caution(reason="few_clusters", count=clusters)


def _about_dependencies(analysis: Analysis) -> Iterator[Caution]:
    own = analysis.model.dependencies
    for dependency in own[:_NAMED_DEPENDENCIES]:
        yield Caution(reason="dependency", model=analysis.selected, term=dependency.term)
    if len(own) > _NAMED_DEPENDENCIES:
        yield Caution(reason="dependencies", count=len(own) - _NAMED_DEPENDENCIES)
    others = [name for name, model in analysis.models.items() if model.dependencies]
    if others and not own:
        first = analysis.models[others[0]].dependencies[0]
        yield Caution(reason="in_candidate", model=others[0], term=first.term)


def _about_fit(analysis: Analysis) -> Iterator[Caution]:
    fit, response = analysis.model.fit, analysis.model.response
    if fit.exact:
        return
    listed = min(fit.rank, len(analysis.model.coefficients))  # a short panel is no fault
    if (
        fit.n < ROWS_PER_COEFFICIENT * listed or fit.df_residual < fit.rank / 2
    ) and fit.df_model > 1:
        yield Caution(reason="crowded", count=fit.rank, measures={"adjusted": fit.adj_r_squared})
    if (fit.r_squared or 0) > NEAR_EXACT_R_SQUARED:
        yield Caution(reason="near_exact")
    spread = (
        analysis.column(response.columns[0]).sd
        if response.original == quote_name(response.columns[0]) and not response.event
        else None
    )
    if spread and fit.df_model and (fit.loo_rmse or 0) > WORSE_THAN_MEAN * spread * (1 + 1 / fit.n):
        yield Caution(reason="worse_than_mean", measures={"ratio": (fit.loo_rmse or 0) / spread})
    weights = analysis.role("weights")
    if (
        weights
        and response.event
        and analysis.errors.reason == "spread"
        and (weights.min or 0) >= 1
    ):
        yield Caution(reason="may_be_frequencies", columns=[weights.name])
    if fit.separated:
        yield Caution(reason="separated", terms=fit.separated.terms, count=fit.separated.rows)
    is_two_valued = all(analysis.column(name).two_valued for name in response.columns)
    if is_two_valued and not analysis.model.has_link:
        yield Caution(reason="two_valued", columns=response.columns)
    if not fit.centred and fit.r_squared_uncentred is not None:
        yield Caution(reason="no_intercept", measures={"uncentred": fit.r_squared_uncentred})


def _about_choice(analysis: Analysis) -> Iterator[Caution]:
    choice = analysis.choice
    if choice.close and choice.rule != "named":
        yield Caution(reason="close_call", model=choice.ranking[1])
    for other in dict.fromkeys(choice.passed_elsewhere.values()):
        ranks_lower = choice.ranking.index(other) > choice.ranking.index(analysis.selected)
        yield Caution(
            reason="passed_by_worse" if ranks_lower and not choice.close else "passed_elsewhere",
            model=other,
            checks=[check for check, name in choice.passed_elsewhere.items() if name == other],
        )


def _about_influence(analysis: Analysis) -> Iterator[Caution]:
    influence = analysis.model.influence
    if names := [row.name for row in influence.rows if "influential" in row.flags]:
        yield Caution(reason="influential", rows=names, count=len(names))
    if names := [row.name for row in influence.rows if "leverage_one" in row.flags]:
        yield Caution(reason="leverage_one", rows=names, count=influence.leverage_one)


def _about_predictions(analysis: Analysis) -> Iterator[Caution]:
    summary = analysis.prediction_summary
    if summary:
        if count := sum(summary.flags.get(flag, 0) for flag in _BEYOND_THE_DATA):
            yield Caution(reason="extrapolated", count=count)
        if count := summary.rows - summary.predicted:
            yield Caution(reason="unpredicted", count=count)
    if held := analysis.holdout:
        count = max(held.flags.get(flag, 0) for flag in _BEYOND_THE_DATA)
        if count > MANY_BEYOND * held.rows:
            yield Caution(reason="held_beyond", count=count)
    for score in filter(covers_too_few, analysis.scores.values()):
        yield Caution(reason="coverage", measures={"coverage": score.coverage})


def covers_too_few(score: Score) -> bool:
    return score.coverage_p_value is not None and score.coverage_p_value < _COVERAGE_P
