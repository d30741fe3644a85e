"""reportgen verify"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reportgen.cli.console import Debug, exit_codes, say
from reportgen.errors import listing

if TYPE_CHECKING:
    from reportgen.audit.checklist import Area, Checklist

_LISTED = 200
_EXIT_DIFFERS, _EXIT_NOT_ALL_CHECKED = 5, 6


def verify(
    report: Annotated[Path, typer.Argument(metavar="REPORT", help="A PDF, HTML or JSON report.")],
    data: Annotated[
        str | None, typer.Option(metavar="PATH", help="Its data, or the CSV from --format data.")
    ] = None,
    predict: Annotated[
        str | None, typer.Option(metavar="PATH", help="Its file of rows to predict.")
    ] = None,
    templates: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            exists=True,
            file_okay=False,
            help="Your own copy of its custom templates.",
        ),
    ] = None,
    debug: Debug = False,
) -> None:
    """Recompute a report from its data, and list every difference."""
    with exit_codes(debug):
        from reportgen.audit import verification

        found = verification.verify(report, data, predict, templates)
        for line in _lines(found):
            say(line.replace("\n", " "))  # a report's own text can't pose as a line of ours
        if found.differs:
            raise typer.Exit(_EXIT_DIFFERS)
        if found.has_gaps:
            raise typer.Exit(_EXIT_NOT_ALL_CHECKED)


def _lines(found: "Checklist") -> list[str]:
    software = "; ".join(
        f"{name} was {then}, and is {now} here"
        for name, (then, now) in found.other_software.items()
    )
    return [
        f"Report {found.report_id}",
        *(line for name, area in found.areas.items() for line in _area_lines(name, area)),
        f"Software: CHANGED: {software}" if software else "Software: the same versions",
        f"Inputs: its {listing(found.taken_as_stated)} are as it states them. "
        "To be sure of them, compare the report id with one from its author",
        _last_line(found),
    ]


def _area_lines(name: str, area: "Area") -> list[str]:
    lines = []
    if area.differences:
        lines += [f"{name}: CHANGED", *(f"  {line}" for line in area.differences[:_LISTED])]
    elif area.confirmed:
        lines.append(f"{name}: {area.confirmed}")
    if len(area.differences) > _LISTED:
        lines.append(f"  ... and {len(area.differences) - _LISTED:,} more")
    return [*lines, *(f"{name}: NOT CHECKED: {line}" for line in area.unchecked)]


def _last_line(found: "Checklist") -> str:
    if found.data.differences:
        return "Not verified: the data has changed."
    if found.results.differences:
        same = "the data is the same but the results are not"
        what = same if found.data.confirmed else "the results don't follow from this data"
        moved = ", or the change of software moved them" if found.other_software else ""
        return f"Not verified: {what}, so they were edited{moved}."
    if found.page.differences:
        return "Not verified: the results are right, but the page was edited."
    if found.has_gaps:
        return "Not verified in full: no difference was found, but something could not be checked."
    return "Verified."
