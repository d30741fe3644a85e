"""What a run did."""

from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import DataError, GateError, OutputError, ReportgenError, listing
from reportgen.results.analysis import Analysis
from reportgen.writers.index import Entry


@dataclass
class Publication:
    """`analysis` is None for a run with `by`, which has an entry in `groups` for each report."""

    analysis: Analysis | None = None
    groups: list[Entry] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    stale: list[Path] = field(default_factory=list)  # left by an earlier run, in other formats
    gates: list[str] = field(default_factory=list)
    problems: list[ReportgenError] = field(default_factory=list)

    def error(self) -> ReportgenError | None:
        """Everything that went wrong, as the gravest kind: an output, then data, then a gate."""
        problems = [
            *self.problems,
            *([GateError(f"fail_on: {listing(self.gates)}.")] if self.gates else []),
        ]
        if not problems:
            return None
        kind = next(
            (
                k
                for k in (OutputError, DataError, GateError)
                if any(isinstance(p, k) for p in problems)
            ),
            type(problems[0]),
        )
        return kind("\n".join(dict.fromkeys(map(str, problems))))
