"""A formula's columns, coded as R codes them."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.classes import yes_or_no_scale
from reportgen.design.columns import Atom, ColumnSet, Product
from reportgen.design.factors import Factor, factor_of
from reportgen.design.groupings import Grouping, grouping_of
from reportgen.design.learning import learn
from reportgen.design.response_scale import ResponseScale, scale_of
from reportgen.errors import DataError
from reportgen.formulas.formula import Formula, Term, term_columns
from reportgen.formulas.function import Learned
from reportgen.formulas.tree import FormulaError, Node
from reportgen.formulas.variables import series_calls
from reportgen.reading.binding import Binding
from reportgen.rows.dataset import Dataset
from reportgen.rows.resolution import resolved

INTERCEPT = "(Intercept)"
ESTIMATED = -2  # in place of a term: a column that stands for an estimated threshold or rate


@dataclass(frozen=True)
class Design(ColumnSet):
    """One candidate's, with a column for each coefficient. It holds no rows."""

    name: str
    formula: Formula
    terms: tuple[int, ...]  # each coefficient's place in formula.terms; -1 for the intercept
    scale: ResponseScale
    groupings: tuple[Grouping, ...]  # the absorbed terms' levels

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(
            ":".join(node.code + self.factors[node].suffixes[index] for node, index in product)
            or INTERCEPT
            for product in self.products
        )

    @cached_property
    def listed(self) -> list[int]:
        """The columns whose coefficients are reported. Absorbed levels stand for the intercept."""
        least = 0 if self.groupings else -1
        return [place for place, term in enumerate(self.terms) if term >= least]

    @cached_property
    def series(self) -> list[Node]:
        """The lags and stocks that rows must have, innermost first."""
        absorbed = [node for grouping in self.groupings for node in grouping.nodes]
        return series_calls([*self.expressions, self.factors[self.formula.target].node, *absorbed])

    @cached_property
    def terms_with(self) -> dict[str, list[Term]]:
        """By column."""
        found: dict[str, list[Term]] = {}
        for term in self.formula.terms:
            for name in term_columns(term):
                found.setdefault(name, []).append(term)
        return found

    @cached_property
    def places_with(self) -> dict[str, list[int]]:
        """By column: the places of the design's columns that it is part of."""
        found: dict[str, list[int]] = {}
        for place, product in enumerate(self.products):
            parts = (part for node, _ in product for part in self.factors[node].expressions)
            for name in {name for part in parts for name in part.columns}:
                found.setdefault(name, []).append(place)
        return found

    @property
    def is_chance(self) -> bool:
        return bool(self.scale.classes) or self.formula.fits_chances

    @property
    def exposure(self) -> list[str]:
        """The columns that make the model one of a rate."""
        offsets = self.formula.offsets if self.formula.has_link and not self.is_chance else ()
        return list(dict.fromkeys(name for node in offsets for name in node.columns))

    def offset(self, block: Block) -> Array:
        parts = (self.factors[node].values(block, self.learned) for node in self.formula.offsets)
        return np.asarray(sum(parts, np.zeros(len(block))))


def ready_expressions(
    formulas: Mapping[str, Formula], binding: Binding, data: Dataset
) -> list[Node]:
    nodes: dict[Node, Node] = {}
    for name, formula in formulas.items():
        for node in formula.expressions:
            try:
                nodes[node] = nodes.get(node) or resolved(node, data.vocabulary)
            except FormulaError as error:
                binding.config_file.complain(("models", name), str(error))
    binding.config_file.raise_problems()
    return list(nodes.values())


def designs_of(
    formulas: Mapping[str, Formula], binding: Binding, data: Dataset, known: Learned | None = None
) -> list[Design]:
    """`known` holds what calls such as scale() learned from other rows."""
    learned = learn(ready_expressions(formulas, binding, data), data, known or {})
    nodes = (n for f in formulas.values() for n in (*f.factors, *f.offsets))
    factors = {node: factor_of(node, binding, data, learned) for node in dict.fromkeys(nodes)}
    absorbed = dict.fromkeys(term for formula in formulas.values() for term in formula.absorbed)
    groupings = {term: grouping_of(term, data) for term in absorbed}
    designs = []
    for name, formula in formulas.items():
        terms, products = zip(*_products(name, formula, factors, data), strict=True)
        scale, response = _response(formula, binding, data, learned, factors)
        own = tuple(groupings[term] for term in formula.absorbed)
        designs.append(
            Design(factors | response, learned, products, name, formula, terms, scale, own)
        )
    return designs


def _response(
    formula: Formula,
    binding: Binding,
    data: Dataset,
    learned: Learned,
    factors: Mapping[Node, Factor],
) -> tuple[ResponseScale, dict[Node, Factor]]:
    """With a link, the offsets act on the linear predictor, and the response is taken as it is."""
    if scale := yes_or_no_scale(formula, binding, data):
        node = scale.core
    else:
        node = resolved(formula.response, data.vocabulary)
        plain = ResponseScale(node.bare, ())
        scale = plain if formula.has_link else scale_of(node, learned, data.profile.extents)
    offsets = () if formula.has_link else tuple(factors[own].node for own in formula.offsets)
    target = replace(formula, response=node, offsets=offsets).target
    return scale, {formula.response: Factor(node), formula.target: Factor(target)}


def _products(
    name: str, formula: Formula, factors: Mapping[Node, Factor], data: Dataset
) -> list[tuple[int, Product]]:
    """Each coefficient's term and atoms. A category leaves out its reference level wherever the
    rest of its term is already in the model."""
    plans: list[list[list[Atom]]] = []
    has_constant = formula.intercept
    for place, term in enumerate(formula.terms):
        plan = []
        for node in term:
            contrasted = bool(factors[node].levels) and _is_covered(
                node, term, formula.terms[:place]
            )
            if factors[node].levels and not has_constant:
                contrasted, has_constant = False, True
            plan.append([(node, i) for i in range(contrasted, len(factors[node].suffixes))])
        plans.append(plan)
    count = formula.intercept + sum(math.prod(map(len, plan)) for plan in plans)
    if count > limits.COEFFICIENTS:
        raise DataError.quoting_no_row(
            f"{data.name}: the model {name} would have {count:,} coefficients; the limit is "
            f"{limits.COEFFICIENTS:,}. Use fewer terms, merge rare levels, or absorb a "
            "category: y ~ x | store."
        )
    products: list[tuple[int, Product]] = [(-1, ())] if formula.intercept else []
    for place, plan in enumerate(plans):
        # In R the first factor's levels vary fastest.
        products += [(place, atoms[::-1]) for atoms in itertools.product(*plan[::-1])]
    return products


def _is_covered(node: Node, term: Term, earlier: tuple[Term, ...]) -> bool:
    rest = set(term) - {node}
    return not rest or any(rest <= set(other) for other in earlier)
