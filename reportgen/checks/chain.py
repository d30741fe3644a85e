"""The four residual checks in turn, each on residuals with the earlier departures taken out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from reportgen.checks import homoscedasticity, independence, linearity, normality
from reportgen.checks.sample import Sample
from reportgen.checks.verdict import FEW_ROWS, Probe, grade, suggestive
from reportgen.config.schema import Checks
from reportgen.models.least_squares import Fit
from reportgen.results.checks import Finding, Test

_FEWEST_DF = 4


class Check(NamedTuple):
    sums: Any  # its `of` summarises a block, and its `tests` gives the named tests over all rows
    probe: Callable[[Sample, Any], Probe | None]
    tests: tuple[str, ...]
    allowed_for_by: tuple[str, ...] = ()


RESIDUAL_CHECKS = {
    "linearity": Check(linearity.ResetSums, linearity.probe, ("reset",)),
    "homoscedasticity": Check(
        homoscedasticity.KoenkerSums,
        homoscedasticity.probe,
        ("breusch_pagan",),
        ("hc0", "hc1", "hc2", "hc3", "hac", "cluster"),
    ),
    "independence": Check(
        independence.SerialSums, independence.probe, ("durbin_watson", "breusch_godfrey"), ("hac",)
    ),
    "normality": Check(normality.PowerSums, normality.probe, ("shapiro_wilk", "jarque_bera")),
}


def _withheld(check: Check, reason: str) -> Finding:
    tests = dict.fromkeys(check.tests, Test(reason=reason))
    return Finding(status="not_assessed", reason=reason, tests=tests)


def _why_untestable(name: str, sample: Sample) -> str:
    if sample.df < _FEWEST_DF or name in ("independence", "normality"):
        return "too_few_rows"
    if not sample.predictors:
        return "no_predictors"
    if name == "linearity" and not any(feature.bends for feature in sample.predictors):
        return "categories_only"
    return "too_few_values"


def residual_findings(
    fit: Fit,
    sums: Mapping[str, Any],
    sample: Sample,
    limits: Checks,
    repeated_times: bool,
    explained: bool,
) -> dict[str, Finding]:
    if fit.is_exact:
        return {name: _withheld(check, "exact_fit") for name, check in RESIDUAL_CHECKS.items()}
    raw = cleaned = replace(sample, moments=sums["normality"].moments)
    findings: dict[str, Finding] = {}
    after: list[str] = []
    for name, check in RESIDUAL_CHECKS.items():
        if name == "independence" and repeated_times:
            findings[name] = _withheld(check, "repeated_times")
            continue
        tests, own = sums[name].tests(fit, raw), getattr(limits, name)
        # What is left after a departure that was the whole of the residual is only rounding.
        spent = cleaned.df < _FEWEST_DF or cleaned.squares < 1e-18 * raw.squares
        probe = None if spent else check.probe(cleaned, own)
        if probe is None:
            reason = "nothing_left" if after and spent else _why_untestable(name, raw)
            findings[name] = Finding(status="not_assessed", reason=reason, tests=tests)
            continue
        before = check.probe(raw, own) if after and not probe.is_violation(own.alpha) else None
        classic = min(
            (test.p_value for test in tests.values() if test.p_value is not None), default=1
        )
        status, reason = grade(probe, before, own.alpha, classic)
        shown = before if before and reason == "follows" else probe
        failed = [earlier for earlier in after if findings[earlier].status == "fail"]
        findings[name] = Finding(
            status=status,
            reason=reason,
            tests=tests,
            departures=shown.explain()
            if shown.explain and explained and status != "pass"
            else shown.departures,
            evidence=shown.evidence,
            size=shown.size,
            limit=shown.limit,
            measures=dict(shown.measures),
            after=(failed or after) if reason == "follows" else after,
            few_rows=fit.rows < FEW_ROWS,
        )
        if probe.take_out is not None:
            cleaned, after = probe.take_out(), [*after, name]
            if name == "homoscedasticity" and status == findings["linearity"].status == "fail":
                findings["linearity"] = _confirmed(
                    findings["linearity"], raw.weighted_like(cleaned), limits
                )
    return findings


def _confirmed(finding: Finding, evened: Sample, limits: Checks) -> Finding:
    """A curve that vanishes once the noisy rows count for less was only their noise."""
    if linearity.least_evidence(evened, limits.linearity) < suggestive(limits.linearity.alpha):
        return finding
    return finding.model_copy(
        update={"status": "warn", "reason": "follows", "after": ["homoscedasticity"]}
    )
