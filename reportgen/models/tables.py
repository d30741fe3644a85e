"""A fit's coefficient table, summary and analyses of variance."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.design.matrix import Design
from reportgen.formulas.formula import term_name
from reportgen.formulas.tree import Node
from reportgen.models.distributions import f_upper
from reportgen.models.inference import Inference, JointTest, complement
from reportgen.models.least_squares import Fit
from reportgen.models.rank import independent_columns
from reportgen.models.residuals import Residuals, Sums
from reportgen.results.models import (
    ByHand,
    Coefficient,
    Dependency,
    FitSummary,
    Part,
    Response,
    TermTest,
)


@dataclass(frozen=True)
class OriginalScale(Sums):
    """What it takes to judge a fit on its response's original scale."""

    log_jacobian: float
    left_out_squares: float
    left_out_weight: float
    rows_without: int
    smearing: float  # the sum of back-transformed residuals (Duan 1983)

    @classmethod
    def of(cls, residuals: Residuals) -> "OriginalScale":
        rows, outcome, tested = residuals.rows, residuals.fit.model.outcome, residuals.tested
        misses = (residuals.raw / residuals.room)[tested]
        jacobian = smearing = 0.0
        if outcome.steps:
            original = outcome.original(rows.block, rows.learned)
            response = rows.responses[residuals.fit.model.response]
            misses = original[tested] - outcome.backward(response[tested] - misses)
            jacobian = outcome.log_jacobian(original[residuals.own])
            smearing = float(np.exp((outcome.log_unit or 0) * residuals.raw[residuals.own]).sum())
        weights = rows.root_weight[tested] ** 2
        without = len(rows.block) - rows.block.lead - len(weights)
        return cls(jacobian, float(weights @ misses**2), float(weights.sum()), without, smearing)


def _part(node: Node, index: int, design: Design) -> Part:
    factor = design.factors[node]
    level = factor.suffixes[index] if factor.levels else None
    degree = index + 1 if node.is_call("poly") else None
    return Part(code=node.code, columns=list(node.columns), level=level, degree=degree)


def coefficients(inference: Inference, design: Design) -> list[Coefficient]:
    fit = inference.fit
    found = np.full((len(fit.model.names), 6), np.nan)
    found[fit.kept] = np.column_stack(inference.estimates(fit.to_estimates, fit.estimates))
    return [
        Coefficient(
            term=name,
            parts=[_part(node, index, design) for node, index in product],
            estimate=estimate,
            std_error=error,
            statistic=statistic,
            p_value=p_value,
            conf_low=low,
            conf_high=high,
        )
        for name, product, (estimate, error, statistic, p_value, low, high) in zip(
            fit.model.names, fit.model.products, found.tolist(), strict=True
        )
    ]


def references(fit: Fit, design: Design) -> dict[str, str]:
    alone = {product[0] for product in fit.model.products if len(product) == 1}
    factors = {node: design.factors[node] for node in fit.model.formula.factors}
    return {
        node.code: factor.suffixes[0]
        for node, factor in factors.items()
        if factor.levels and (node, 1) in alone and (node, 0) not in alone
    }


def overall_test(inference: Inference) -> JointTest:
    """Against the mean where the model can express one, and otherwise against zero."""
    fit = inference.fit
    if fit.constant is None or fit.model.formula.intercept:
        return inference.test_directions(np.eye(fit.rank)[:, int(fit.model.formula.intercept) :])
    return inference.test_directions(complement(fit.constant[:, None]))


def log_likelihood(fit: Fit) -> float:
    """R's logLik, on the scale that was fitted."""
    if fit.is_exact:
        return math.nan
    variance = fit.residual_squares / fit.rows
    return 0.5 * (fit.whole.log_weight - fit.rows * (math.log(2 * math.pi * variance) + 1))


def r_squared(fit: Fit) -> float:
    if fit.rank == 1 and fit.constant is not None:
        return 0.0
    return float(1 - fit.residual_squares / fit.whole.spreads[fit.model.response] ** 2)


def criteria(fit: Fit, log_jacobian: float) -> tuple[float, float]:
    """AIC and BIC. As in R, the residual variance counts as a parameter."""
    deviance = -2 * (log_likelihood(fit) + log_jacobian)
    return deviance + 2 * (fit.rank + 1), deviance + math.log(fit.rows) * (fit.rank + 1)


def fit_summary(inference: Inference, original: OriginalScale) -> FitSummary:
    fit, overall = inference.fit, overall_test(inference)
    whole, response = fit.whole, fit.model.response
    uncentred = 1 - fit.residual_squares / whole.norms[response] ** 2
    aic, bic = criteria(fit, original.log_jacobian)
    left_out = math.sqrt(original.left_out_squares / original.left_out_weight)
    return FitSummary(
        n=fit.rows,
        rank=fit.rank,
        df_model=overall.df,
        df_residual=fit.df,
        df_inference=inference.covariance.df,
        r_squared=r_squared(fit),
        r_squared_uncentred=None if fit.model.formula.intercept else uncentred,
        adj_r_squared=1 - (1 - r_squared(fit)) * (fit.rows - 1) / fit.df,
        sigma=fit.sigma,
        f_statistic=overall.statistic,
        f_p_value=overall.p_value,
        aic=aic,
        bic=bic,
        loo_rmse=0.0 if fit.is_exact else left_out,
        sum_sq_model=overall.sum_sq,
        sum_sq_residual=fit.residual_squares,
        sum_sq_total=overall.sum_sq + fit.residual_squares,
        centred=fit.constant is not None,
        exact=fit.is_exact,
        rows_without_loo=original.rows_without,
    )


