"""What a run did."""

from dataclasses import dataclass, field
from pathlib import Path

from reportgen.document.index import Across, Entry
from reportgen.document.locale import Locale
from reportgen.document.text import plain
from reportgen.errors import DataError, GateError, OutputError, ReportgenError, listing
from reportgen.publish.gates import Gate
from reportgen.results.analysis import Analysis


@dataclass
class Publication:
    """`analysis` is None for a run with `by`, which has an entry in `groups` for each report."""

    analysis: Analysis | None = None
    groups: list[Entry] = field(default_factory=list)
    across: Across | None = None
    files: list[Path] = field(default_factory=list)
    stale: list[Path] = field(default_factory=list)  # left by an earlier run, in other formats
    gates: list[Gate] = field(default_factory=list)
    problems: list[ReportgenError] = field(default_factory=list)

    def _troubles(self) -> list[ReportgenError]:
        gates = list(map(str, self.gates))
        return [*self.problems, *([GateError(f"fail_on: {listing(gates)}.")] if gates else [])]

    def error(self) -> ReportgenError | None:
        """Everything that went wrong, as the gravest kind: an output, then data, then a gate."""
        if not (troubles := self._troubles()):
            return None
        kinds = (OutputError, DataError, GateError)
        found = (kind for kind in kinds if any(isinstance(one, kind) for one in troubles))
        return next(found, type(troubles[0]))("\n".join(dict.fromkeys(map(str, troubles))))

    def troubles_without_rows(self, t: Locale) -> str:
        gates = [gate.said(t) for gate in self.gates]
        said = [plain(t("email.gates", gates=t.listed(gates, 12)))] if gates else []
        return "\n".join([*dict.fromkeys(one.without_rows() for one in self.problems), *said])
