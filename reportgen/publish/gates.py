"""`fail_on`: the findings that should wake someone."""

from collections.abc import Sequence

from reportgen.results.analysis import Analysis


def tripped(analysis: Analysis, fail_on: Sequence[str]) -> list[str]:
    """A waived check doesn't trip its gate; the report still shows that it failed."""
    failed = {
        name
        for name, found in analysis.model.checks.items()
        if found.status == "fail" and not found.waiver
    }
    if analysis.changes and analysis.changes.drift:
        failed.add("drift")
    return [name for name in dict.fromkeys(fail_on) if name in failed]