def _term_test(name: str, test: JointTest) -> TermTest:
    return TermTest(
        term=name, df=test.df, sum_sq=test.sum_sq, statistic=test.statistic, p_value=test.p_value
    )


def sequential_tests(fit: Fit) -> list[TermTest]:
    """Each term after those before it, with the classical F whatever the errors."""
    tests = []
    for place in np.unique(fit.terms[fit.terms >= 0]).tolist():
        effects = fit.effects[fit.terms == place]
        df, sum_sq = len(effects), float(effects @ effects)
        statistic = math.nan if fit.is_exact else sum_sq / df / fit.sigma**2
        test = JointTest(df, sum_sq, statistic, f_upper(statistic, df, fit.df))
        tests.append(_term_test(term_name(fit.model.formula.terms[place]), test))
    return tests


def type_two_tests(inference: Inference) -> list[TermTest]:
    """Each term after all others except the interactions that contain it."""
    fit = inference.fit
    terms = fit.model.formula.terms
    interactions = [(place, set(term)) for place, term in enumerate(terms) if len(term) > 1]
    # For each dropped column of a term that keeps others: that term, and those that determine it.
    overlaps = [
        (fit.model.terms[column], set(fit.terms[weights != 0].tolist()))
        for column, weights in fit.dependencies.items()
        if fit.model.terms[column] in fit.terms
    ]
    tests = []
    for place in np.unique(fit.terms[fit.terms >= 0]).tolist():
        wider = [other for other, factors in interactions if set(terms[place]) < factors]
        if any(
            owner not in wider and not sources.isdisjoint({place, *wider} - {owner})
            for owner, sources in overlaps
        ):
            tests.append(_term_test(term_name(terms[place]), _overlapping(inference, place, wider)))
            continue
        given = np.flatnonzero(np.isin(fit.terms, wider)) if wider else np.zeros(0, int)
        rows = fit.to_estimates[np.concatenate([given, np.flatnonzero(fit.terms == place)])]
        tests.append(_term_test(term_name(terms[place]), inference.test(rows, len(given))))
    return tests


def _overlapping(inference: Inference, place: int, wider: list[int]) -> JointTest:
    """Where terms share columns, which of them kept a column depends on their order. So the test
    is of what this term adds to the span of the others, less any that were dropped whole."""
    fit, owners = inference.fit, np.array(inference.fit.model.terms)
    others = np.flatnonzero(np.isin(owners, fit.terms) & ~np.isin(owners, [place, *wider]))
    order = np.concatenate([others, np.flatnonzero(owners == place)])
    columns = fit.coordinates[:, order]
    padded = np.pad(columns, [(0, max(len(order) - fit.rank, 0)), (0, 0)])
    kept = independent_columns(padded, fit.whole.norms[fit.model.places[order]])
    basis = np.linalg.qr(columns[:, kept], mode="complete")[0]
    before = int((kept < len(others)).sum())
    directions = np.hstack([basis[:, len(kept) :], basis[:, before : len(kept)]])
    return inference.test_directions(directions, fit.rank - len(kept))


def dependencies(fit: Fit) -> list[Dependency]:
    names = fit.model.names
    return [
        Dependency(
            term=names[place],
            combination={
                names[fit.kept[i]]: float(weights[i]) for i in np.flatnonzero(weights)[:50]
            },
        )
        for place, weights in fit.dependencies.items()
    ]


def response_of(fit: Fit) -> Response:
    outcome, response = fit.model.outcome, fit.model.formula.response
    if outcome.log_unit:
        scale = "shifted_log" if outcome.is_shifted else "log"
    else:
        scale = "other" if not outcome.is_linear else "linear" if outcome.steps else "original"
    return Response(
        code=response.code, original=outcome.core.code, columns=list(response.columns), scale=scale
    )


def by_hand(fit: Fit) -> ByHand | None:
    """For a straight line, the five numbers from which its slope and intercept follow."""
    model, whole = fit.model, fit.whole
    if not (model.formula.intercept and fit.rank == len(model.places) == 2):
        return None
    if model.names[1] != model.products[1][0][0].code:
        return None
    x, y = model.places[1], model.response
    root = math.sqrt(whole.weight * (whole.rows - 1) / whole.rows)
    return ByHand(
        r=whole.r[1:, x] @ whole.r[1:, y] / (whole.spreads[x] * whole.spreads[y]),
        mean_x=whole.centre[x],
        mean_y=whole.centre[y],
        sd_x=whole.spreads[x] / root,
        sd_y=whole.spreads[y] / root,
    )
