"""A fit's coefficient table, and the records that describe its terms and response."""

import numpy as np

from reportgen.design.design import ESTIMATED, Design
from reportgen.design.response_scale import ResponseScale
from reportgen.formulas.estimates import Estimate
from reportgen.formulas.formula import term_name
from reportgen.formulas.functions import BY_NAME, learns, own_column, shape_of, value_kind
from reportgen.formulas.tree import Node, column
from reportgen.inference.fitted_model import FittedModel
from reportgen.results.models import (
    AbsorbedTerm,
    Coefficient,
    Dependency,
    EstimatedSetting,
    Part,
    Ratio,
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


def ratio_of(model: FittedModel, value: float, low: float, high: float) -> Ratio | None:
    found = model.family.ratios(np.array([value, low, high]))
    return (
        None if found is None else Ratio(estimate=found[0], conf_low=found[1], conf_high=found[2])
    )


def coefficients(model: FittedModel) -> list[Coefficient]:
    fit, design = model.solution, model.design
    found = np.full((len(fit.design.names), 6), np.nan)
    found[fit.kept] = np.column_stack(model.coefficient_estimates)
    effective = np.full(design.width, np.nan)
    effective[fit.kept] = (
        model.covariance.effective.by_coefficient if model.covariance.effective else np.nan
    )
    return [
        Coefficient(
            term=design.names[place],
            parts=[_part(node, index, design) for node, index in design.products[place]],
            estimate=estimate,
            std_error=error,
            statistic=statistic,
            p_value=p_value,
            conf_low=low,
            conf_high=high,
            df=effective[place],
            ratio=ratio_of(model, estimate, low, high),
        )
        for place in design.listed
        for estimate, error, statistic, p_value, low, high in [found[place].tolist()]
    ]


def _profile_reach(estimate: Estimate, model: FittedModel, side: int) -> float:
    """How far to one side lie values that fit nearly as well."""
    allowed = model.covariance.dispersion * model.critical**2
    points = sorted((side * (value - estimate.value), added) for value, added in estimate.profile)
    inside = [place for place, (_, added) in enumerate(points) if added <= allowed]
    if not inside or inside[-1] == len(points) - 1:
        return points[-1][0] if inside else 0.0
    (near, low), (far, high) = points[inside[-1] : inside[-1] + 2]
    return float(np.interp(allowed**0.5, np.sqrt([max(low, 0), high]), [near, far]))


def estimated_settings(model: FittedModel) -> list[EstimatedSetting]:
    if not model.formula.estimated:
        return []
    fit, design = model.solution, model.design
    margins = np.full(design.width, np.inf)
    margins[fit.kept] = model.critical * np.sqrt(model.variances(fit.to_estimates))
    return [
        EstimatedSetting(
            term=own.call.code,
            function=own.call.text,
            operand=own.call.args[0].code,
            columns=list(own.call.columns),
            is_share=BY_NAME[own.call.text].corner(own.call) is None,
            estimate=own.value,
            std_error=margin / model.critical,
            conf_low=np.maximum(
                own.value - max(margin, _profile_reach(own, model, -1)), own.trial.least
            ),
            conf_high=np.minimum(
                own.value + max(margin, _profile_reach(own, model, 1)), own.trial.greatest
            ),
            neighbours=(own.neighbours[0].value, own.neighbours[1].value),
        )
        for own, margin in zip(
            model.formula.estimated, margins[np.equal(design.terms, ESTIMATED)], strict=True
        )
    ]


def absorbed_terms(design: Design) -> list[AbsorbedTerm]:
    return [
        AbsorbedTerm(term=term_name(g.term), levels=len(g), singletons=int((g.counts == 1).sum()))
        for g in design.groupings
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
                names[fit.kept[i]]: float(weights[i])
                for i in np.flatnonzero(weights)[:50]
                if fit.kept[i] in model.design.listed
            },
        )
        for place, weights in fit.dependencies.items()
        if place in model.design.listed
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
        original=((own_column(response) and column(response.columns[0])) or response.bare).code
        if scale.classes
        else scale.core.code,
        columns=list(response.columns),
        scale=_scale_name(scale),
        is_chance=design.is_chance,
        exposure=design.exposure,
        reference=scale.classes and scale.classes[0],
        event=scale.classes and scale.classes[1],
    )
