"""What the selected model might lack: remedies, the mended model and undeclared interactions."""

from typing import NamedTuple

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.mending import mended
from reportgen.analysis.remedies import Remedies
from reportgen.analysis.synergy import Synergy
from reportgen.results.answers import Interaction
from reportgen.results.checks import Remedy


class Explored(NamedTuple):
    remedies: list[Remedy]
    interactions: list[Interaction]
    pairs: int  # how many undeclared ones were tested
    mended: Candidate | None


def explore(selected: Candidate, fitter: Fitter) -> Explored:
    proposed = Remedies(selected, fitter.binding)
    synergy = Synergy(selected, dict(fitter.binding.config.checks)["linearity"])
    tried = fitter.attempts([*proposed.formulas, *synergy.formulas.values()])
    found = mended(selected, fitter)
    remedies = proposed.gather(tried, found)
    return Explored(remedies, synergy.interactions(tried), synergy.pairs, found and found.candidate)
