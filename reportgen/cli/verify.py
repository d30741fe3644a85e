"""reportgen verify"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reportgen.cli.console import Debug, exit_codes, say

if TYPE_CHECKING:
    from reportgen.audit.verification import Verification

_LISTED = 200


def verify(
    report: Annotated[Path, typer.Argument(metavar="REPORT", help="A PDF, HTML or JSON report.")],
    data: Annotated[
        str | None, typer.Option(metavar="PATH", help="Its data, or the CSV from --format data.")
    ] = None,
    predict: Annotated[
        str | None, typer.Option(metavar="PATH", help="Its file of rows to predict.")
    ] = None,
    debug: Debug = False,
) -> None:
    """Recompute a report from its data, and list every difference."""
    with exit_codes(debug):
        from reportgen.audit import verification

        found = verification.verify(report, data, predict)
        _print(found)
        if found.differs:
            raise typer.Exit(5)


def _print(found: "Verification") -> None:
    say(f"Report {found.report_id}")
    for area, differences in found.differences.items():
        if differences:
            say(f"{area.capitalize()}: CHANGED")
        elif area in found.confirmed:
            say(f"{area.capitalize()}: {found.confirmed[area]}")
        for line in differences[:_LISTED]:
            say(f"  {line}")
        if len(differences) > _LISTED:
            say(f"  ... and {len(differences) - _LISTED:,} more")
        for line in found.unchecked[area]:
            say(f"{area.capitalize()}: NOT CHECKED{' in full' * (area in found.confirmed)}: {line}")
    say(
        "Software: "
        f"{'CHANGED: ' + '; '.join(found.software) if found.software else 'the same versions'}"
    )
    if found.differences["data"]:
        say("Not verified: the data has changed.")
    elif found.differences["results"]:
        cause = (
            "they were edited, or the change of software moved them"
            if found.software
            else "they were edited"
        )
        say(f"Not verified: the data is the same but the results are not, so {cause}.")
    elif found.differences["page"]:
        say("Not verified: the results are right, but the page was edited.")
    else:
        say(
            "Verified, except for what was not checked."
            if any(found.unchecked.values())
            else "Verified."
        )
