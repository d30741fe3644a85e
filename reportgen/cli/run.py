"""reportgen run"""

import gc
from collections.abc import Collection
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reportgen.cli.console import (
    ConfigPath,
    DataPath,
    Debug,
    Params,
    exit_codes,
    parse_params,
    progress,
    say,
)
from reportgen.figures.chart import warm_up
from reportgen.publish.formats import CHOICES, DEFAULT, chosen
from reportgen.workers import cores, load, start_workers

if TYPE_CHECKING:
    from reportgen.publish.publication import Publication

_COLOURS = {"pass": "green", "warn": "yellow", "fail": "red"}
_LISTED_FILES = 12
_MOST_WORKERS = 16


def run(
    config: ConfigPath,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("reports"),
    formats: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="LIST",
            help=f"Any of {','.join(CHOICES)}. The JSON is always written.",
        ),
    ] = DEFAULT,
    data: DataPath = None,
    param: Params = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."),
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only errors.")] = False,
    debug: Debug = False,
) -> None:
    """Write the report, then print the verdicts and the files."""
    with exit_codes(debug), ExitStack() as stack:
        params, wanted = parse_params(param), chosen(formats)
        workers = None
        if wanted & {"html", "pdf"} and cores() > 1:
            # The helper inherits NumPy, and loads matplotlib while this process loads the rest.
            load("numpy")
            workers = start_workers(1, "reportgen.figures.drawing")
            workers.submit(warm_up)
            stack.callback(workers.shutdown, cancel_futures=True)

        load("reportgen.publish.request")
        from reportgen.publish.request import job_of, name_of, publish

        job = job_of(config, data, params)
        if workers and job.config.by:
            _load_renderers(wanted)
            workers.shutdown()
            workers = start_workers(min(cores(), _MOST_WORKERS), "reportgen.figures.drawing")
            stack.callback(workers.shutdown, cancel_futures=True)
        with progress(quiet) as show:
            publication = publish(
                replace(job, progress=show),
                name_of(config),
                out,
                wanted,
                params,
                scheduler,
                workers,
            )
        if not quiet:
            _print(publication)
        if error := publication.error():
            raise error


def _load_renderers(formats: Collection[str]) -> None:
    """Once, for all the workers that are forked from this process."""
    from reportgen.writers.formats import FormatUnavailable, pdf

    warm_up()
    if "pdf" in formats:
        with suppress(FormatUnavailable):  # each report says so in its turn
            pdf.load_engine()
    gc.freeze()


def _print(publication: "Publication") -> None:
    from reportgen.writers.plain_text import group_answers, verdict_lines

    if publication.analysis:
        heading, lines = verdict_lines(publication.analysis)
        say(heading)
        for name, status, tone, text in lines:
            typer.secho(f"  {name:<17}", nl=False)
            typer.secho(f"{status.replace('_', ' '):<13}", nl=False, fg=_COLOURS.get(tone))
            say(text)
    for line in group_answers(publication.groups, publication.across):
        say(line)
    for entry in publication.groups:
        noted = [
            f"{name} {status}"
            for name, status in entry.statuses.items()
            if status in ("warn", "fail")
        ]
        found = (
            f"{entry.selected}; "
            f"{', '.join(noted + ['drift'] * entry.drift) or 'no check fails or warns'}"
        )
        say(f"{entry.group.value or '(blank)'}: {'no report' if entry.failure else found}")
    if len(publication.files) > _LISTED_FILES:
        say(
            f"Wrote {len(publication.files):,} files, listed in "
            f"{publication.files[0].parent / 'index.html'}"
        )
    else:
        for path in publication.files:
            say(f"Wrote {path}")
    for path in publication.stale:
        say(f"Stale, from an earlier run: {path}")
