"""`fail_on`: the findings that should wake someone."""

from collections.abc import Sequence
from typing import NamedTuple

from reportgen.document.locale import Locale
from reportgen.document.text import Text
from reportgen.results.analysis import Analysis, Group


class Gate(NamedTuple):
    name: str  # a check, or drift
    group: Group | None

    def __str__(self) -> str:
        what = "the results drifted" if self.name == "drift" else f"the {self.name} check failed"
        return what + (f" for {self.group.value or '(blank)'}" if self.group else "")

    def said(self, t: Locale) -> Text:
        """For the reader of an email."""
        is_drift = self.name == "drift"
        what = (
            t("email.drift") if is_drift else t("email.check", check=t(f"checks.{self.name}.name"))
        )
        if self.group is None:
            return what
        return t("email.in_group", what=what, group=self.group.value or t("index.blank"))


def tripped(analysis: Analysis, fail_on: Sequence[str]) -> list[Gate]:
    """A waived check doesn't trip its gate; the report still shows that it failed."""
    failed = {
        name
        for name, found in analysis.model.checks.items()
        if found.status == "fail" and not found.waiver
    }
    if analysis.changes and analysis.changes.drift:
        failed.add("drift")
    return [Gate(name, analysis.group) for name in dict.fromkeys(fail_on) if name in failed]
