"""The folder of earlier runs' results: one numbered file per run, never changed once written.

A file's name holds hashes of its run's parameters and data, so that the runs can be sorted into
periods without reading them.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pydantic import ValidationError

from reportgen.errors import DataError, OutputError
from reportgen.provenance import now
from reportgen.results.analysis import Analysis
from reportgen.results.changes import Past
from reportgen.results.record import Record
from reportgen.results.storage import read_results

_TREND_RUNS = 23  # with the present one, two years of months
_MOST_VERSIONS = 3  # parameters whose data keeps changing name no period
_RESULTS, _ROSTER = ".json", ".groups"
_NAME = re.compile(r"([0-9]+)-(.*?)(?:-p([0-9a-f]{8})-d([0-9a-f]{8}))?")
_REPAIR = "Restore it, or move it out of the history."


class Roster(Record):
    """The groups that had rows in one run."""

    column: str
    parts: dict[str, str]  # each group's part of a file name, by its value


@dataclass(frozen=True)
class _HistoryFile:
    path: Path
    number: int
    report_id: str
    params: str  # a hash, like `data`; both are empty for a run without parameters
    data: str

    def content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise OutputError(f"{self.path} can't be read ({error.strerror}).") from None

    def results(self) -> Analysis:
        try:
            return read_results(self.content(), str(self.path))
        except DataError as error:
            raise DataError.quoting_no_row(f"{error} {_REPAIR}") from None


def _short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class History:
    """As one run sees it."""

    folder: Path  # of one config, or one of its groups
    params: Mapping[str, object]
    sha256: str  # of the data

    def _files(self, suffix: str) -> list[_HistoryFile]:
        try:
            paths = [path for path in self.folder.iterdir() if path.suffix == suffix]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise OutputError(
                f"The history in {self.folder} can't be read ({error.strerror})."
            ) from None
        found = [
            _HistoryFile(
                path, int(name[1]), name[2][len("YYYY-MM-DD-") :], name[3] or "", name[4] or ""
            )
            for path in paths
            if (name := _NAME.fullmatch(path.stem))
        ]
        return sorted(found, key=lambda file: (file.number, file.path.name))

    def _earlier_periods(self, files: list[_HistoryFile]) -> list[_HistoryFile]:
        """The latest file of each period before this run's, in order of first appearance. The
        first period has only its own earlier version to go by."""
        own = _short_hash(self.params) if self.params else ""
        marks = [*((f.params, f.data) for f in files), (own, _short_hash(self.sha256))]
        versions = Counter(params for params, _ in set(marks) if params)
        periods = [
            params if len(versions) > 1 and 0 < versions[params] <= _MOST_VERSIONS else place
            for place, (params, _) in enumerate(marks)
        ]
        latest = dict(zip(periods[:-1], files, strict=True))
        earlier = list(takewhile(lambda period: period != periods[-1], latest))
        return [latest[period] for period in earlier or list(latest)[:1]]

    def past(self) -> Past | None:
        """The baseline holds the trend before it, so only periods rerun since then are read too."""
        files = self._files(_RESULTS)
        periods = self._earlier_periods(files)[-_TREND_RUNS:]
        if not periods or (baseline := periods[-1].results()).snapshot is None:
            return None
        held = baseline.changes.past.runs if baseline.changes else []
        known, on_disk = {run.report_id: run for run in held}, {file.report_id for file in files}
        runs = [
            *takewhile(lambda run: run.report_id not in on_disk, held),  # old files may be pruned
            *(known.get(file.report_id) or file.results().as_run() for file in periods[:-1]),
            baseline.as_run(),
        ]
        return Past(previous=baseline.snapshot, runs=runs[-_TREND_RUNS:])

    def previous_groups(self, column: str) -> dict[str, str]:
        periods = self._earlier_periods(self._files(_ROSTER))
        if not periods:
            return {}
        try:
            roster = Roster.model_validate_json(periods[-1].content())
        except ValidationError:
            raise DataError.quoting_no_row(f"{periods[-1].path} is damaged. {_REPAIR}") from None
        return roster.parts if roster.column == column else {}

    def results_file(self, analysis: Analysis) -> dict[Path, bytes]:
        made = analysis.provenance
        path = self._next_path(f"{made.created[:10]}-{made.report_id}", _RESULTS)
        return {path: analysis.without_rows().to_json()}

    def roster_file(self, roster: Roster) -> dict[Path, bytes]:
        text = roster.model_dump_json() + "\n"
        return {self._next_path(f"{now():%Y-%m-%d}-{_short_hash(text)}", _ROSTER): text.encode()}

    def _next_path(self, label: str, suffix: str) -> Path:
        """Two runs at once may take one number, but never one name."""
        number = max((file.number for file in self._files(suffix)), default=0) + 1
        marks = f"-p{_short_hash(self.params)}-d{_short_hash(self.sha256)}" if self.params else ""
        return self.folder / f"{number:06d}-{label}{marks}{suffix}"
