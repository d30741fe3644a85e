"""Redoing a report's analysis from its own config, on the files that the auditor names."""

import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reportgen.config.loading import load_config
from reportgen.errors import DataError
from reportgen.pipeline import Job, analyse, read
from reportgen.prepare.intake import Intake
from reportgen.prepare.study import Study, mentions
from reportgen.results.analysis import Analysis
from reportgen.schedule.groups import groups_of
from reportgen.sources.clean import SIGNATURE, CleanFile
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.opening import find_files

_DATA_KEYS = ("sheet", "encoding", "delimiter", "decimal", "date_format", "missing")


@dataclass(frozen=True)
class Rows:
    job: Job
    study: Study
    intake: Intake
    is_clean_copy: bool


def _settings(reported: Analysis, predict: str | None) -> dict[str, Any]:
    """The embedded config, less everything that would reach outside the named files."""
    settings = copy.deepcopy(reported.provenance.config)
    for key in ("email", "report", "fail_on", "expect"):
        settings.pop(key, None)
    data = settings.get("data")
    settings["data"] = (
        {key: data[key] for key in _DATA_KEYS if key in data} if isinstance(data, dict) else {}
    )
    if isinstance(settings.get("predict"), str):
        rows = [{"id": row.id, **row.inputs} for row in reported.predictions]
        settings["predict"] = predict or rows or None
    return settings


def _job(reported: Analysis, data: str, predict: str | None, as_clean: bool) -> Job:
    settings = _settings(reported, predict)
    config, document = load_config(settings)
    if not as_clean:
        return Job(config, document, data)
    # A clean copy no longer shows why a column had its type, so the report says.
    names = [name for _, name in mentions(config)]
    if isinstance(config.predict, list):
        names += [name for row in config.predict for name in row if name != "id"]
    spelled = {name.casefold(): name for name in settings.get("columns", {})}
    columns = settings.setdefault("columns", {})
    for name, kind in reported.data.column_types.items():
        columns.setdefault(name if name in columns else spelled.get(name.casefold(), name), {})[
            "type"
        ] = kind
    settings["data"] = {"decimal": ".", "missing": settings["data"].get("missing", [])}
    config, document = load_config(settings)
    return Job(config, document, CleanFile(find_files(data, Path())[0], names))


def is_clean_copy(reported: Analysis, data: str) -> bool:
    first = find_files(data, Path())[0]
    with reading(first), first.open("rb") as file:
        marked = file.read(len(SIGNATURE)) == SIGNATURE
    return marked and file_sha256(first) != reported.data.sha256


def read_again(reported: Analysis, data: str, predict: str | None) -> Rows:
    clean = is_clean_copy(reported, data)
    job = _job(reported, data, predict, clean)
    study, intake = read(job)
    if clean:
        # The rows to predict are not a copy, and are read as the original data's options say.
        original, _ = load_config(_settings(reported, predict))
        study = replace(study, config=study.config.model_copy(update={"data": original.data}))
    return Rows(job, study, intake, clean)


def analyse_again(reported: Analysis, rows: Rows) -> Analysis:
    intake, group = rows.intake, reported.group
    if rows.is_clean_copy:
        totals = sum(
            entry.count for entry in reported.data.excluded if entry.reason == "totals_row"
        )
        intake = replace(intake, totals_rows=totals, layout=reported.data.layout)
    if group is not None and "by" in rows.study.roles:
        own = (
            found for other, found in groups_of(rows.study, intake) if other.value == group.value
        )
        if (found := next(own, None)) is None:
            raise DataError(f"{intake.name} has no rows whose {group.column} is {group.value}.")
        intake = found
    return analyse(
        rows.job, rows.study, intake, group, reported.changes.past if reported.changes else None
    )
