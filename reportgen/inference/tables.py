"""A fit's coefficient table, and the records that describe its terms and response."""

import numpy as np

from reportgen.design.design import Design
from reportgen.design.response_scale import ResponseScale
from reportgen.formulas.formula import term_name
from reportgen.formulas.functions import learns, own_column, shape_of, value_kind
from reportgen.formulas.tree import Node
from reportgen.inference.fitted_model import FittedModel
from reportgen.results.models import (
    Coefficient,
    Dependency,
    Part,
    Response,
)


def _part(node: Node, index: int, design: Design) -> Part:
    factor = design.factors[node]
    level = factor.suffixes[index] if factor.levels else None
    return Part(
        code=node.code,
        columns=list(node.columns),
        level=level,
        degree=index + 1 if value_kind(node) == "columns" else None,
        learned=any(map(learns, node.walk())),
    )


def coefficients(model: FittedModel) -> list[Coefficient]:
    fit, design = model.solution, model.design
    found = np.full((len(fit.design.names), 6), np.nan)
    found[fit.kept] = np.column_stack(model.estimates(fit.to_estimates, fit.estimates))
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
            fit.design.names, fit.design.products, found.tolist(), strict=True
        )
    ]


def references(design: Design) -> dict[str, str]:
    alone = {product[0] for product in design.products if len(product) == 1}
    factors = {node: design.factors[node] for node in design.formula.factors}
    return {
        node.code: factor.suffixes[0]
        for node, factor in factors.items()
        if factor.levels and (node, 1) in alone and (node, 0) not in alone
    }


def bent_terms(design: Design) -> list[str]:
    return [
        term_name(term)
        for term in design.formula.terms
        if len(term) > 1 or not (own_column(term[0]) or shape_of(term[0].bare) == "linear")
    ]


def dependencies(model: FittedModel) -> list[Dependency]:
    fit, names = model.solution, model.design.names
    return [
        Dependency(
            term=names[place],
            combination={
                names[fit.kept[i]]: float(weights[i]) for i in np.flatnonzero(weights)[:50]
            },
        )
        for place, weights in fit.dependencies.items()
    ]


def _scale_name(scale: ResponseScale) -> str:
    if scale.log_unit:
        return "shifted_log" if scale.is_shifted else "log"
    if not scale.is_linear:
        return "other"
    return "linear" if scale.steps else "original"


def response_of(design: Design) -> Response:
    scale, response = design.scale, design.formula.response
    return Response(
        code=response.code,
        original=scale.core.code,
        columns=list(response.columns),
        scale=_scale_name(scale),
    )
