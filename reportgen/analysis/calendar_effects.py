"""The calendar's effects in a model that lags its response.

The model's own coefficients hold yesterday's outcome fixed, so that a Tuesday can come out below a
Monday which it beats every week. A fit without that lag shows the pattern as it is in the data.
"""

from dataclasses import replace

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.fitter import Fitter
from reportgen.analysis.sturdier_fits import SturdierFits
from reportgen.errors import DataError

_REGULAR = 0.9  # of the rows


def goes_round(name: str, own: Candidate) -> bool:
    """Whether it is part of a date, or a category whose levels take turns, and so never lasts."""
    if name not in own.model.formula.predictors:
        return False
    moves, values = own.effects.moves(name), own.data.sample[name]
    if moves.own_variables:
        return bool(own.data.order and name == own.data.order.column)
    cycle = len(moves.levels)
    if not 1 < cycle < len(values):
        return False
    repeats, changes = values[cycle:] == values[:-cycle], values[1:] != values[:-1]
    return bool(min(repeats.mean(), changes.mean()) > _REGULAR)


def without_own_past(own: Candidate, fitter: Fitter) -> SturdierFits | None:
    formula = own.model.formula
    terms = tuple(term for term in formula.terms if not set(term) & set(formula.own_past))
    try:
        fitted = replace(fitter, data=own.data).fit(own.model.name, formula.changed(terms=terms))
    except DataError:
        return None
    return SturdierFits(*fitted)
