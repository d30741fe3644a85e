"""`by`: a report for each group, and their index."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path

from reportgen.analysis.group_contrasts import GroupEffects, contrasts, effects_of
from reportgen.analysis.pipeline import silent
from reportgen.document.index import Across, Entry, entry_of, index_of
from reportgen.document.text import plain
from reportgen.document.wording import Wording
from reportgen.errors import DataError, OutputError, ReportgenError, listing
from reportgen.publish.documents import Rendered, render
from reportgen.publish.formats import ENDINGS
from reportgen.publish.history import Roster
from reportgen.publish.names import distinct_parts
from reportgen.publish.pending import Content
from reportgen.publish.publisher import Draft, Publisher, history_of
from reportgen.publish.spreadsheets import clean_data
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.results.analysis import Group
from reportgen.results.data import ColumnSummary
from reportgen.rows.groups import groups_of
from reportgen.workers import cores, swept_after
from reportgen.writers.manuscript import IndexManuscript

_RESERVED = {"index", "data", "predictions", "holdout"}
_INDEX_FORMATS = ("html", "pdf", "docx")
_EXPLAINED_FAILURES = 10


@dataclass(frozen=True)
class _Failure:
    group: Group
    error: ReportgenError


@dataclass(frozen=True)
class _Rendering:
    group: Group
    draft: Draft
    result: Callable[[], Rendered]


@dataclass
class _Reported:
    """What the index needs of the reports so far."""

    effects: list[GroupEffects] = field(default_factory=list)
    wording: Wording | None = None
    columns: dict[str, ColumnSummary] = field(default_factory=dict)  # searches keep different ones

    def across(self) -> Across | None:
        if self.wording is None:
            return None
        analysis = self.wording.analysis
        data = analysis.data.model_copy(update={"columns": list(self.columns.values())})
        wording = self.wording.of(analysis.model_copy(update={"data": data}))
        return Across(wording, contrasts(self.effects, analysis.focus, analysis.confidence))


def add_group_reports(publisher: Publisher, binding: Binding, intake: Intake) -> None:
    groups = groups_of(binding, intake)
    parts = distinct_parts([group.value for group, _ in groups], _RESERVED)
    roster = Roster(
        column=binding.roles["by"],
        parts={group.value: part for (group, _), part in zip(groups, parts, strict=True)},
    )
    history = history_of(publisher.job, publisher.name, intake)
    previous = history.previous_groups(roster.column) if history else {}
    reported = _Reported()
    found = [
        _finished(publisher, one, reported) for one in _started(publisher, binding, groups, roster)
    ]
    found += [
        _vanished(publisher, groups[0][0].model_copy(update={"value": value}))
        for value in previous
        if value not in roster.parts
    ]
    entries = [one if isinstance(one, Entry) else _failed_entry(publisher, one) for one in found]
    for entry in entries:
        if entry.failure:
            publisher.note_stale(f"{publisher.stem}-{(previous | roster.parts)[entry.group.value]}")
    publisher.publication.groups, publisher.publication.across = entries, reported.across()
    failures = [one for one in found if isinstance(one, _Failure)]
    publisher.publication.problems += _problems(publisher, failures, len(entries))
    files = _index_files(publisher, entries)
    if "data" in publisher.formats:
        files[publisher.out / (publisher.stem + ENDINGS["data"])] = clean_data(binding, intake)
    publisher.pending.add(files, history.roster_file(roster) if history else {})
    publisher.note_stale("index")


def _started(
    publisher: Publisher, binding: Binding, groups: Sequence[tuple[Group, Intake]], roster: Roster
) -> Iterator[_Rendering | _Failure]:
    """This process analyses while the workers render, with only a few reports in flight."""
    job, workers = replace(publisher.job, progress=silent), publisher.workers
    in_flight: deque[_Rendering | _Failure] = deque()
    for count, (group, rows) in enumerate(groups, 1):
        publisher.job.progress(f"Reporting on groups: {count:,} of {len(groups):,}")
        try:
            draft = publisher.draft(job, binding, rows, group, roster.parts[group.value])
        except DataError as error:
            in_flight.append(_Failure(group, error.with_traceback(None)))
        else:
            task = partial(
                render, draft.analysis, publisher.appearance, publisher.formats, draft.attached_rows
            )
            in_flight.append(
                _Rendering(
                    group, draft, workers.submit(swept_after, task).result if workers else task
                )
            )
        if len(in_flight) > (2 * cores() if workers else 0):
            yield in_flight.popleft()
    yield from in_flight


def _finished(
    publisher: Publisher, started: _Rendering | _Failure, reported: _Reported
) -> Entry | _Failure:
    if isinstance(started, _Failure):
        return started
    try:
        rendered = started.result()
    except OutputError as error:
        return _Failure(started.group, error.with_traceback(None))
    publisher.add(started.draft, rendered)
    ending = next(ENDINGS[kind] for kind in ENDINGS if kind in rendered.contents)
    reported.wording = Wording(started.draft.analysis, publisher.appearance)
    reported.columns |= {column.name: column for column in started.draft.analysis.data.columns}
    reported.effects.append(effects_of(started.draft.analysis))
    return entry_of(reported.wording, started.draft.stem + ending)


def _vanished(publisher: Publisher, group: Group) -> Entry | _Failure:
    publisher.job.progress(f"No rows for {_name(group)}, unlike in the previous run")
    if least := publisher.job.config.expect.min_rows:
        error = DataError.quoting_no_row(
            "It had rows in the previous run and has none now, but expect.min_rows "
            f"is {least:,}. Check the data's source."
        )
        return _Failure(group, error)
    return Entry(group, failure=plain(publisher.appearance.locale()("index.vanished")))


def _name(group: Group) -> str:
    return group.value or "(blank)"


def _failed_entry(publisher: Publisher, failure: _Failure) -> Entry:
    """The index is passed on, so it shows neither rows nor this machine's folders."""
    folder = str(publisher.job.config_file.folder.absolute())
    return Entry(failure.group, failure=failure.error.without_rows().replace(folder, "."))


