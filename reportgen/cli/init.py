"""reportgen init"""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.console import Debug, exit_codes, say
from reportgen.errors import ConfigError, OutputError


def init(
    data: Annotated[str, typer.Argument(metavar="DATA", help="A data file, or a glob of them.")],
    response: Annotated[
        str, typer.Option("--response", "-r", metavar="COLUMN", help="The column to explain.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Default: the data's name, with .yaml."
        ),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet.")] = None,
    decimal: Annotated[
        str | None,
        typer.Option(metavar="MARK", help="The decimal mark, if the file doesn't show it."),
    ] = None,
    date_format: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="Such as %d/%m/%Y, if the file doesn't show it."),
    ] = None,
    debug: Debug = False,
) -> None:
    """Look at a data file, and write a commented config that runs as it is."""
    with exit_codes(debug):
        from reportgen.starter.writing import starter_config

        stem = (
            Path(data).name.partition(".")[0].translate(str.maketrans("", "", "*?[]")).strip("-_ ")
        )
        path = output or Path(f"{stem or 'report'}.yaml")
        taken = ConfigError(f"{path} exists, and init never overwrites. Name another file with -o.")
        if path.exists():
            raise taken
        options = {"sheet": sheet, "decimal": decimal, "date_format": date_format}
        text = starter_config(data, response, path.parent, {k: v for k, v in options.items() if v})
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            raise taken from None
        except OSError as error:
            raise OutputError(
                f"{path} can't be written ({error.strerror}). Name another file with -o."
            ) from None
        say(f"Wrote {path}. Look it over, then run: reportgen run {path}")
