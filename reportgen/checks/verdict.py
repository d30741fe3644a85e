"""From the evidence for a departure and its size to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field

from reportgen.checks.sample import Sample
from reportgen.results.checks import Departure, Status

FEW_ROWS = 50


def suggestive(alpha: float) -> float:
    return max(min(10 * alpha, 0.1), alpha)


@dataclass(frozen=True)
class Probe:
    """What one check found in some residuals."""

    evidence: float  # a p-value that allows for the number of tests
    size: float
    limit: float
    is_large: bool
    departures: list[Departure] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)
    explain: Callable[[], list[Departure]] | None = None  # better departures, at some cost
    take_out: Callable[[], Sample] | None = None
    at_worst: Status = "fail"

    def is_violation(self, alpha: float) -> bool:
        return self.is_large and self.evidence < alpha


def grade(probe: Probe, before: Probe | None, alpha: float, classic: float) -> tuple[Status, str]:
    """`before` is the same probe without earlier checks' departures taken out, if any were.
    `classic` is the least p-value of the named tests."""
    if probe.is_violation(alpha):
        return probe.at_worst, "violated" if probe.at_worst == "fail" else "suspected"
    if before is not None and before.is_violation(alpha):
        return "warn", "follows"
    if probe.is_large and probe.evidence < suggestive(alpha):
        return "warn", "suggestive"
    if probe.is_large and before is None and classic < min(4 * alpha, suggestive(alpha)):
        return "warn", "unconfirmed"
    return "pass", "minor" if probe.evidence < suggestive(alpha) else "nothing_found"
