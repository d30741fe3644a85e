"""The stages in order, from a config to an `Analysis`."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import PurePath

from reportgen.answers.charts import charts
from reportgen.answers.forecasts import Forecast, Sink, first_predictions
from reportgen.answers.questions import answers
from reportgen.answers.synergy import Synergy
from reportgen.audit.provenance import provenance
from reportgen.blocks.engine import Engine
from reportgen.blocks.local import LocalEngine
from reportgen.checks.examination import Candidate, examine
from reportgen.checks.fixes import Fixes
from reportgen.checks.remedies import Remedies, try_formulas
from reportgen.config.document import Document
from reportgen.config.schema import Config
from reportgen.models.comparison import choose, nested_tests, refuse_incomparable
from reportgen.models.covariance import newey_west_lag
from reportgen.prepare.description import describe
from reportgen.prepare.intake import Intake, Progress, read_rows
from reportgen.prepare.new_rows import NewRowReader, NewRows
from reportgen.prepare.selection import refuse_unmatched_exclusions, select_rows
from reportgen.prepare.study import Study, bind, mentions
from reportgen.results.analysis import Analysis
from reportgen.results.answers import Interaction
from reportgen.results.checks import Remedy
from reportgen.results.models import Errors
from reportgen.results.predictions import Holdout
from reportgen.sources.opening import open_tables

_COMPARED_PREDICTIONS = 5


def _silent(stage: str) -> None:
    pass


@dataclass(frozen=True)
class Job:
    config: Config
    document: Document
    data: object = None  # a path or a DataFrame in place of the config's source
    engine: Engine = field(default_factory=LocalEngine)
    progress: Progress = _silent


def read(job: Job) -> tuple[Study, Intake]:
    config, document = job.config, job.document
    if job.data is None and not (config.data.path or config.data.url):
        raise document.refuse(("data",), "this key is required. Add it, such as data: sales.csv")
    job.progress("Reading the data")
    wanted = list(dict.fromkeys(name for _, name in mentions(config)))
    with document.problems_first():
        tables = open_tables(config.data, document.folder, wanted, job.data)
    with closing(tables[0]):
        study = bind(config, document, tables[0])
        return study, read_rows(study, tables, job.engine, job.progress)


def analyse(job: Job, study: Study, intake: Intake, sinks: Mapping[str, Sink]) -> Analysis:
    """`sinks` receive every row of "predictions" and "holdout", where the record keeps 1,000."""
    config, selection = job.config, select_rows(study, intake)
    data, described = selection.data, describe(study, intake, selection)
    refuse_unmatched_exclusions(study, intake.name, described.unmatched_exclusions)

    job.progress("Fitting and checking the models")
    candidates = examine(study.formulas, study, data)
    results = {name: candidate.result for name, candidate in candidates.items()}
    refuse_incomparable(study, results)
    name, choice = choose(config, results, {name: c.fit for name, c in candidates.items()})
    selected = candidates[name]

    job.progress("Trying remedies")
    remedies, interactions, pairs = _explore(selected)
    results[name] = results[name].model_copy(update={"remedies": remedies})
    answered = answers(selected, candidates, interactions, pairs)

    forecast, summary, holdout = Forecast(selected), None, None
    if config.predict:
        job.progress("Predicting")
        reader = NewRowReader(study, data.vocabulary, intake.layout, selected.fit.model.formula)
        summary = forecast.run(reader, sinks.get("predictions")).summary(*reader.source)
        for other, candidate in candidates.items() if forecast.first else ():
            first = first_predictions(forecast.first, candidate, _COMPARED_PREDICTIONS)
            results[other] = results[other].model_copy(update={"predictions": first})
    if selection.held_out is not None:
        held = (NewRows(block, data.vocabulary, {}) for block in selection.held_out.map(_itself))
        scored = Forecast(selected).run(held, sinks.get("holdout"))
        holdout = Holdout(**dict(scored.summary()), predictions=scored.kept)

    source = PurePath(job.data).name if isinstance(job.data, str | os.PathLike) else None
    return Analysis(
        title=config.title,
        author=config.author,
        purpose=config.purpose,
        confidence=config.confidence,
        errors=Errors(
            kind=config.estimator,
            cluster=data.cluster,
            clusters=selected.inference.covariance.clusters,
            lag=newey_west_lag(data.rows) if config.estimator == "hac" else None,
        ),
        data=described,
        selected=name,
        choice=choice,
        comparisons=nested_tests({name: c.inference for name, c in candidates.items()}),
        models=results,
        answers=answered,
        predictions=forecast.kept,
        prediction_summary=summary,
        holdout=holdout,
        provenance=provenance(config, job.document, source),
        charts=charts(
            selected, candidates, [predictor.column for predictor in answered.predictors]
        ),
    )


def _itself(block: object) -> object:
    return block


def _explore(selected: Candidate) -> tuple[list[Remedy], list[Interaction], int]:
    """Remedies and undeclared interactions, which share their passes over the rows."""
    sample = selected.setting.sample(selected.fit)
    synergy, proposer = Synergy(selected, sample), Fixes(selected, sample)
    failed = [check for check, finding in selected.findings.items() if finding.status == "fail"]
    fixes = {check: list(proposer.for_check(check)) for check in failed}
    formulas = [fix.formula for found in fixes.values() for fix in found]
    tried = try_formulas(selected, [*formulas, *synergy.formulas.values()])
    return Remedies(selected).gather(fixes, tried), synergy.interactions(tried), synergy.pairs
