"""Checking a report against its data: hashes, then results, then the visible page."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reportgen.audit import pages
from reportgen.audit.differences import TOLERANCE, differences
from reportgen.audit.recomputation import Rows, analyse_again, read_again
from reportgen.audit.reports import StoredReport, open_report
from reportgen.blocks.numerics import steady_numerics
from reportgen.document.appearance import Appearance
from reportgen.document.sections.methods import config_text
from reportgen.errors import ConfigError, OutputError, ReportgenError, listing
from reportgen.provenance import report_id, versions
from reportgen.publish.documents import render
from reportgen.results.analysis import Analysis
from reportgen.settings.report import Report
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.opening import find_files
from reportgen.writers.embedding import CONFIG, DATA, LOGO, split_html

AREAS = ("data", "results", "page")
_ABOUT_SOURCE = ("sha256", "column_sha256", "files", "layout")


@dataclass
class Verification:
    """For each area: what differs, what was confirmed, and what could not be checked."""

    report_id: str
    software: list[str]
    differences: dict[str, list[str]] = field(default_factory=lambda: {area: [] for area in AREAS})
    confirmed: dict[str, str] = field(default_factory=dict)
    unchecked: dict[str, list[str]] = field(default_factory=lambda: {area: [] for area in AREAS})

    @property
    def differs(self) -> bool:
        return any(self.differences.values())


def verify(path: Path, data: str | None, predict: str | None = None) -> Verification:
    report = open_report(path)
    made = report.analysis.provenance
    software = [
        f"{name} was {then}, and is {now} here"
        for name, now in versions().items()
        if (then := made.versions.get(name)) != now
    ]
    found = Verification(made.report_id, software)
    if report_id(report.stored) != made.report_id:
        found.differences["results"].append(
            "they don't match the report's id, so they were edited after it was written"
        )
    with tempfile.TemporaryDirectory() as folder, steady_numerics():
        if data is None and DATA in report.attachments:
            data = str(Path(folder) / DATA)
            Path(data).write_bytes(report.attachments[DATA])
        if data is None:
            raise ConfigError(
                f"{report.name} was made from {report.analysis.data.files[0].name}. "
                "Name that data with --data."
            )
        find_files(data, Path())
        if predict is not None:
            _check_prediction_file(report.analysis, predict, found)
        recomputed = _recompute(report, data, predict, found)
    if report.html is not None or report.pdf is not None:
        _check_page(report, recomputed, found)
    return found


def _recompute(
    report: StoredReport, data: str, predict: str | None, found: Verification
) -> Analysis | None:
    reported = report.analysis
    try:
        rows = read_again(reported, data, predict)
        _check_data(reported, rows, found)
        recomputed = analyse_again(reported, rows)
    except ReportgenError as error:
        area = "results" if "data" in found.confirmed or found.differences["results"] else "data"
        found.differences[area].append(f"the analysis can't be redone: {error}")
        return None
    stored, computed = _comparable(report.stored), _comparable(recomputed.to_dict())
    if reported.prediction_summary and reported.prediction_summary.file and predict is None:
        found.unchecked["results"].append(
            f"{reported.prediction_summary.file} was not given with "
            "--predict, so its predictions were "
            "redone from the inputs that the report lists, and their totals were not checked"
        )
        for results in (stored, computed):
            _without_prediction_file(results)
    if reported.holdout and not reported.holdout.predictions:
        computed["holdout"] = recomputed.without_rows().to_dict()["holdout"]
    found.differences["results"] += [
        *differences(stored, computed),
        *_dropped(stored, computed, found),
    ]
    found.confirmed["results"] = (
        f"every figure was recomputed, and agrees to a relative {TOLERANCE:g}"
    )
    return recomputed


def _dropped(stored: Any, computed: Any, found: Verification, path: str = "") -> Iterator[str]:
    """Under the same release, the report must have everything that the recomputation has."""
    if (
        isinstance(stored, dict)
        and isinstance(computed, dict)
        and not any(s.startswith("reportgen") for s in found.software)
    ):
        for key, value in computed.items():
            if key in stored:
                yield from _dropped(stored[key], value, found, f"{path}{key}.")
            elif path and value:
                yield f"{path}{key}: the report lacks it"


def _comparable(results: dict[str, Any]) -> dict[str, Any]:
    kept = {
        key: value
        for key, value in results.items()
        if (key != "provenance" and value is not None) or key == "holdout"
    }
    kept["data"] = {
        key: value for key, value in results["data"].items() if key not in _ABOUT_SOURCE
    }
    if snapshot := kept.get("snapshot"):
        kept["snapshot"] = {key: value for key, value in snapshot.items() if key != "sha256"}
    if changes := kept.get("changes"):
        kept["changes"] = {key: value for key, value in changes.items() if key != "same_data"}
    if summary := kept.get("prediction_summary"):
        kept["prediction_summary"] = {
            key: value for key, value in summary.items() if key not in ("file", "sha256")
        }
    return kept


def _without_prediction_file(results: dict[str, Any]) -> None:
    """Rows rebuilt from the report have lost their ids' column and their unreadable cells."""

    def bare(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        lost = ("id", "inputs")
        return [
            {
                k: v
                for k, v in row.items()
                if k not in lost and (row["fit"] is not None or k == "fit")
            }
            for row in rows
        ]

    results.pop("prediction_summary", None)
    results["predictions"] = bare(results["predictions"])
    results["models"] = {
        name: model | {"predictions": bare(model["predictions"])}
        for name, model in results["models"].items()
    }


def _check_data(reported: Analysis, rows: Rows, found: Verification) -> None:
    then, now = reported.data, rows.intake
    changed = [
        name for name, digest in then.column_sha256.items() if now.column_sha256.get(name) != digest
    ]
    if now.sha256 == then.sha256:
        found.confirmed["data"] = f"its SHA-256 is the one in the report, {then.sha256}"
    elif rows.is_one_group:
        found.unchecked["data"].append(
            "these are one group's rows, and the report has the SHA-256 of all groups' rows "
            "together; give the whole data with --data to check it"
        )
    elif changed:
        count, before = now.rows, sum(file.rows for file in then.files)
        what = (
            f"it has {count:,} rows, not {before:,}"
            if count != before
            else f"values differ in {listing(changed)}"
        )
        found.differences["data"].append(
            f"this is not the data of the report: {what} (SHA-256 {now.sha256}, not {then.sha256})"
        )
    elif then.column_sha256 and (rows.is_clean_copy or not then.files[0].sha256):
        found.confirmed["data"] = (
            "it is a copy of the rows: every column that was read has the SHA-256 in the report"
        )
    else:
        where = "; the columns that the report uses are unchanged" if then.column_sha256 else ""
        found.differences["data"].append(
            f"the file has changed (SHA-256 {now.sha256}, not {then.sha256}){where}"
        )


def _check_prediction_file(reported: Analysis, predict: str, found: Verification) -> None:
    first, *others = find_files(predict, Path())
    if not (then := reported.prediction_summary) or not then.sha256:
        return
    with reading(first):
        now = file_sha256(first)
    if now != then.sha256:
        found.differences["data"].append(
            f"the file of rows to predict differs: {first.name} is not the {then.file} "
            f"of the report (SHA-256 {now}, not {then.sha256})"
        )
    elif others:
        found.unchecked["data"].append(
            "the report has the SHA-256 of only the first file of rows to predict, "
            "so a change in the others shows as a change in the results"
        )


def _why_unchecked(
    report: StoredReport, recomputed: Analysis | None, found: Verification
) -> str | None:
    made = report.analysis.provenance
    if made.templates:
        return "it was made with custom templates, and verify runs none"
    if recomputed is None or found.differences["data"] or found.differences["results"]:
        return "its figures can't be redrawn until the differences above are resolved"
    return None


def _check_page(report: StoredReport, recomputed: Analysis | None, found: Verification) -> None:
    if reason := _why_unchecked(report, recomputed, found):
        found.unchecked["page"].append(reason)
        return
    assert recomputed is not None
    analysis = report.analysis.model_copy(
        update={"charts": recomputed.charts, "holdout": recomputed.holdout}
    )
    changed = {line.split()[0] for line in found.software}
    try:
        options = Report.model_validate(analysis.provenance.config.get("report", {}))
        logo = (
            report.attachments[LOGO].decode(errors="replace")
            if LOGO in report.attachments
            else None
        )
        rendered = render(
            analysis, Appearance(options, logo), ["html" if report.pdf is None else "pdf"]
        )
        if rendered.no_pdf:
            raise rendered.no_pdf
    except (OutputError, ValidationError) as error:
        found.unchecked["page"].append(f"it can't be set again here. {error}")
        return
    fonts: list[str] = []
    if report.pdf is None:
        expected = split_html(rendered.contents["html"].decode())[0]
        differing = list(
            pages.html_differences(report.html or "", expected, "matplotlib" not in changed)
        )
    else:
        differing, fonts = pages.pdf_differences(
            report.pdf, rendered.contents["pdf"], not changed & {"weasyprint", "matplotlib"}
        )
    if report.attachments.get(CONFIG) != config_text(analysis).encode():
        differing.append("the attached config is not the one in the results")
    setters = [name for name in ("reportgen", "matplotlib", "weasyprint") if name in changed]
    if report.pdf is None:
        setters = [name for name in setters if name == "reportgen"]
    if differing and (setters or fonts):
        releases = [f"{name} {analysis.provenance.versions.get(name)}" for name in setters]
        then, here = listing(releases + fonts), "release" if setters else "machine"
        found.unchecked["page"].append(
            f"it differs from this {here}'s page, but an edit can't be told from a change of "
            f"wording or layout; install {then} to check it. The first difference: {differing[0]}"
        )
        return
    found.differences["page"] += differing
    found.confirmed["page"] = "it shows what the results give"
    if changed & ({"matplotlib"} if report.pdf is None else {"weasyprint", "matplotlib"}):
        found.unchecked["page"].append(
            "its figures were drawn by another version of a library, and were not compared"
        )
