"""The stages in order, from a config to an `Analysis`."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from reportgen.analysis.charts import charts
from reportgen.analysis.choice import choose, refuse_incomparable
from reportgen.analysis.claims import Claims
from reportgen.analysis.conclusions import concluded
from reportgen.analysis.drift import changes
from reportgen.analysis.exploration import explore
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.forecasts import Sink
from reportgen.analysis.mended_outlook import mended_outlook
from reportgen.analysis.outlook import Outlook
from reportgen.analysis.overview import with_overview
from reportgen.analysis.questions import answers
from reportgen.analysis.scenarios import Scenarios
from reportgen.analysis.searches import searched
from reportgen.analysis.snapshot import snapshot
from reportgen.analysis.timeline import Timelines
from reportgen.analysis.tries import tries_among
from reportgen.blocks.engine import Engine
from reportgen.blocks.local import LocalEngine
from reportgen.config.schema import Config
from reportgen.families import FOR_AMOUNTS
from reportgen.inference.nesting import nested_tests
from reportgen.provenance import identified, provenance
from reportgen.reading.binder import bind, mentions
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake, Progress, read_rows
from reportgen.results.analysis import Analysis, Group
from reportgen.results.changes import Past
from reportgen.results.search import SearchSummary
from reportgen.rows.blanks import with_blanks_filled
from reportgen.rows.description import describe
from reportgen.rows.expectations import check_expectations
from reportgen.rows.selection import Selection, refuse_unknown_ids, select_rows
from reportgen.settings.config_file import ConfigFile
from reportgen.settings.params import query_values
from reportgen.sources.opening import open_tables


def silent(stage: str) -> None:
    pass


@dataclass(frozen=True)
class Job:
    config: Config
    config_file: ConfigFile
    data: object = None  # a path, a DataFrame or a table, in place of the config's source
    engine: Engine = field(default_factory=LocalEngine)
    progress: Progress = silent
    templates: Mapping[str, str] = field(default_factory=dict)  # the custom ones' hashes


def read(job: Job) -> tuple[Binding, Intake]:
    config, config_file = job.config, job.config_file
    if job.data is None and not (config.data.path or config.data.url):
        raise config_file.refuse(("data",), "this key is required. Add it, such as data: sales.csv")
    job.progress("Reading the data")
    wanted = list(dict.fromkeys(name for _, name in mentions(config)))
    with config_file.problems_first():
        tables = open_tables(
            config.data, config_file.folder, wanted, job.data, query_values(config, config_file)
        )
    with closing(tables[0]):
        binding = bind(config, config_file, tables[0])
        intake = read_rows(binding, tables, job.engine, job.progress)
    refuse_unknown_ids(binding, intake)
    return binding, intake


def settle(binding: Binding, intake: Intake) -> Selection:
    selection = select_rows(binding, intake)
    check_expectations(binding, selection)
    return selection


def analyse(
    job: Job,
    binding: Binding,
    intake: Intake,
    group: Group | None = None,
    past: Past | None = None,
    sinks: Mapping[str, Sink] | None = None,
) -> Analysis:
    """`sinks` receive every row of "predictions" and "holdout", where the record keeps 1,000."""
    binding = binding.in_family(FOR_AMOUNTS.traits, intake.many_valued)
    config, sinks, as_written = job.config, sinks or {}, binding
    binding = with_blanks_filled(as_written, intake)
    selection = settle(binding, intake)
    offered, searches = Fitter(binding, selection.data), dict[str, SearchSummary]()
    if any(formula.searches for formula in binding.formulas.values()):
        job.progress("Searching for a model")
        formulas, searches = searched(offered)
        # From here on, all is as if the config had named the formulas that were found.
        binding = with_blanks_filled(replace(as_written, formulas=formulas), intake)
        selection = settle(binding, intake)

    job.progress("Fitting and checking the models")
    fitter = Fitter(binding, selection.data) if searches else offered
    candidates = fitter.candidates()
    models = {name: candidate.model for name, candidate in candidates.items()}
    results = {
        name: candidate.result(config.formulas[name]) for name, candidate in candidates.items()
    }
    refuse_incomparable(binding, results)
    name, choice = choose(config, results, models, selection.data)
    selected = candidates[name]

    job.progress("Trying remedies and making predictions")
    explored = explore(selected, fitter)
    claims = Claims(selected, fitter, explored.mended, tries_among(candidates, fitter))
    outlook = Outlook(claims, intake, group)
    answered, bases = answers(claims, candidates, explored, outlook.forecaster)
    timelines = Timelines(selected)
    holdout = outlook.holdout(timelines.watching(sinks.get("holdout")))
    new = outlook.new_rows(
        candidates,
        Scenarios(selected, binding, answered, bases),
        timelines.watching(sinks.get("predictions")),
    )
    for model, result in results.items():
        more = {
            "remedies": explored.remedies if model == name else [],
            "search": searches.get(model),
            "predictions": new.by_model.get(model, []),
        }
        results[model] = result.model_copy(update=more)

    drawn = charts(selected, candidates, [predictor.column for predictor in answered.predictors])
    present = snapshot(selected, binding, intake.sha256) if config.history else None
    source = PurePath(job.data).name if isinstance(job.data, str | os.PathLike) else None
    made = provenance(config, job.config_file, source, job.templates)
    analysis = Analysis(
        title=config.title,
        author=config.author,
        purpose=config.purpose,
        params=made.config.get("params", {}),
        group=group,
        confidence=config.confidence,
        errors=selected.model.covariance.errors,
        data=describe(binding, intake, selection),
        selected=name,
        choice=choice,
        comparisons=nested_tests(models.values(), selected.data),
        models=results,
        answers=answered,
        predictions=new.kept,
        prediction_summary=new.summary,
        holdout=holdout,
        forecast_method=new.method,
        mended_outlook=mended_outlook(outlook),
        scenarios=new.scenarios,
        focus=list(binding.focus),
        snapshot=present,
        changes=changes(past, present, offered) if past and present else None,
        provenance=made,
        charts=with_overview(drawn, claims, answered, bases, timelines),
    )
    return identified(concluded(analysis))
