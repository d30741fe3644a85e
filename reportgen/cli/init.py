"""reportgen init"""

from pathlib import Path
from typing import Annotated, Any

import typer

from reportgen.cli.console import Debug, exit_codes, say
from reportgen.errors import ConfigError, OutputError


def _reading(metavar: str | None, help: str) -> Any:
    """An option that stands for the key of `data` with the same name."""
    return typer.Option(metavar=metavar, help=help)


def _listed(text: str | None) -> list[str] | None:
    """With or without the brackets and quotes that a config would have."""
    if text is None:
        return None
    items = text.strip().removeprefix("[").removesuffix("]").split(",")
    return [item.strip().strip("'\"") for item in items if item.strip()]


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
    sheet: Annotated[str | None, _reading("NAME", "The workbook's sheet.")] = None,
    encoding: Annotated[str | None, _reading("NAME", "Such as cp1252.")] = None,
    delimiter: Annotated[str | None, _reading("MARK", "One character, tab or space.")] = None,
    header_line: Annotated[int | None, _reading("N", "The line that holds the header.")] = None,
    last_line: Annotated[int | None, _reading("N", "The line on which the table ends.")] = None,
    comment: Annotated[str | None, _reading("MARK", "What comments start with, or none.")] = None,
    names: Annotated[str | None, _reading("A,B", "The columns' names, from the left.")] = None,
    row_names: Annotated[bool | None, _reading(None, "Each row starts with a name.")] = None,
    totals: Annotated[str | None, _reading("A,B", "The labels of totals, or [].")] = None,
    decimal: Annotated[str | None, _reading("MARK", "The decimal mark.")] = None,
    date_format: Annotated[str | None, _reading("FORMAT", "Such as %d/%m/%Y.")] = None,
    missing: Annotated[str | None, _reading("A,B", "Codes for a missing value, or [].")] = None,
    flags: Annotated[str | None, _reading("A,B", "Marks after a number, to ignore.")] = None,
    debug: Debug = False,
) -> None:
    """Look at a data file, and write a commented config that runs as it is.

    The options from --sheet on are the keys of data, for when a message names one.
    """
    with exit_codes(debug):
        from reportgen.starter.writing import starter_config

        stem = (
            Path(data).name.partition(".")[0].translate(str.maketrans("", "", "*?[]")).strip("-_ ")
        )
        path = output or Path(f"{stem or 'report'}.yaml")
        taken = ConfigError(f"{path} exists, and init never overwrites. Name another file with -o.")
        if path.exists():
            raise taken
        options = {
            "sheet": sheet,
            "encoding": encoding,
            "delimiter": delimiter,
            "header_line": header_line,
            "last_line": last_line,
            "comment": comment,
            "names": _listed(names),
            "row_names": row_names,
            "totals": _listed(totals),
            "decimal": decimal,
            "date_format": date_format,
            "missing": _listed(missing),
            "flags": _listed(flags),
        }
        given = {key: value for key, value in options.items() if value not in (None, "")}
        text = starter_config(data, response, path.parent, given)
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
