"""Tests of a whole model and of each of its terms."""

import numpy as np

from reportgen.arrays import WIDE, complement
from reportgen.formulas.formula import Term, term_name
from reportgen.inference.fitted_model import FittedModel, JointTest
from reportgen.least_squares.rank import independent_columns
from reportgen.results.models import TermTest


def overall_test(model: FittedModel) -> JointTest:
    """Against the mean where the model can express one, and otherwise against zero."""
    fit = model.solution
    if fit.constant is None or fit.design.formula.intercept:
        return model.test_directions(np.eye(fit.rank)[:, int(fit.design.formula.intercept) :])
    return model.test_directions(complement(fit.constant[:, None]))


def term_test(term: Term, test: JointTest) -> TermTest:
    return TermTest(
        term=term_name(term),
        df=test.df,
        sum_sq=test.sum_sq,
        statistic=test.statistic,
        p_value=test.p_value,
        own_df=test.own_df,
    )


def type_two_tests(model: FittedModel) -> list[TermTest]:
    """Each term after all others except the interactions that contain it."""
    fit = model.solution
    terms = fit.design.formula.terms
    interactions = [(place, set(term)) for place, term in enumerate(terms) if len(term) > 1]
    # For each dropped column of a term that keeps others: that term, and those that determine it.
    overlaps = [
        (fit.design.terms[column], set(fit.terms[weights != 0].tolist()))
        for column, weights in fit.dependencies.items()
        if fit.design.terms[column] in fit.terms
    ]
    tests = []
    for place in np.unique(fit.terms[fit.terms >= 0]).tolist():
        wider = [other for other, factors in interactions if set(terms[place]) < factors]
        if any(
            owner not in wider and not sources.isdisjoint({place, *wider} - {owner})
            for owner, sources in overlaps
        ):
            tests.append(term_test(terms[place], _overlapping(model, place, wider)))
            continue
        if not wider:
            tests.append(term_test(terms[place], model.test_of([terms[place]])))
            continue
        given = np.flatnonzero(np.isin(fit.terms, wider))
        if len(given) > WIDE and (model.covariance.effective or not model.estimator.is_robust):
            # The same test, from the few columns that are left.
            others = np.flatnonzero(~np.isin(fit.terms, [place, *wider]))
            added = np.linalg.qr(fit.r[:, [*others, *model.term_columns[place]]])[0][
                :, len(others) :
            ]
            tests.append(term_test(terms[place], model.test_directions(added)))
            continue
        rows = fit.to_estimates[np.concatenate([given, np.flatnonzero(fit.terms == place)])]
        tests.append(term_test(terms[place], model.test(rows, len(given))))
    return tests


def _overlapping(model: FittedModel, place: int, wider: list[int]) -> JointTest:
    """Where terms share columns, which of them kept a column depends on their order. So the test
    is of what this term adds to the span of the others, less any that were dropped whole."""
    fit, owners = model.solution, np.array(model.design.terms)
    others = np.flatnonzero(np.isin(owners, fit.terms) & ~np.isin(owners, [place, *wider]))
    order = np.concatenate([others, np.flatnonzero(owners == place)])
    columns = fit.coordinates[:, order]
    padded = np.pad(columns, [(0, max(len(order) - fit.rank, 0)), (0, 0)])
    kept = independent_columns(padded, fit.factor.norms[fit.columns[order]])
    basis = np.linalg.qr(columns[:, kept], mode="complete")[0]
    before = int((kept < len(others)).sum())
    directions = np.hstack([basis[:, len(kept) :], basis[:, before : len(kept)]])
    return model.test_directions(directions, fit.rank - len(kept))
