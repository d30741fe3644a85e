"""The `reportgen` command. Each subcommand imports its machinery only when it runs."""

import gc
import os
import signal
import sys
from typing import Annotated

import typer

from reportgen.cli import check, init, run, schema, verify
from reportgen.cli.console import say
from reportgen.cli.streams import forgiving
from reportgen.errors import OutputError
from reportgen.version import VERSION
from reportgen.workers import STOP_SIGNALS

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit codes: 0 done; 1 a bug; 2 bad usage or config; 3 bad data; "
    "4 an output can't be written or sent; 5 a gate tripped, or verify found a difference; "
    "6 verify found none, but could not check everything.",
)
for command in (init.init, check.check, run.run, verify.verify, schema.schema):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"reportgen {VERSION}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Fit, compare and check regression models, and write the report.

    \b
    To start:
      reportgen init sales.csv --response sales
      reportgen run sales.yaml
    """


def main() -> None:
    # Blocks run in parallel, each on one BLAS thread; a pool of them would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The search for plugins opens every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Importing and typesetting make many objects and little garbage.
    gc.set_threshold(200_000, 3, 3)
    sys.stdout, output = forgiving(sys.stdout)
    sys.stderr, _ = forgiving(sys.stderr)
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) == signal.SIG_DFL:  # nohup has them ignored
            signal.signal(stop, _stop)
    try:
        app(prog_name="reportgen")
    finally:
        gc.freeze()  # sweeping up at exit would take a tenth of a small job's time
        if output and output.failure:
            say(f"Error: standard output can't be written ({output.failure}).", error=True)
            sys.exit(OutputError.exit_code)


def _stop(number: int, frame: object) -> None:
    """As an exception, so that files that were half replaced are put back."""
    sys.exit(128 + number)
