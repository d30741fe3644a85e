"""Reading once, then analysing, rendering and writing each report."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from reportgen.analysis.pipeline import Job, analyse, read, silent
from reportgen.document.appearance import Appearance
from reportgen.document.words import plain
from reportgen.errors import DataError, OutputError, listing
from reportgen.publish.committing import Content, commit
from reportgen.publish.documents import Rendered, render
from reportgen.publish.formats import ENDINGS
from reportgen.publish.gates import tripped
from reportgen.publish.history import History, Roster
from reportgen.publish.names import distinct_parts, file_part
from reportgen.publish.publication import Publication
from reportgen.publish.spreadsheets import PredictionsFile, clean_data
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Analysis, Group
from reportgen.rows.groups import groups_of
from reportgen.sources.opening import find_files
from reportgen.workers import cores
from reportgen.writers.index import Entry, entry_of, index_html

_RESERVED = {"index", "data", "predictions", "holdout"}


def history_of(job: Job, name: str, intake: Intake, part: str | None = None) -> History | None:
    """Runs with any parameters share a history, since those usually name the month."""
    if not job.config.history:
        return None
    folder = job.config_file.folder / Path(job.config.history).expanduser() / name / (part or "")
    return History(folder, job.config.params, intake.sha256)


@dataclass
class _Report:
    stem: str
    analysis: Analysis
    history: History | None
    streamed: Mapping[str, IO[bytes]]


@dataclass
class Publisher:
    job: Job
    appearance: Appearance
    out: Path
    name: str  # the config's
    param_values: Collection[str]  # the values of --param
    formats: frozenset[str]
    workers: Executor | None = None
    publication: Publication = field(default_factory=Publication)

    @property
    def stem(self) -> str:
        return "-".join([self.name, *map(file_part, self.param_values)])

    def publish(self) -> Publication:
        binding, intake = read(self.job)
        wanted = "data" in self.formats or self.appearance.options.attach_data
        data = clean_data(binding, intake) if wanted else None
        if self.job.config.by:
            self._by_group(binding, intake, data)
            return self.publication
        report = self._analysed(self.job, binding, intake)
        self.publication.analysis = report.analysis
        self.job.progress("Writing the report")
        rendered = render(
            report.analysis, self.appearance, self.formats, self._attached(data), self.workers
        )
        self._write(report, rendered, {"data": data} if data and "data" in self.formats else {})
        self.publication.gates = [
            _gate(gate) for gate in tripped(report.analysis, self.job.config.fail_on)
        ]
        return self.publication

    def _attached(self, data: IO[bytes] | None) -> bytes | None:
        if data is None or not self.appearance.options.attach_data:
            return None
        data.seek(0)
        return data.read()

    def _analysed(
        self,
        job: Job,
        binding: Binding,
        intake: Intake,
        group: Group | None = None,
        part: str | None = None,
    ) -> _Report:
        history = history_of(job, self.name, intake, part)
        sinks = {"holdout": PredictionsFile()}
        if isinstance(job.config.predict, str):
            sinks["predictions"] = PredictionsFile()
        analysis = analyse(job, binding, intake, group, history.past() if history else None, sinks)
        streamed = {kind: sink.file for kind, sink in sinks.items() if sink.file}
        return _Report("-".join(filter(None, [self.stem, part])), analysis, history, streamed)

    def _write(self, report: _Report, rendered: Rendered, more: Mapping[str, Content]) -> None:
        contents: dict[str, Content] = {**rendered.contents, **report.streamed, **more}
        paths = {kind: self.out / (report.stem + ending) for kind, ending in ENDINGS.items()}
        files = {path: contents[kind] for kind, path in paths.items() if kind in contents}
        self._commit(files, report.history.results_file(report.analysis) if report.history else {})
        self.publication.stale += [
            path
            for path in paths.values()
            if path not in files and path.exists() and not self._is_input(path)
        ]
        if rendered.no_pdf:
            self.publication.problems.append(rendered.no_pdf)

    def _commit(self, files: Mapping[Path, Content], history: Mapping[Path, Content]) -> None:
        for path in filter(self._is_input, files):
            raise OutputError(
                f"{path} is an input of this run, and would be replaced. "
                "Choose another folder with --out."
            )
        commit({**files, **history})
        self.publication.files += files

    def _is_input(self, path: Path) -> bool:
        job, config = self.job, self.job.config
        if not path.exists():
            return False
        named = [
            (job.data, Path())
            if job.data is not None
            else (config.data.path, job.config_file.folder)
        ]
        named.append((config.predict, job.config_file.folder))
        inputs = [
            file
            for name, folder in named
            if isinstance(name, str | Path)
            for file in find_files(str(name), folder)
        ]
        return any(
            file.exists() and path.samefile(file) for file in [Path(job.config_file.name), *inputs]
        )

    def _by_group(self, binding: Binding, intake: Intake, data: IO[bytes] | None) -> None:
        """This process analyses while the workers render, with only a few reports in flight."""
        groups, job = groups_of(binding, intake), replace(self.job, progress=silent)
        parts = distinct_parts([group.value for group, _ in groups], _RESERVED)
        roster = Roster(
            column=binding.roles["by"],
            parts={group.value: part for (group, _), part in zip(groups, parts, strict=True)},
        )
        history = history_of(job, self.name, intake)
        previous = history.previous_groups(roster.column) if history else {}
        pending: deque[tuple[Group, Callable[[], Entry]]] = deque()
        for count, ((group, rows), part) in enumerate(zip(groups, parts, strict=True), 1):
            self.job.progress(f"Reporting on groups: {count:,} of {len(groups):,}")
            pending.append((group, self._started(job, binding, rows, group, part)))
            while len(pending) > (2 * cores() if self.workers else 0) or (
                pending and count == len(groups)
            ):
                self._finish(*pending.popleft())
        entries = self.publication.groups
        entries += [
            self._vanished(groups[0][0].model_copy(update={"value": value}), part)
            for value, part in previous.items()
            if value not in roster.parts
        ]
        if failed := [entry for entry in entries if entry.failure and not entry.excused]:
            reasons = "".join(
                f"\n{entry.group.value or '(blank)'}: {entry.failure}" for entry in failed[:10]
            )
            names = listing([entry.group.value or "(blank)" for entry in failed])
            self.publication.problems.append(
                DataError(
                    f"No report for {len(failed):,} of {len(entries):,} groups: {names}.{reasons}"
                )
            )
        index = index_html(entries, self.job.config, self.appearance).encode()
        # index.html is the latest run's; one month's own index outlives the next month's.
        files: dict[Path, Content] = dict.fromkeys(
            [
                self.out / "index.html",
                *[self.out / f"{self.stem}-index.html"] * bool(self.param_values),
            ],
            index,
        )
        if data and "data" in self.formats:
            files[self.out / (self.stem + ENDINGS["data"])] = data
        self._commit(files, history.roster_file(roster) if history else {})

    def _vanished(self, group: Group, part: str) -> Entry:
        self._note_stale(part)
        self.job.progress(f"No rows for {group.value or '(blank)'}, unlike in the previous run")
        if least := self.job.config.expect.min_rows:
            return Entry(
                group,
                failure="It had rows in the previous run and has none now, but expect.min_rows "
                f"is {least:,}. Check the data's source.",
            )
        return Entry(group, failure=plain(self.appearance.words()("index.vanished")), excused=True)

    def _note_stale(self, part: str) -> None:
        paths = [self.out / f"{self.stem}-{part}{ending}" for ending in ENDINGS.values()]
        self.publication.stale += filter(Path.exists, paths)

    def _started(
        self, job: Job, binding: Binding, rows: Intake, group: Group, part: str
    ) -> Callable[[], Entry]:
        try:
            report = self._analysed(job, binding, rows, group, part)
        except DataError as error:
            failure = str(error).replace(str(job.config_file.folder.absolute()), ".")
            self._note_stale(part)
            return lambda: Entry(group, failure=failure)
        # A group's report carries its own rows only.
        own = (
            self._attached(clean_data(binding, rows))
            if self.appearance.options.attach_data
            else None
        )
        arguments = (report.analysis, self.appearance, self.formats, own)
        rendering: Future[Rendered] | None = (
            self.workers.submit(render, *arguments) if self.workers else None
        )

        def finished() -> Entry:
            rendered = rendering.result() if rendering else render(*arguments)
            self._write(report, rendered, {})
            self.publication.gates += [
                f"{_gate(gate)} for {group.value}"
                for gate in tripped(report.analysis, job.config.fail_on)
            ]
            link = next(
                report.stem + ENDINGS[kind] for kind in ENDINGS if kind in rendered.contents
            )
            return entry_of(report.analysis, self.appearance, link)

        return finished

    def _finish(self, group: Group, finished: Callable[[], Entry]) -> None:
        try:
            self.publication.groups.append(finished())
        except OutputError as error:
            self.publication.problems.append(error)
            self.publication.groups.append(
                Entry(group, failure=str(error).replace(str(self.out), "."))
            )


def _gate(name: str) -> str:
    return "the results drifted" if name == "drift" else f"the {name} check failed"
