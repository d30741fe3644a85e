"""Remedies and undeclared interactions, which share their passes over the rows."""

from reportgen.analysis.synergy import Synergy
from reportgen.checks.examination import Candidate
from reportgen.checks.fixes import Fixes
from reportgen.checks.remedies import Remedies, try_formulas
from reportgen.results.answers import Interaction
from reportgen.results.checks import Remedy


def explore(selected: Candidate) -> tuple[list[Remedy], list[Interaction], int]:
    """The remedies, the interactions, and how many undeclared pairs were tested."""
    sample = selected.setting.sample(selected.fit)
    synergy, proposer = Synergy(selected, sample), Fixes(selected, sample)
    failed = [check for check, finding in selected.findings.items() if finding.status == "fail"]
    fixes = {check: list(proposer.for_check(check)) for check in failed}
    formulas = [fix.formula for found in fixes.values() for fix in found]
    tried = try_formulas(
        selected.setting.binding, selected.setting.data, [*formulas, *synergy.formulas.values()]
    )
    return Remedies(selected).gather(fixes, tried), synergy.interactions(tried), synergy.pairs
