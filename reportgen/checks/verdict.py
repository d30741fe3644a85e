"""From the evidence for a departure and its size to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from reportgen.checks.residual_sample import ResidualSample
from reportgen.results.checks import Departure, Finding, Status, Test

_FEW_ROWS = 50
_SUGGESTIVE = 10  # times alpha
_WEAKEST_SUGGESTION = 0.1
_NAMED_TEST_ALONE = 4  # times alpha


def suggestive(alpha: float) -> float:
    return max(min(_SUGGESTIVE * alpha, _WEAKEST_SUGGESTION), alpha)


@dataclass(frozen=True)
class Detection:
    """What one check found in some residuals."""

    evidence: float  # a p-value that allows for the number of tests
    size: float
    limit: float
    is_large: bool
    departures: list[Departure] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)
    explain: Callable[[], list[Departure]] | None = None  # better departures, at some cost
    take_out: Callable[[], ResidualSample] | None = None
    reweights: bool = False  # taking it out makes some rows count for less
    follows: str | None = None  # another check, whose departure explains this one
    at_worst: Status = "fail"
    workings: Any = None  # what the check's own plots and remedies need; a few numbers, no rows

    def is_violation(self, alpha: float) -> bool:
        return self.is_large and self.evidence < alpha

    def as_finding(
        self, status: Status, reason: str, tests: dict[str, Test], after: list[str], rows: int
    ) -> Finding:
        return Finding(
            status=status,
            reason=reason,
            tests=tests,
            departures=self.departures,
            evidence=self.evidence,
            size=self.size,
            limit=self.limit,
            measures=dict(self.measures),
            after=after,
            few_rows=rows < _FEW_ROWS,
        )


def grade(
    found: Detection, before: Detection | None, alpha: float, classic: float
) -> tuple[Status, str]:
    """`before` is the same detection without earlier checks' departures taken out, if any were.
    `classic` is the least p-value of the named tests."""
    if found.is_violation(alpha):
        return found.at_worst, "violated" if found.at_worst == "fail" else "suspected"
    if before is not None and before.is_violation(alpha):
        return "warn", "follows"
    if found.is_large and found.evidence < suggestive(alpha):
        return "warn", "suggestive"
    if (
        found.is_large
        and before is None
        and classic < min(_NAMED_TEST_ALONE * alpha, suggestive(alpha))
    ):
        return "warn", "unconfirmed"
    if found.is_large:
        return "pass", "unproven"
    return "pass", "minor" if found.evidence < suggestive(alpha) else "nothing_found"
