"""Redoing a report's analysis from its own config, on the files that the auditor names."""

import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reportgen.analysis.pipeline import Job, analyse, read
from reportgen.config.loading import load_config
from reportgen.errors import DataError
from reportgen.reading.binding import Binding, mentions
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Analysis
from reportgen.rows.groups import groups_of
from reportgen.sources.clean import SIGNATURE, CleanFile, row_numbers
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.opening import find_files

_DATA_KEYS = ("sheet", "encoding", "delimiter", "decimal", "date_format", "missing")


@dataclass(frozen=True)
class Rows:
    job: Job
    binding: Binding
    intake: Intake
    is_clean_copy: bool
    is_one_group: bool = False  # a copy of just its own rows, which a group's report attaches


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
    config, config_file = load_config(settings)
    if not as_clean:
        return Job(config, config_file, data)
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
    if reported.group:
        settings.pop("exclude", None)  # a copy of one group lacks the other groups' ids
    config, config_file = load_config(settings)
    return Job(config, config_file, CleanFile(find_files(data, Path())[0], names))


def is_clean_copy(reported: Analysis, data: str) -> bool:
    first = find_files(data, Path())[0]
    with reading(first), first.open("rb") as file:
        marked = file.read(len(SIGNATURE)) == SIGNATURE
    return marked and file_sha256(first) != reported.data.sha256


def read_again(reported: Analysis, data: str, predict: str | None) -> Rows:
    clean = is_clean_copy(reported, data)
    job = _job(reported, data, predict, clean)
    binding, intake = read(job)
    if not clean:
        return Rows(job, binding, intake, is_clean_copy=False)
    # From here on the report's own settings apply, as they must to the rows to predict.
    original, _ = load_config(_settings(reported, predict))
    restored = {"data": original.data, "exclude": original.exclude}
    binding = replace(binding, config=binding.config.model_copy(update=restored))
    then = reported.data
    if reported.group and intake.rows == then.rows_read < sum(file.rows for file in then.files):
        intake = _numbered_as_before(intake, find_files(data, Path())[0])
        return Rows(job, binding, intake, is_clean_copy=True, is_one_group=True)
    return Rows(job, binding, intake, is_clean_copy=True)


def _numbered_as_before(intake: Intake, path: Path) -> Intake:
    numbers = row_numbers(path)
    blocks = intake.blocks.view(lambda block: replace(block, rows=numbers[block.rows - 1]))
    return replace(intake, blocks=blocks)


def analyse_again(reported: Analysis, rows: Rows) -> Analysis:
    intake, group = rows.intake, reported.group
    if rows.is_clean_copy:
        totals = sum(
            entry.count for entry in reported.data.excluded if entry.reason == "totals_row"
        )
        intake = replace(intake, totals_rows=totals, layout=reported.data.layout)
    if group is not None and "by" in rows.binding.roles:
        own = (
            found for other, found in groups_of(rows.binding, intake) if other.value == group.value
        )
        if (found := next(own, None)) is None:
            raise DataError(f"{intake.name} has no rows whose {group.column} is {group.value}.")
        intake = found
    return analyse(
        rows.job, rows.binding, intake, group, reported.changes.past if reported.changes else None
    )
