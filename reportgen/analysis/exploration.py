"""Remedies and undeclared interactions, which share their passes over the rows."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.remedies import Remedies
from reportgen.analysis.synergy import Synergy
from reportgen.checks.assumptions import BY_NAME as CHECKS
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
    remedies = proposed.gather(tried)
    return Explored(
        remedies, synergy.interactions(tried), synergy.pairs, _mended(selected, remedies, tried)
    )


def _mended(
    selected: Candidate, remedies: list[Remedy], tried: Mapping[str, Candidate]
) -> Candidate | None:
    """The best fitting of the remedies for a wrong form that keep the response as it is."""
    own = selected.model
    options = [
        tried[remedy.formula]
        for remedy in remedies
        if remedy.check in CHECKS
        and CHECKS[remedy.check].concern == "form"
        and remedy.formula in tried
        if tried[remedy.formula].model.formula.response == own.formula.response
    ]
    best = min([selected, *options], key=lambda c: c.model.summary.bic or math.inf)
    return None if best is selected else best
