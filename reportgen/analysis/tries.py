"""How many chances a predictor had to look clear by luck, and the bar that follows."""

import math
from collections.abc import Mapping

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.formulas.formula import Formula, term_columns
from reportgen.inference.distributions import normal_quantile, normal_upper
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.term_tests import overall_test

_SETTINGS_TRIED = 3  # what the search for a threshold or rate is worth, in tries
_MOST_OPTIMISM = 1.5  # more comes from a few far-off rows, and not from luck
_MOST_STRICTER = 20  # with few degrees of freedom, a lower bar would be out of all reach


def tries_among(candidates: Mapping[str, Candidate], fitter: Fitter) -> dict[str, int]:
    """For each predictor, how many chances it had to look clear by luck. Where a criterion picks
    among candidates, that is one for each predictor, or form of it, that they hold."""
    formulas = [candidate.model.formula for candidate in candidates.values()]
    names = {name for formula in formulas for name in formula.predictors}
    if len(formulas) == 1 or not isinstance(fitter.binding.config.select, str):
        return dict.fromkeys(names, 1)
    rivals = len(names) if any(set(f.predictors) != names for f in formulas) else 1
    # A model that is set beside a search may well have been picked from the same columns.
    rivals = max(rivals, *(f.searched.rivals if f.searched else 1 for f in formulas))
    forms: dict[str, set[frozenset[object]]] = {name: set() for name in names}
    for candidate in candidates.values():
        for name, terms in candidate.model.design.terms_with.items():
            forms.get(name, set()).add(frozenset(t for t in terms if len(term_columns(t)) == 1))
    focus = fitter.binding.focus
    return {name: max(len(forms[name]), 1 if name in focus else rivals) for name in names}


def tries_within(formula: Formula, name: str, among_candidates: int) -> int:
    """With those of the formula's own searches: for terms, and for thresholds and rates."""
    searched = dict(formula.searched.tries).get(name, 1) if formula.searched else 1
    settings = math.prod(_SETTINGS_TRIED for e in formula.estimated if name in e.call.columns)
    return max(among_candidates, searched) * settings


def is_noise_as_a_whole(model: FittedModel) -> bool:
    """Then one clear predictor among many is what chance would give."""
    return len(model.formula.predictors) > 2 and overall_test(model).p_value >= 1 - model.confidence


def bar_for(formula: Formula, name: str, level: float) -> float:
    """The p-value that a claim must be below. Terms that a search has kept by luck make the
    residuals too small, and with them every standard error."""
    if not (formula.searched and name in dict(formula.searched.tries)):
        return level
    wider = np.clip(min(formula.optimism.error, formula.optimism.large), 1, _MOST_OPTIMISM)
    strict = 2 * normal_upper(-float(wider * normal_quantile(level / 2)))
    return max(strict, level / _MOST_STRICTER)
