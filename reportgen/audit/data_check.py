"""Whether the files that the auditor gave are the report's."""

from pathlib import Path

from reportgen.audit.checklist import Area
from reportgen.audit.recomputation import Reread, is_clean_copy
from reportgen.audit.reports import StoredReport
from reportgen.errors import listing
from reportgen.publish.spreadsheets import clean_data
from reportgen.reading.intake import Intake, combined_sha256
from reportgen.results.analysis import Analysis
from reportgen.results.data import DataSummary
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.opening import find_files
from reportgen.writers.embedding import DATA


def _hashes(pattern: str) -> list[str]:
    found = []
    for path in find_files(pattern, Path()):
        with reading(path):
            found.append(file_sha256(path))
    return found


def _same_file(then: DataSummary) -> str:
    return f"its SHA-256 is the one in the report, {then.sha256}"


def check_data(reported: Analysis, reread: Reread, found: Area) -> None:
    then, now = reported.data, reread.intake
    is_copy = reread.is_clean_copy or not then.files[0].sha256
    hashes = f"(SHA-256 {now.sha256}, not {then.sha256})"
    if now.sha256 == then.sha256:
        found.confirmed = _same_file(then)
    elif reread.is_one_group:
        found.unchecked.append(
            "these are one group's rows, and the report has the SHA-256 of all groups' rows "
            "together; give the whole data with --data to check it"
        )
    elif change := _change_in_rows(then, now):
        found.differences.append(f"this is not the data of the report: {change} {hashes}")
    elif not is_copy:
        where = "; the columns that the report uses are unchanged" if then.column_sha256 else ""
        found.differences.append(f"the file has changed {hashes}{where}")
    elif not then.column_sha256:
        found.unchecked.append(
            "the report has no hashes of its columns, as after a run on a cluster, so a copy "
            "can't stand for its data; give the original with --data to check it"
        )
    elif then.sha256 != combined_sha256(then.files, then.column_sha256):
        found.differences.append("the report's SHA-256 of the data doesn't follow from its parts")
    else:
        found.confirmed = (
            "it is a copy of the rows: every column that was read has the SHA-256 in the report"
        )
        if then.files[0].sha256:
            found.confirmed += (
                f". That they came from {then.files[0].name}, and how that was read, is the "
                "report's word; give that file with --data to check it too"
            )


def _change_in_rows(then: DataSummary, now: Intake) -> str | None:
    if now.rows != (before := sum(file.rows for file in then.files)):
        return f"it has {now.rows:,} rows, not {before:,}"
    names = {**then.column_sha256, **now.column_sha256} if then.column_sha256 else {}
    changed = [n for n in names if then.column_sha256.get(n) != now.column_sha256.get(n)]
    return f"values differ in {listing(changed)}" if changed else None


def check_unread_data(reported: Analysis, data: str, found: Area) -> None:
    """Where its rows can't be read, the files' own hashes still tell."""
    then, now = reported.data, _hashes(data)
    if now == [file.sha256 for file in then.files]:
        found.confirmed = _same_file(then)
    elif then.files[0].sha256 and not is_clean_copy(reported, find_files(data, Path())[0]):
        found.differences.append(
            f"the file has changed (SHA-256 {listing(now)}, "
            f"not {listing([file.sha256 for file in then.files])})"
        )
    else:
        found.unchecked.append("its rows can't be read with the report's config")


def check_attached_rows(report: StoredReport, reread: Reread, rows: Intake, found: Area) -> None:
    """Whoever opens the attachment must get the rows that were checked."""
    if DATA not in report.attachments or found.differences:
        return
    with clean_data(reread.binding, rows) as copy:
        copy.seek(0)
        if copy.read() == report.attachments[DATA]:
            return
    if report.is_of_other_release:
        found.unchecked.append(f"this release would write the attached {DATA} differently")
    else:
        found.differences.append(f"the attached {DATA} is not a clean copy of the report's rows")


def check_prediction_file(reported: Analysis, predict: str, found: Area) -> None:
    """The report has the hash of the first file. A change in another shows in the results."""
    then, now = reported.prediction_summary, _hashes(predict)[0]
    if then and then.sha256 and now != then.sha256:
        found.differences.append(
            f"the file of rows to predict differs: {predict} is not the {then.file} "
            f"of the report (SHA-256 {now}, not {then.sha256})"
        )
