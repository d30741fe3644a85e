"""From the arguments of `run` or `analyze` to the work they ask for."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.analysis.pipeline import Job, analyse, read
from reportgen.blocks.numerics import steady_numerics
from reportgen.config.loading import ConfigSource, load_config
from reportgen.document.appearance import Appearance, load_appearance
from reportgen.errors import DataError, ReportgenError, listing
from reportgen.publish.by_group import add_group_reports
from reportgen.publish.formats import chosen
from reportgen.publish.pending import PendingFiles
from reportgen.publish.publication import Publication
from reportgen.publish.publisher import Publisher, history_of, input_files
from reportgen.rows.groups import groups_of
from reportgen.settings.params import with_params

if TYPE_CHECKING:
    from reportgen.publish.delivery import Mailer


def name_of(config: ConfigSource) -> str:
    return "report" if isinstance(config, Mapping) else Path(config).stem


def job_of(config: ConfigSource, data: object, params: Mapping[str, object]) -> Job:
    settings, config_file = load_config(config)
    return Job(with_params(settings, config_file, params), config_file, data)


@contextmanager
def on_engine(job: Job, scheduler: str | None) -> Iterator[Job]:
    with steady_numerics():
        if scheduler is None:
            yield job
            return
        from reportgen.blocks.cluster import connected

        with job.config_file.problems_first(), connected(scheduler) as engine:
            yield replace(job, engine=engine)


def publish(
    job: Job,
    name: str,
    out: str | os.PathLike[str],
    formats: str | Iterable[str],
    params: Mapping[str, object],
    scheduler: str | None,
    workers: Executor | None = None,
) -> Publication:
    """Raises if nothing was written. What went wrong after that is in the publication."""
    appearance = load_appearance(job.config.report, job.config_file)
    param_values = [str(params[name]) for name in job.config.params if name in params]
    wanted, mailer = chosen(formats), _mailer(job, name, appearance)
    try:
        with on_engine(replace(job, templates=appearance.hashes), scheduler) as job:
            binding, intake = read(job)
            with closing(PendingFiles(Path(out), partial(input_files, job))) as pending:
                publisher = Publisher(
                    job, appearance, Path(out), name, param_values, wanted, pending, workers
                )
                if job.config.by:
                    add_group_reports(publisher, binding, intake)
                else:
                    publisher.add_only_report(binding, intake)
                history = history_of(job, name, intake)
                pending.commit(history.folder if history else None)
    except Exception as error:
        if mailer:
            mailer.send_failure(error)
        raise
    publication = replace(publisher.publication, files=list(pending.reports))
    if mailer:
        try:
            mailer.send(publication)
        except ReportgenError as error:
            publication.problems.append(error)
    return publication


def dry_run(job: Job) -> Iterator[str]:
    """Everything that could stop a run, short of rendering, with a line on each report."""
    appearance = load_appearance(job.config.report, job.config_file)
    _mailer(job, "", appearance)
    with steady_numerics():
        binding, intake = read(job)
        kinds = intake.vocabulary.kinds
        for kind in dict.fromkeys(kinds.values()):
            yield (
                f"Read as {kind}: "
                f"{listing([name for name in kinds if kinds[name] == kind], most=20)}"
            )
        failures = []
        for group, rows in groups_of(binding, intake) if job.config.by else [(None, intake)]:
            name = group.value or "(blank)" if group else intake.name
            try:
                data = analyse(job, binding, rows, group).data
            except DataError as error:
                failures.append(f"{name}: {error}" if group else str(error))
            else:
                lost = "".join(f"; {entry.count:,} {entry.reason}" for entry in data.excluded)
                yield f"{name}: {data.rows_used:,} of {data.rows_read:,} rows can be used{lost}"
    if failures:
        raise DataError("\n".join(failures))


def _mailer(job: Job, name: str, appearance: Appearance) -> "Mailer | None":
    if job.config.email is None:
        return None
    from reportgen.publish.delivery import Mailer

    # A missing parameter would leave a gap in the title, where its slot says what is missing.
    complete = None not in job.config.params.values()
    title = job.config.title if complete else job.config_file.tree.get("title")
    return Mailer(job.config.email, title or name, appearance)