def _problems(
    publisher: Publisher, failures: Sequence[_Failure], groups: int
) -> list[ReportgenError]:
    if not failures:
        return []
    names = [_name(failure.group) for failure in failures]
    heading = f"No report for {len(failures):,} of {groups:,} groups: {listing(names)}."
    explained = list(zip(names, failures[:_EXPLAINED_FAILURES], strict=False))
    message = "".join(f"\n{name}: {failure.error}" for name, failure in explained)
    summary = "".join(
        f"\n{name}: {_failed_entry(publisher, failure).failure}" for name, failure in explained
    )
    outputs = [failure.error for failure in failures if isinstance(failure.error, OutputError)]
    return [DataError(heading + message, heading + summary), *outputs[:1]]


def _index_files(publisher: Publisher, entries: Sequence[Entry]) -> dict[Path, Content]:
    """index.html is the latest run's; one month's own index outlives the next month's."""
    written = {entry.link: entry.link.rpartition(".")[0] for entry in entries if not entry.failure}
    stems = ["index", *([f"{publisher.stem}-index"] if publisher.param_values else [])]
    files: dict[Path, Content] = {}
    for kind in _INDEX_FORMATS:
        # Each links to the reports of its own format, and comes only where there are some.
        own = {link: stem + ENDINGS[kind] for link, stem in written.items()}
        has_all = own and all(
            publisher.out / name in publisher.pending.reports for name in own.values()
        )
        if has_all or kind == "html":
            linked = [replace(e, link=own.get(e.link, "")) for e in entries] if has_all else entries
            if content := _index(publisher, linked, kind):
                files |= {publisher.out / (stem + ENDINGS[kind]): content for stem in stems}
    return files


def _index(publisher: Publisher, entries: Sequence[Entry], kind: str) -> bytes | None:
    appearance, title = publisher.appearance, publisher.job.config.title
    document = index_of(entries, publisher.publication.across, title, appearance.locale())
    writer = import_module(f"reportgen.writers.formats.{kind}")
    try:
        content: bytes = writer.write(IndexManuscript(document, appearance))
    except OutputError:
        # It names the groups that failed, perhaps for letters that no font has.
        if kind == "html" or not any(entry.failure for entry in entries):
            raise
        return None
    return content
