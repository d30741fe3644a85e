"""What the commands share: options, errors and progress."""

import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from reportgen.clock import fixed_time
from reportgen.errors import ConfigError, ReportgenError, quoted

ConfigPath = Annotated[Path, typer.Argument(metavar="CONFIG", help="The YAML config.")]
DataPath = Annotated[
    str | None,
    typer.Option("--data", metavar="PATH", help="A file or glob, in place of the config's data."),
]
Params = Annotated[
    list[str] | None,
    typer.Option("--param", metavar="NAME=VALUE", help="Set one of the config's params."),
]
Debug = Annotated[bool, typer.Option("--debug", help="Show a traceback on an error.")]

_QUIET_SECONDS = 2.0  # a short job needs no progress
_LOG_EVERY_SECONDS = 10.0


def say(text: str, error: bool = False) -> None:
    """Users' text can't move the cursor or recolour the terminal."""
    typer.echo(re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), err=error)


def parse_params(pairs: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        if not equals or name in values:
            raise ConfigError(f"--param {quoted(pair)}: give each parameter once, as NAME=VALUE.")
        values[name] = value
    return values


@contextmanager
def exit_codes(debug: bool) -> Iterator[None]:
    try:
        fixed_time()
        yield
    except typer.Exit:
        raise
    except Exception as error:
        if debug:
            traceback.print_exc()
        if isinstance(error, ReportgenError):
            say(f"Error: {error}", error=True)
            raise typer.Exit(error.exit_code) from None
        if isinstance(error, MemoryError | BrokenExecutor):  # the system killed a worker
            say(
                "Error: this job needs more memory than it was given. Use fewer terms or levels.",
                error=True,
            )
            raise typer.Exit(3) from None
        say(
            f"Error: this is a bug in reportgen ({type(error).__name__}: {error}). "
            "--debug shows where.",
            error=True,
        )
        raise typer.Exit(1) from None


@contextmanager
def progress(quiet: bool) -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal. In a log, a plain line now and then."""
    if sys.stderr and sys.stderr.isatty() and not quiet:
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield status.update
        return
    due = time.monotonic() + _QUIET_SECONDS

    def log(stage: str) -> None:
        nonlocal due
        if not quiet and time.monotonic() >= due:
            say(stage, error=True)
            due = time.monotonic() + _LOG_EVERY_SECONDS

    yield log
