"""Analysing and rendering one report, and adding its files to a run's."""

from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from reportgen import limits
from reportgen.analysis.pipeline import Job, analyse
from reportgen.document.appearance import Appearance
from reportgen.provenance import with_logo
from reportgen.publish.documents import Rendered, render
from reportgen.publish.formats import ENDINGS
from reportgen.publish.gates import tripped
from reportgen.publish.history import History
from reportgen.publish.names import file_part
from reportgen.publish.pending import Content, PendingFiles
from reportgen.publish.publication import Publication
from reportgen.publish.spreadsheets import PredictionsFile, clean_data
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Analysis, Group
from reportgen.sources.opening import find_files


def history_of(job: Job, name: str, intake: Intake, part: str | None = None) -> History | None:
    """Runs with any parameters share a history, since those usually name the month."""
    if not job.config.history:
        return None
    folder = job.config_file.folder / Path(job.config.history).expanduser() / name / (part or "")
    return History(folder, job.config.params, intake.sha256)


def input_files(job: Job) -> list[Path]:
    config, folder = job.config, job.config_file.folder
    data = (config.data.path, folder) if job.data is None else (job.data, Path())
    named = [
        find_files(str(name), place)
        for name, place in (data, (config.predict, folder))
        if isinstance(name, str | Path)
    ]
    return [Path(job.config_file.name), *(file for files in named for file in files)]


@dataclass(frozen=True)
class Draft:
    """A report that is analysed, and not yet rendered."""

    stem: str
    analysis: Analysis
    history: History | None
    spreadsheets: Mapping[str, IO[bytes]]  # by format
    attached_rows: bytes | None


@dataclass
class Publisher:
    job: Job
    appearance: Appearance
    out: Path
    name: str  # the config's
    param_values: Collection[str]  # as given with --param
    formats: frozenset[str]
    pending: PendingFiles
    workers: Executor | None = None
    publication: Publication = field(default_factory=Publication)

    @property
    def stem(self) -> str:
        return "-".join([self.name, *map(file_part, self.param_values)])

    def add_only_report(self, binding: Binding, intake: Intake) -> None:
        draft = self.draft(self.job, binding, intake)
        self.publication.analysis = draft.analysis
        self.job.progress("Writing the report")
        rendered = render(
            draft.analysis, self.appearance, self.formats, draft.attached_rows, self.workers
        )
        self.add(draft, rendered)

    def draft(
        self,
        job: Job,
        binding: Binding,
        rows: Intake,
        group: Group | None = None,
        part: str | None = None,
    ) -> Draft:
        """`part` is the group's part of a file name. A group's report carries its own rows only."""
        history = history_of(job, self.name, rows, part)
        sinks = {"holdout": PredictionsFile()}
        predict = job.config.predict or []
        if isinstance(predict, str) or len(predict) > limits.LISTED_PREDICTIONS:
            sinks["predictions"] = PredictionsFile()
        analysis = analyse(job, binding, rows, group, history.past() if history else None, sinks)
        spreadsheets = {kind: sink.file for kind, sink in sinks.items() if sink.file}
        if "data" in self.formats and group is None:
            spreadsheets["data"] = clean_data(binding, rows)
        attached = None
        if self.appearance.options.attach_data:
            copy = spreadsheets.get("data") or clean_data(binding, rows)
            copy.seek(0)
            attached = copy.read()
        stem = "-".join(filter(None, [self.stem, part]))
        analysis = with_logo(analysis, self.appearance.logo)
        return Draft(stem, analysis, history, spreadsheets, attached)

    def add(self, draft: Draft, rendered: Rendered) -> None:
        contents: dict[str, Content] = {**rendered.contents, **draft.spreadsheets}
        self.pending.add(
            {
                self.out / (draft.stem + ending): contents[kind]
                for kind, ending in ENDINGS.items()
                if kind in contents
            },
            draft.history.results_file(draft.analysis) if draft.history else {},
        )
        self.note_stale(draft.stem)
        self.publication.gates += tripped(draft.analysis, self.job.config.fail_on)
        if rendered.unavailable:
            self.publication.problems.append(rendered.unavailable)

    def note_stale(self, stem: str) -> None:
        paths = [self.out / (stem + ending) for ending in ENDINGS.values()]
        self.publication.stale += [
            path
            for path in paths
            if path not in self.pending.reports
            and path.exists()
            and not self.pending.is_input(path)
        ]
