"""Letting a fit's uncertainty allow for its estimated thresholds and rates.

Each gets a further column: how the fitted values change with it. That is the design of nonlinear
least squares at its solution, so every kind of standard error then allows for the estimate.
"""

from dataclasses import dataclass, replace

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.columns import ColumnSet
from reportgen.design.design import ESTIMATED, Design
from reportgen.design.factors import Factor
from reportgen.formulas.estimates import Estimate
from reportgen.formulas.function import Learned
from reportgen.formulas.tree import Node
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.resolution import resolved


@dataclass(frozen=True, eq=False, kw_only=True)
class _Slope(Factor):
    lower: ColumnSet
    higher: ColumnSet
    weights: Array

    @property
    def expressions(self) -> list[Node]:
        return [*self.lower.expressions, *self.higher.expressions]

    def values(self, block: Block, learned: Learned) -> Array:
        slope: Array = (self.higher.matrix(block) - self.lower.matrix(block)) @ self.weights
        return slope


def _shifted(design: Design, places: list[int], old: Node, new: Node) -> ColumnSet:
    """Some of the design's columns, with one call in place of another."""

    def swap(node: Node) -> Node:
        return node.replaced(lambda part: new if part == old else part)

    products = tuple(design.products[place] for place in places)
    own = {node: design.factors[node] for product in products for node, _ in product}
    parts = (part for factor in own.values() for part in factor.node.walk())
    learned = {
        swap(part).code: design.learned[part.code] for part in parts if part.code in design.learned
    }
    factors = {node: replace(factor, node=swap(factor.node)) for node, factor in own.items()}
    return ColumnSet(factors, learned, products)


def _slope(
    design: Design, estimate: Estimate, coefficients: Array, vocabulary: Vocabulary
) -> Factor:
    places = [
        place
        for place, product in enumerate(design.products)
        if any(estimate.call in node.walk() for node, _ in product)
    ]
    low, high = estimate.neighbours
    old, *ends = (resolved(e.call, vocabulary) for e in (estimate, low, high))
    lower, higher = (_shifted(design, places, old, end) for end in ends)
    weights = coefficients[places] / (high.value - low.value)
    return _Slope(estimate.call, lower=lower, higher=higher, weights=weights)


def with_slopes(design: Design, coefficients: Array, vocabulary: Vocabulary) -> Design:
    """`coefficients` has one for each of the design's columns, 0 where it was dropped."""
    # The name keeps apart the slopes of models that share a pass over the rows.
    slopes = {
        Node("parameter", f"{design.name}: {estimate.call}"): _slope(
            design, estimate, coefficients, vocabulary
        )
        for estimate in design.formula.estimated
    }
    return replace(
        design,
        factors={**design.factors, **slopes},
        products=(*design.products, *(((node, 0),) for node in slopes)),
        terms=(*design.terms, *[ESTIMATED] * len(slopes)),
    )
