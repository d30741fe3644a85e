"""The usual changes to a formula for each failed check."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reportgen.checks.collinearity import (
    duplicated_terms,
    generalised_vifs,
    inflations,
    term_blocks,
)
from reportgen.checks.examination import Candidate
from reportgen.checks.sample import Sample
from reportgen.design.transforms import degree_of
from reportgen.formulas.formula import Formula, Term, parse_formula, term_name
from reportgen.formulas.tree import Node, call, column, power
from reportgen.results.checks import Departure

_BOX_COX_POWERS = (-1, -0.5, 0, 0.5, 1, 2)
_BOX_COX = {-1: "I(1/{})", -0.5: "I(1/sqrt({}))", 0.5: "sqrt({})", 2: "I({}^2)"}
_SKEWED = 4
_MOST_DEPARTURES = 2  # that get a trial of their own


class Fix(NamedTuple):
    kind: str
    subjects: tuple[str, ...]
    formula: Formula


def with_terms(formula: Formula, *terms: Term) -> Formula:
    return formula.changed(terms=(*formula.terms, *terms))


def _next_powers(formula: Formula, node: Node, count: int) -> list[Term]:
    """The lowest powers of `node` that the formula lacks, from the square up."""
    polys = [f for f in formula.factors if f.is_call("poly") and f.args[0] == node]
    start = 1 + max(map(degree_of, polys), default=1)
    absent = [
        (power(node, n),) for n in range(start, start + 9) if (power(node, n),) not in formula.terms
    ]
    linear: list[Term] = [] if polys or (node,) in formula.terms else [(node,)]
    return [*linear, *absent][:count]


class Fixes:
    def __init__(self, candidate: Candidate, sample: Sample) -> None:
        self._candidate, self._sample = candidate, sample
        self._formula, self._data = candidate.fit.model.formula, candidate.setting.data
        self._nodes = {feature.name: feature.node for feature in sample.predictors if feature.node}

    def _least(self, node: Node) -> float:
        """A plain numeric column's minimum; otherwise NaN."""
        is_number = node.kind == "name" and self._data.vocabulary.kinds[node.text] == "number"
        return self._data.profile.extents[node.text].least if is_number else np.nan

    def for_check(self, check: str) -> Iterator[Fix]:
        if check == "collinearity":
            yield from self._fewer_terms()
        if check == "linearity":
            yield from self._shapes()
        if check in ("linearity", "homoscedasticity", "normality"):
            yield from self._responses()
        if check == "independence":
            yield from self._trend()

    def _terms_for(self, departure: Departure, powers: int = 1) -> list[Term]:
        nodes = tuple(self._nodes[name] for name in departure.subjects)
        if departure.kind == "interaction":
            return [nodes]
        return _next_powers(self._formula, nodes[0], powers) if departure.kind == "curve" else []

    def _shapes(self) -> Iterator[Fix]:
        formula, departures = self._formula, self._candidate.findings["linearity"].departures
        for departure in departures[:_MOST_DEPARTURES]:
            subjects, terms = tuple(departure.subjects), self._terms_for(departure)
            if departure.kind == "intercept":
                yield Fix("intercept", (), formula.changed(intercept=True))
            elif departure.kind == "interaction":
                yield Fix("interaction", subjects, with_terms(formula, *terms))
            elif departure.kind == "curve":
                node = self._nodes[subjects[0]]
                kind = "square" if terms == [(power(node, 2),)] else "power"
                yield Fix(kind, subjects, with_terms(formula, *terms))
                yield Fix("cubic", subjects, with_terms(formula, *self._terms_for(departure, 2)))
                if self._least(node) > 0 and kind == "square":
                    yield Fix("log_predictor", subjects, self._transformed("log", [node]))
                if self._least(node) >= 0 and kind == "square":
                    yield Fix("root_predictor", subjects, self._transformed("sqrt", [node]))
        together = [term for departure in departures for term in self._terms_for(departure)]
        if len(together) > 1:
            yield Fix("several", tuple(map(term_name, together)), with_terms(formula, *together))

    def _transformed(self, function: str, nodes: list[Node]) -> Formula:
        terms = [
            tuple(call(function, f) if f in nodes else f for f in term)
            for term in self._formula.terms
        ]
        return self._formula.changed(terms=tuple(terms))

    def _responses(self) -> Iterator[Fix]:
        response = self._formula.response
        least = self._least(response)
        if not least >= 0 or self._data.is_two_valued(response.text):
            return
        logged = call("log" if least > 0 else "log1p", response)
        yield Fix("log_response", (logged.code,), self._formula.changed(response=logged))
        if least > 0 and (nodes := self._loggable()):
            both = self._transformed("log", nodes).changed(response=logged)
            yield Fix("log_both", tuple(node.code for node in nodes), both)
        exponent = self._box_cox(response.text) if least > 0 else 0.5
        if exponent not in (0, 1):
            powered = parse_formula(_BOX_COX[exponent].format(response) + " ~ 1").response
            yield Fix("box_cox", (powered.code,), self._formula.changed(response=powered))

    def _loggable(self) -> list[Node]:
        """The positive predictors that bend, or that span many times their usual size."""
        found = self._candidate.findings["linearity"]
        bent = {name for d in found.departures if found.status != "pass" for name in d.subjects}
        nodes = [
            node
            for node in self._nodes.values()
            if node in self._formula.factors and self._least(node) > 0
        ]
        return [
            node
            for node in nodes
            if node.code in bent
            or self._data.profile.extents[node.text].greatest
            > _SKEWED * self._data.quantiles(node.text, 0.5)[0]
        ]

    def _box_cox(self, name: str) -> float:
        """The round power with the greatest likelihood (Box and Cox 1964)."""
        logs = np.log(self._data.sample[name])
        logs -= logs[self._sample.rows].mean()
        scaled = [np.expm1(n * logs) / n if n else logs for n in _BOX_COX_POWERS]
        beyond, _ = self._sample.beyond_model(self._sample.weighted(np.column_stack(scaled)))
        return _BOX_COX_POWERS[int(np.nanargmin((beyond**2).sum(axis=0)))]

    def _trend(self) -> Iterator[Fix]:
        time = self._candidate.setting.binding.roles["order_by"]
        persistent = self._candidate.findings["independence"].departures[0].kind == "persistent"
        if persistent and time in self._data.profile.extents and time not in self._formula.columns:
            yield Fix("trend", (column(time).code,), with_terms(self._formula, (column(time),)))

    def _fewer_terms(self) -> Iterator[Fix]:
        """Drop the most inflated term, the weaker of equals, until the rest are within the
        limit."""
        candidate = self._candidate
        limits = candidate.setting.binding.config.checks.collinearity
        p_values = {test.term: test.p_value or 0 for test in candidate.result.terms}
        blocks, dropped = (
            term_blocks(candidate.fit, candidate.design),
            duplicated_terms(candidate.fit),
        )
        if candidate.findings["collinearity"].reason == "correlated":
            pair = candidate.findings["collinearity"].departures[0].subjects
            dropped += [
                term for term in blocks if term_name(term) == max(pair, key=p_values.__getitem__)
            ]

        def remaining() -> list[Term]:
            return [
                t for t in self._formula.terms if not any(set(gone) <= set(t) for gone in dropped)
            ]

        while len(blocks := {term: blocks[term] for term in remaining() if term in blocks}) > 1:
            judged = inflations(blocks, generalised_vifs(blocks))
            if (worst := max(judged.values())) <= limits.max_vif:
                break
            alike = [term for term in judged if judged[term] > max(worst / 2, limits.max_vif)]
            dropped.append(max(alike, key=lambda term: p_values[term_name(term)]))
        if dropped and remaining():
            fewer = self._formula.changed(terms=tuple(remaining()))
            yield Fix("drop", tuple(map(term_name, dropped)), fewer)
