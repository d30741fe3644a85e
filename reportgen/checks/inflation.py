"""How far the terms' overlap inflates their variances."""

from collections.abc import Mapping

import numpy as np

from reportgen.arrays import Array, column_squares, inverse_of_triangle, triangle
from reportgen.design.design import Design
from reportgen.formulas.formula import Term, term_columns, term_name
from reportgen.inference.centring import centred_columns
from reportgen.inference.importance import builds_on
from reportgen.least_squares.rank import independent_columns
from reportgen.least_squares.solution import Solution

TermColumns = Mapping[Term, Array]
_MOST_KIN_WORK = 2e9


def term_blocks(fit: Solution) -> dict[Term, Array]:
    """Each term's centred columns, in the coordinates of the R factor."""
    columns, terms = centred_columns(fit)[1:], fit.terms
    if fit.design.formula.intercept:
        keep = np.arange(1, fit.rank)
    else:
        # Centring makes one of a full set of dummies redundant.
        keep = independent_columns(columns, fit.factor.norms[fit.places] * 100)
    keep = keep[terms[keep] >= 0]
    columns, terms = columns[:, keep] / np.sqrt(column_squares(columns[:, keep])), terms[keep]
    return {
        fit.design.formula.terms[place]: columns[:, terms == place] for place in np.unique(terms)
    }


def generalised_vifs(blocks: TermColumns) -> dict[Term, float]:
    """Fox and Monette (1992), as det(R_jj) det((R⁻¹)_jj) for the correlation matrix R."""
    inverse = inverse_of_triangle(triangle(np.hstack(list(blocks.values()))))
    found, end = {}, 0
    for term, columns in blocks.items():
        start, end = end, end + columns.shape[1]
        rows = inverse[start:end]
        if len(rows) == 1:
            found[term] = float(rows[0] @ rows[0] * (columns[:, 0] @ columns[:, 0]))
        else:
            found[term] = float(np.exp(_log_volume(columns) + _log_volume(rows.T)))
    return found


def _log_volume(columns: Array) -> float:
    return float(2 * np.log(np.abs(np.diag(triangle(columns)))).sum())


def inflations(blocks: TermColumns, vifs: Mapping[Term, float]) -> dict[Term, float]:
    """GVIF^(1/df) against the terms that share no column with it, after taking out what it is
    built on. Origins and reference levels can't change that."""
    terms, found = list(blocks), {}
    names = [term_columns(term) for term in terms]
    has_kin = sum(map(len, names)) > len(frozenset[str]().union(*names))
    width = sum(columns.shape[1] for columns in blocks.values())
    affordable = width**3 * len(terms) < _MOST_KIN_WORK
    for place, term in enumerate(terms):
        gvif = vifs[term]
        kin = (
            [i for i, other in enumerate(names) if i != place and other & names[place]]
            if has_kin
            else []
        )
        # In a very large model an interaction is judged only through its main effects.
        if kin and not affordable and len(names[place]) > 1:
            continue
        if kin:
            own = [blocks[terms[i]] for i in kin if builds_on(term, terms[i], i < place)]
            others = [blocks[other] for i, other in enumerate(terms) if i != place and i not in kin]
            gvif = float(np.exp(_beyond(blocks[term], own) - _beyond(blocks[term], own + others)))
        found[term] = gvif ** (1 / blocks[term].shape[1])
    return found


def _beyond(columns: Array, others: list[Array]) -> float:
    """The log of the squared volume that `columns` add to `others`."""
    r = triangle(np.hstack([*others, columns]))
    return float(2 * np.log(np.abs(np.diag(r)[-columns.shape[1] :])).sum())


def closest_pair(blocks: TermColumns, design: Design) -> tuple[float, list[str]]:
    """The largest correlation between numeric main effects of different columns."""
    firsts: dict[frozenset[str], Term] = {}
    for term, columns in blocks.items():
        if len(term) == 1 and columns.shape[1] == 1 and not design.factors[term[0]].levels:
            firsts.setdefault(term_columns(term), term)
    if len(firsts) < 2:
        return np.nan, []
    terms = list(firsts.values())
    stacked = np.hstack([blocks[term] for term in terms])
    correlations = np.triu(stacked.T @ stacked, 1)
    one, two = divmod(int(np.abs(correlations).argmax()), len(terms))
    one, two = (one, two) if one < two else (0, 1)
    return float(correlations[one, two]), [term_name(terms[one]), term_name(terms[two])]


def duplicated_terms(fit: Solution) -> list[Term]:
    """Terms that lose a coefficient to other predictors, and not to an empty cell or a constant."""
    design, found = fit.design, []
    for place, weights in fit.dependencies.items():
        term = design.formula.terms[design.terms[place]]
        sources = {index for index in fit.terms[weights != 0].tolist() if index >= 0}
        foreign = any(
            not term_columns(design.formula.terms[i]) <= term_columns(term) for i in sources
        )
        # What the absorbed categories determine has no source among the terms.
        is_absorbed = (
            fit.system.absorbed and not sources and fit.system.spreads[fit.columns[place]] > 0
        )
        if (foreign or is_absorbed) and len(term) == 1:
            found.append(term)
    return list(dict.fromkeys(found))
