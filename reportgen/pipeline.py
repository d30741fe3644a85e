"""The stages in order, from a config to an `Analysis`."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import PurePath

from reportgen.answers.charts import charts
from reportgen.answers.exploration import explore
from reportgen.answers.forecasts import Sink, forecast_holdout, forecast_new_rows
from reportgen.answers.questions import answers
from reportgen.blocks.engine import Engine
from reportgen.blocks.local import LocalEngine
from reportgen.checks.examination import examine
from reportgen.config.document import Document
from reportgen.config.params import query_values
from reportgen.config.schema import Config
from reportgen.models.comparison import choose, nested_tests, refuse_incomparable
from reportgen.prepare.description import describe
from reportgen.prepare.intake import Intake, Progress, read_rows
from reportgen.prepare.selection import Selection, refuse_unknown_ids, select_rows
from reportgen.prepare.study import Study, bind, mentions
from reportgen.provenance import identified, provenance
from reportgen.results.analysis import Analysis, Group
from reportgen.results.changes import Past
from reportgen.schedule.drift import changes
from reportgen.schedule.expectations import check_expectations
from reportgen.schedule.snapshot import snapshot
from reportgen.sources.opening import open_tables


def silent(stage: str) -> None:
    pass


@dataclass(frozen=True)
class Job:
    config: Config
    document: Document
    data: object = None  # a path, a DataFrame or a table, in place of the config's source
    engine: Engine = field(default_factory=LocalEngine)
    progress: Progress = silent
    templates: Mapping[str, str] = field(default_factory=dict)  # the custom ones' hashes


def read(job: Job) -> tuple[Study, Intake]:
    config, document = job.config, job.document
    if job.data is None and not (config.data.path or config.data.url):
        raise document.refuse(("data",), "this key is required. Add it, such as data: sales.csv")
    job.progress("Reading the data")
    wanted = list(dict.fromkeys(name for _, name in mentions(config)))
    with document.problems_first():
        tables = open_tables(
            config.data, document.folder, wanted, job.data, query_values(config, document)
        )
    with closing(tables[0]):
        study = bind(config, document, tables[0])
        intake = read_rows(study, tables, job.engine, job.progress)
    refuse_unknown_ids(study, intake)
    return study, intake


def settle(study: Study, intake: Intake) -> Selection:
    selection = select_rows(study, intake)
    check_expectations(study, selection)
    return selection


def analyse(
    job: Job,
    study: Study,
    intake: Intake,
    group: Group | None = None,
    past: Past | None = None,
    sinks: Mapping[str, Sink] | None = None,
) -> Analysis:
    """`sinks` receive every row of "predictions" and "holdout", where the record keeps 1,000."""
    config, selection, sinks = job.config, settle(study, intake), sinks or {}

    job.progress("Fitting and checking the models")
    candidates = examine(study.formulas, study, selection.data)
    results = {name: candidate.result for name, candidate in candidates.items()}
    refuse_incomparable(study, results)
    name, choice = choose(config, results, {name: c.fit for name, c in candidates.items()})
    selected = candidates[name]

    job.progress("Trying remedies and making predictions")
    remedies, interactions, pairs = explore(selected)
    answered = answers(selected, candidates, interactions, pairs)
    new = forecast_new_rows(selected, candidates, intake.layout, group, sinks.get("predictions"))
    for model, result in results.items():
        more = {
            "remedies": remedies if model == name else [],
            "predictions": new.by_model.get(model, []),
        }
        results[model] = result.model_copy(update=more)

    present = snapshot(selected, intake.sha256) if config.history else None
    source = PurePath(job.data).name if isinstance(job.data, str | os.PathLike) else None
    made = provenance(config, job.document, source, job.templates)
    analysis = Analysis(
        title=config.title,
        author=config.author,
        purpose=config.purpose,
        params=made.config.get("params", {}),
        group=group,
        confidence=config.confidence,
        errors=selected.errors,
        data=describe(study, intake, selection),
        selected=name,
        choice=choice,
        comparisons=nested_tests({name: c.inference for name, c in candidates.items()}),
        models=results,
        answers=answered,
        predictions=new.kept,
        prediction_summary=new.summary,
        holdout=forecast_holdout(selected, selection.held_out, sinks.get("holdout")),
        snapshot=present,
        changes=changes(past, present, selected) if past and present else None,
        provenance=made,
        charts=charts(
            selected, candidates, [predictor.column for predictor in answered.predictors]
        ),
    )
    return identified(analysis)
