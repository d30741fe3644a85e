"""Changes to a formula that more than one check proposes."""

from collections.abc import Iterator, Mapping

import numpy as np

from reportgen.checks.check import CheckInput, FormulaChange
from reportgen.checks.other_families import in_place_of_least_squares
from reportgen.formulas.formula import Formula
from reportgen.formulas.parsing import parse_formula
from reportgen.formulas.tree import Node, call
from reportgen.results.checks import Finding
from reportgen.rows.dataset import Dataset

_BOX_COX_POWERS = (-1, -0.5, 0, 0.5, 1, 2)
_BOX_COX = {-1: "I(1/{})", -0.5: "I(1/sqrt({}))", 0.5: "sqrt({})", 2: "I({}^2)"}
_SKEWED = 4  # the greatest value over the median


def least_value(node: Node, data: Dataset) -> float:
    """A plain numeric column's minimum; otherwise NaN."""
    is_number = node.kind == "name" and data.vocabulary.kinds[node.text] == "number"
    return data.profile.extents[node.text].least if is_number else np.nan


def transformed(formula: Formula, function: str, nodes: list[Node]) -> Formula:
    terms = [tuple(call(function, f) if f in nodes else f for f in term) for term in formula.terms]
    return formula.changed(terms=tuple(terms))


def other_responses(given: CheckInput, findings: Mapping[str, Finding]) -> Iterator[FormulaChange]:
    yield from in_place_of_least_squares(given)
    formula = given.model.formula
    response, least = formula.response, least_value(formula.response, given.data)
    if formula.has_link or not least >= 0 or given.data.is_two_valued(response.text):
        return
    logged = call("log" if least > 0 else "log1p", response)
    yield FormulaChange("log_response", (logged.code,), formula.changed(response=logged))
    if least > 0 and (nodes := _loggable(given, findings["linearity"])):
        both = transformed(formula, "log", nodes).changed(response=logged)
        yield FormulaChange("log_both", tuple(node.code for node in nodes), both)
    exponent = _box_cox(given, response.text) if least > 0 else 0.5
    if exponent not in (0, 1):
        powered = parse_formula(_BOX_COX[exponent].format(response) + " ~ 1").response
        yield FormulaChange("box_cox", (powered.code,), formula.changed(response=powered))


def _loggable(given: CheckInput, linearity: Finding) -> list[Node]:
    """The positive predictors that bend, or that span many times their usual size."""
    data = given.data
    bent = {name for d in linearity.departures if linearity.status != "pass" for name in d.subjects}

    def is_skewed(name: str) -> bool:
        return data.profile.extents[name].greatest > _SKEWED * data.quantiles(name, 0.5)[0]

    return [
        node
        for node in (feature.node for feature in given.sample.predictors)
        if node in given.model.formula.factors and node and least_value(node, data) > 0
        if node.code in bent or is_skewed(node.text)
    ]


def _box_cox(given: CheckInput, name: str) -> float:
    """The round power with the greatest likelihood (Box and Cox 1964)."""
    sample, logs = given.sample, np.log(given.data.sample[name])
    logs -= logs[sample.rows].mean()
    scaled = [np.expm1(n * logs) / n if n else logs for n in _BOX_COX_POWERS]
    beyond, _ = sample.beyond_model(sample.weighted(np.column_stack(scaled)))
    return _BOX_COX_POWERS[int(np.nanargmin((beyond**2).sum(axis=0)))]
