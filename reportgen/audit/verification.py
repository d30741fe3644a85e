"""Checking a report against its data: hashes, then results, then the visible page.

Whatever a report says of itself may be forged. So a claim that excuses a comparison, such as other
rules, another release or custom templates, always leaves a gap in the checklist.
"""

import tempfile
from pathlib import Path

from reportgen.audit.checklist import Area, Checklist
from reportgen.audit.data_check import (
    check_attached_rows,
    check_data,
    check_prediction_file,
    check_unread_data,
)
from reportgen.audit.page_check import check_page
from reportgen.audit.recomputation import analyse_again, read_again, rows_of_group
from reportgen.audit.reports import StoredReport, open_report
from reportgen.audit.results_check import check_results
from reportgen.blocks.numerics import steady_numerics
from reportgen.errors import ConfigError, ReportgenError
from reportgen.provenance import report_id, versions
from reportgen.results.analysis import Analysis
from reportgen.sources.opening import find_files
from reportgen.writers.embedding import DATA


def verify(
    path: Path, data: str | None, predict: str | None = None, templates: Path | None = None
) -> Checklist:
    report = open_report(path)
    made = report.analysis.provenance
    software = {name: (made.versions.get(name), here) for name, here in versions().items()}
    other_software = {name: pair for name, pair in software.items() if pair[0] != pair[1]}
    found = Checklist(made.report_id, other_software, _inputs(report.analysis))
    if report_id(report.stored) != made.report_id:
        found.results.differences.append(
            "they don't match the report's id, so they were edited after it was written"
        )
    if report.is_of_other_release:
        found.results.unchecked.append(
            f"the report says that {report.release} made it. "
            "Only that release can check all of it: install it, and verify again"
        )
    if report.is_of_first_release:
        found.results.unchecked.append(
            "whether that release read the data rightly. It was read here as it was then, when "
            "subtotals were fitted as rows, and a filter could miss a 32-bit float or a decimal. "
            "Run its config again to see whether the figures change"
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
        for name in filter(None, [data, predict]):
            find_files(name, Path())  # a mistyped path is no finding about the report
        recomputed = _recompute(report, data, predict, found)
        if predict is not None:
            check_prediction_file(report.analysis, predict, found.data)
    if report.html is not None or report.pdf is not None:
        check_page(report, recomputed, templates, found)
    return found


def _inputs(reported: Analysis) -> list[str]:
    logo = ["logo"] if reported.provenance.logo_sha256 else []
    return ["config", "date", "file names", *logo, *(["earlier runs"] if reported.snapshot else [])]


def _recompute(
    report: StoredReport, data: str, predict: str | None, found: Checklist
) -> Analysis | None:
    reported = report.analysis
    try:
        reread = read_again(report, data, predict)
        check_data(reported, reread, found.data)
        group, rows = rows_of_group(report, reread)
        check_attached_rows(report, reread, rows, found.data)
        recomputed = analyse_again(report, reread, group, rows)
    except ReportgenError as error:
        if found.data == Area():
            check_unread_data(reported, data, found.data)
        if report.is_of_other_release:
            # Its config may have keys that this release lacks, or its data a form that it refuses.
            found.results.unchecked.append(f"this release can't redo the analysis: {error}")
        else:
            found.results.differences.append(f"the analysis can't be redone: {error}")
        return None
    check_results(report, recomputed, predict, found.results)
    return recomputed
