"""The mended model: the selected one, with the curves and interactions that it lacks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.checks.assumptions import BY_NAME as CHECKS
from reportgen.checks.check import FormulaChange
from reportgen.formulas.formula import Formula, term_name
from reportgen.search.offer import Offer
from reportgen.search.scales import other_responses
from reportgen.search.searching import Search, is_searchable


class Mended(NamedTuple):
    check: str  # the one that it answers
    change: FormulaChange
    candidate: Candidate


def mended(selected: Candidate, fitter: Fitter) -> Mended | None:
    """The response changes its scale only if nothing else will do, since an effect on another
    scale answers another question."""
    declared = selected.model.formula
    check = next((name for name in selected.failed if CHECKS[name].concern == "form"), None)
    if check is None or declared.searched is not None or not is_searchable(declared):
        return None
    fitter = replace(fitter, data=selected.data)
    design, data = fitter.design(selected.model.name, declared.changed(intercept=True))
    offer, best = Offer(design, data, mends=True), None
    for responses in filter(None, ([declared.response], other_responses(design, data))):
        search = Search(offer, responses)
        formula = search.formula(search.run(np.arange(len(offer.rows))))
        if str(formula) == str(declared):
            continue
        formula = fitter.settled(formula.unsettled)
        for trial in fitter.attempts([formula]).values():
            found = Mended(check, _change(declared, formula), trial)
            if check not in trial.failed:
                return found
            best = best or (found if formula.response == declared.response else None)
    return best


def _change(declared: Formula, formula: Formula) -> FormulaChange:
    """Its subjects are what is new in it."""
    declared, whole, formula = declared.unsettled, formula, formula.unsettled
    had = set(map(frozenset, declared.terms))
    new = [formula.response.code] * (formula.response != declared.response)
    new += [term_name(term) for term in formula.terms if frozenset(term) not in had]
    return FormulaChange("mended" if new else "intercept", tuple(new), whole)
