"""Running `verify`, by default against the glass data."""

from helpers import ROOT, command

DATA = ROOT / "data" / "glass.csv"


def verified(report, data=DATA, *more):
    result = command("verify", report, *(["--data", data] if data else []), *more)
    return result.exit_code, result.output
