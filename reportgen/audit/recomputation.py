"""Redoing a report's analysis from its own config, on the files that the auditor names."""

import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reportgen.analysis.pipeline import Job, analyse, read
from reportgen.audit.first_release import (
    FirstConfig,
    reading_as_at_first,
    with_column_keys,
    with_first_defaults,
)
from reportgen.audit.reports import StoredReport
from reportgen.config.loading import load_config
from reportgen.config.schema import Config
from reportgen.errors import DataError
from reportgen.families import FOR_AMOUNTS
from reportgen.reading.binder import mentions
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Analysis, Group
from reportgen.rows.groups import groups_of
from reportgen.settings.config_file import ConfigFile
from reportgen.sources.clean import SIGNATURE, CleanFile, row_numbers
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.opening import find_files

_SOURCE_KEYS = {"path", "url", "query"}


@dataclass(frozen=True)
class Reread:
    """The data that the auditor gave, read with the report's settings."""

    job: Job
    binding: Binding
    intake: Intake
    is_clean_copy: bool
    is_one_group: bool = False  # a copy of just its own rows, which a group's report attaches


def as_its_release_meant(report: StoredReport) -> dict[str, Any]:
    """The embedded config, with all that its release and rules took for granted written out.

    A config holds the defaults of the keys that its release had. When a new key's default changes
    an older report's results, or a key comes to imply more than it did, pin the old meaning here.
    """
    reported = report.analysis
    settings = copy.deepcopy(reported.provenance.config)
    if report.is_of_first_release:
        settings = with_first_defaults(settings, reported)
    if report.has_other_rules:
        # They may have chosen another model, whose effects and predictions can still be compared.
        settings["select"] = {"model": reported.selected}
    return settings


def _confined(report: StoredReport, predict: str | None) -> dict[str, Any]:
    """Less everything that would reach outside the named files, or depend on today's date."""
    settings = as_its_release_meant(report)
    settings.pop("email", None)
    if isinstance(expect := settings.get("expect"), dict):
        expect.pop("fresh_within", None)
    data = settings.get("data")
    options = data if isinstance(data, dict) else {}
    settings["data"] = {key: value for key, value in options.items() if key not in _SOURCE_KEYS}
    if isinstance(settings.get("predict"), str):
        rows = [{"id": row.id, **row.inputs} for row in report.analysis.predictions]
        settings["predict"] = predict or rows or None
    return settings


def _loaded(settings: dict[str, Any]) -> tuple[Config, ConfigFile]:
    config, config_file = load_config(settings)
    config_file.raise_problems()
    return config, config_file


def _job_on_clean_copy(reported: Analysis, settings: dict[str, Any], path: Path) -> Job:
    config, _ = _loaded(settings)
    names = [name for _, name in mentions(config)]
    if isinstance(config.predict, list):
        names += [name for row in config.predict for name in row if name != "id"]
    # A clean copy no longer shows why a column had its type, so the report says.
    columns = with_column_keys(settings.get("columns"), "type", reported.data.column_types)
    options = {"decimal": ".", "missing": config.data.missing or [], "totals": []}
    changed = {"columns": columns, "data": options | {"level_order": config.data.level_order}}
    if reported.group:
        changed["exclude"] = {}  # a copy of one group lacks the other groups' ids
    return Job(*_loaded(settings | changed), CleanFile(path, dict.fromkeys(names), reported.data))


def is_clean_copy(reported: Analysis, path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        marked = file.read(len(SIGNATURE)) == SIGNATURE
    return marked and file_sha256(path) != reported.data.files[0].sha256


def read_again(report: StoredReport, data: str, predict: str | None) -> Reread:
    reported, settings = report.analysis, _confined(report, predict)
    original, first = Job(*_loaded(settings), data), find_files(data, Path())[0]
    if report.is_of_first_release:
        original = replace(original, config=reading_as_at_first(original.config))
    if not is_clean_copy(reported, first):
        return Reread(original, *read(original), is_clean_copy=False)
    binding, intake = read(_job_on_clean_copy(reported, settings, first))
    # From here on the report's own settings apply, as they must to the rows to predict.
    restored = {"data": original.config.data, "exclude": original.config.exclude}
    binding = replace(binding, config=binding.config.model_copy(update=restored))
    then = reported.data
    if reported.group and intake.rows == then.rows_read < sum(file.rows for file in then.files):
        intake = _numbered_as_before(intake, first)
        straight = (m.response.columns for m in reported.models.values() if not m.has_link)
        binding = binding.in_family(
            FOR_AMOUNTS.traits, {name for names in straight for name in names}
        )
        return Reread(original, binding, intake, is_clean_copy=True, is_one_group=True)
    return Reread(original, binding, intake, is_clean_copy=True)


def _numbered_as_before(intake: Intake, path: Path) -> Intake:
    numbers = row_numbers(path)
    blocks = intake.blocks.view(lambda block: replace(block, rows=numbers[block.rows - 1]))
    return replace(intake, blocks=blocks)


def _described_as_reported(report: StoredReport, reread: Reread) -> Intake:
    """With the report's account of the source, in the parts that the given files can't show.
    Hashes are taken over where they are checked apart, so that a change is told once."""
    then, intake = report.analysis.data, reread.intake
    is_original = intake.sha256 == then.sha256
    if is_original and not report.is_of_other_release:
        # A file may have been renamed, and a cluster hashes no columns.
        names = [file.name for file in then.files] + [file.name for file in intake.files]
        files = [
            file.model_copy(update={"name": name})
            for file, name in zip(intake.files, names, strict=False)
        ]
        return replace(
            intake, files=files, column_sha256=then.column_sha256 and intake.column_sha256
        )
    if reread.is_clean_copy:
        totals = sum(entry.count for entry in then.excluded if entry.reason == "totals_row")
        intake = replace(intake, totals_rows=totals)
    return replace(
        intake,
        sha256=then.sha256,
        column_sha256=then.column_sha256,
        files=then.files,
        layout=then.layout,
    )


def rows_of_group(report: StoredReport, reread: Reread) -> tuple[Group | None, Intake]:
    """Without `by`, all rows."""
    intake, named = _described_as_reported(report, reread), report.analysis.group
    if "by" not in reread.binding.roles:
        return None, intake
    if named is None:
        raise DataError("its config has by, but it names no group.")
    for group, rows in groups_of(reread.binding, intake):
        if group.value == named.value:
            return group, rows
    raise DataError(f"{intake.name} has no rows whose {named.column} is {named.value}.")


def analyse_again(
    report: StoredReport, reread: Reread, group: Group | None, rows: Intake
) -> Analysis:
    changes, binding = report.analysis.changes, reread.binding
    if report.is_of_first_release:
        binding = replace(binding, config=FirstConfig.model_construct(**dict(binding.config)))
    return analyse(reread.job, binding, rows, group, changes.past if changes else None)
