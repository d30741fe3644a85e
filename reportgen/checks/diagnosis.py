"""Running the checks on a fitted model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from reportgen.checks.check import Check, CheckInput, Judged, ResidualCheck
from reportgen.checks.residual_sample import ResidualSample
from reportgen.checks.sampled_fit import normalised_after
from reportgen.checks.verdict import Detection, grade
from reportgen.inference.fitting import Rider
from reportgen.least_squares.residuals import Residuals
from reportgen.results.checks import Finding, Test

_FEWEST_DF = 4
_ONLY_ROUNDING = 1e-18  # of the residual sum of squares


def _sums(check: Check[Any], residuals: Residuals) -> Any:
    needs_normal = isinstance(check, ResidualCheck) and check.needs_normal
    return check.sums(residuals.normalised if needs_normal else residuals)


def rider_of(checks: Sequence[Check[Any]], width: int) -> Rider:
    """The checks' sums, to be taken in the pass that fitting makes anyway."""
    return Rider(
        [partial(_sums, check) for check in checks], max(check.lead(width) for check in checks)
    )


def diagnose(
    given: CheckInput, checks: Sequence[Check[Any]], limits: Mapping[str, Any], explain: bool
) -> dict[str, Finding]:
    """Naming a departure well has a cost, which only a model that is shown needs to `explain`."""
    limits = {check.name: check.limits_for(given, limits[check.name]) for check in checks}
    chain = _Chain(given, limits, explain, given.sample)
    for link in sorted((c for c in checks if isinstance(c, ResidualCheck)), key=lambda c: c.turn):
        chain.run(link)
    estimator, findings = given.model.estimator, {}
    for check in checks:
        own = limits[check.name]
        found = chain.findings.get(check.name) or check.judge(given, own)
        allowed = found.status in ("warn", "fail") and estimator.allows_for(
            check.name, found, given.data
        )
        notes = {"waiver": own.waive, "allowed_for": estimator.name if allowed else None}
        findings[check.name] = found.model_copy(update=notes) if any(notes.values()) else found
    return findings


@dataclass
class _Chain:
    """The residual checks in turn, so that one fault is not blamed on three assumptions."""

    given: CheckInput
    limits: Mapping[str, Any]
    explain: bool
    cleaned: ResidualSample
    taken_out: list[ResidualCheck[Any]] = field(default_factory=list)
    findings: dict[str, Finding] = field(default_factory=dict)

    def run(self, check: ResidualCheck[Any]) -> None:
        if check.needs_normal and self.given.sample.scores is not None:
            self.cleaned = normalised_after(self.given, self.cleaned)
            self.given = replace(self.given, sample=self.given.sample.normalised)
        given, raw = self.given, self.given.sample
        reason = "separated" if given.model.leaves_nothing else check.why_withheld(given.data)
        if reason := "exact_fit" if given.model.is_exact else reason:
            self._skip(check, reason, dict.fromkeys(check.test_names, Test(reason=reason)))
            return
        tests = check.named_tests(given)
        # What is left after a departure that was the whole of the residual is only rounding.
        if self.cleaned.df < _FEWEST_DF or self.cleaned.squares < _ONLY_ROUNDING * raw.squares:
            self._skip(check, "nothing_left" if self.taken_out else "too_few_rows", tests)
        elif (found := check.detect(self.cleaned, self.limits[check.name])) is None:
            self._skip(check, check.why_untestable(raw), tests)
        else:
            self.findings[check.name] = self._finding(check, found, tests)
            self._take_out(check, found)

    def _skip(self, check: Check[Any], reason: str, tests: dict[str, Test]) -> None:
        self.findings[check.name] = Finding(status="not_assessed", reason=reason, tests=tests)

    def _failed(self) -> list[ResidualCheck[Any]]:
        return [check for check in self.taken_out if self.findings[check.name].status == "fail"]

    def _finding(
        self, check: ResidualCheck[Any], found: Detection, tests: dict[str, Test]
    ) -> Finding:
        own, before = self.limits[check.name], None
        if self.taken_out and not found.is_violation(own.alpha):
            before = check.detect(self.given.sample, own)
        classic = min((t.p_value for t in tests.values() if t.p_value is not None), default=1)
        status, reason = grade(found, before, own.alpha, classic)
        shown, after = found, self.taken_out
        if before and reason == "follows":
            shown, after = before, self._failed() or after
        corrected = [earlier.name for earlier in self.taken_out] if shown is found else []
        seen = self.cleaned.standardised if corrected and self.explain else None
        self.given.judged[check.name] = Judged(corrected, seen, shown.workings)
        if shown.explain and self.explain and status != "pass":
            shown = replace(shown, departures=shown.explain())
        names = [earlier.name for earlier in after]
        return shown.as_finding(status, reason, tests, names, self.given.model.rows)

    def _take_out(self, check: ResidualCheck[Any], found: Detection) -> None:
        if found.take_out is None:
            return
        self.cleaned = found.take_out()
        if found.reweights and self.findings[check.name].status == "fail":
            for earlier in self._failed() if not self.given.model.formula.has_link else ():
                evened = self.given.sample.weighted_like(self.cleaned)
                if not earlier.survives_weighting(evened, self.limits[earlier.name]):
                    follows = {"status": "warn", "reason": "follows", "after": [check.name]}
                    self.findings[earlier.name] = self.findings[earlier.name].model_copy(
                        update=follows
                    )
        self.taken_out = [*self.taken_out, check]
