"""Remedies and undeclared interactions, which share their passes over the rows."""

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.remedies import Remedies
from reportgen.analysis.synergy import Synergy
from reportgen.results.answers import Interaction
from reportgen.results.checks import Remedy


def explore(selected: Candidate, fitter: Fitter) -> tuple[list[Remedy], list[Interaction], int]:
    """The remedies, the interactions, and how many undeclared pairs were tested."""
    remedies = Remedies(selected, fitter.binding)
    synergy = Synergy(selected, dict(fitter.binding.config.checks)["linearity"])
    tried = fitter.attempts([*remedies.formulas, *synergy.formulas.values()])
    return remedies.gather(tried), synergy.interactions(tried), synergy.pairs
