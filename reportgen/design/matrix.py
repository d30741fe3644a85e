"""One design matrix that holds every candidate's columns, coded as R codes them."""

import itertools
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.response_scale import Outcome, outcome_of
from reportgen.design.transforms import degree_of, learn
from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.formulas.expressions import is_condition
from reportgen.formulas.formula import Formula, Term
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.binding import Binding
from reportgen.reading.intake import too_many_levels
from reportgen.rows.dataset import Dataset
from reportgen.rows.evaluation import Learned, evaluate, resolved

INTERCEPT = "(Intercept)"

# A factor and which of its columns: a level's place, or a polynomial's degree less one.
Atom = tuple[Node, int]
Product = tuple[Atom, ...]


@dataclass(frozen=True)
class Factor:
    node: Node  # ready to evaluate
    suffixes: tuple[str, ...] = ("",)
    levels: tuple[float, ...] = ()  # a category's values, the reference first

    def column(self, values: Array, index: int) -> Any:
        if self.levels:
            return values == self.levels[index]
        return values[:, index] if values.ndim == 2 else values


@dataclass(frozen=True)
class Model:
    """A formula's place in the design."""

    name: str
    formula: Formula
    products: tuple[Product, ...]  # one per coefficient; the intercept's is empty
    names: tuple[str, ...]
    terms: tuple[int, ...]  # each coefficient's place in formula.terms; -1 for the intercept
    places: Array  # each coefficient's column of the design
    response: int
    outcome: Outcome


@dataclass(frozen=True)
class Design:
    factors: Mapping[Node, Factor]
    products: tuple[Product, ...]  # the constant, the predictors' columns, then the responses
    models: Mapping[str, Model]
    learned: Learned

    @property
    def width(self) -> int:
        return len(self.products)

    @cached_property
    def places(self) -> dict[frozenset[Atom], int]:
        return {frozenset(product): place for place, product in enumerate(self.products)}

    def values(self, factor: Node, block: Block) -> Array:
        return np.asarray(evaluate(self.factors[factor].node, block, self.learned))

    def matrix(self, block: Block, only: Collection[int] | None = None) -> Array:
        """The design's rows for `block`. Columns outside `only` are zero."""
        matrix = (np.empty if only is None else np.zeros)((len(block), self.width), order="F")
        values: dict[Node, Array] = {}
        for place in range(self.width) if only is None else only:
            product: Any = None
            for factor, index in self.products[place]:
                if factor not in values:
                    values[factor] = self.values(factor, block)
                column = self.factors[factor].column(values[factor], index)
                product = column if product is None else product * column
            matrix[:, place] = 1.0 if product is None else product
        return matrix


def build_design(
    formulas: Mapping[str, Formula], binding: Binding, data: Dataset, known: Learned | None = None
) -> Design:
    """`known` holds transforms that were learned from other rows."""
    factors: dict[Node, Factor] = {}
    for name, formula in formulas.items():
        for node in (formula.response, *formula.factors):
            try:
                factors[node] = factors.get(node) or _factor(node, binding, data)
            except FormulaError as error:
                binding.config_file.complain(("models", name), str(error))
    binding.config_file.raise_problems()
    coded = {name: _products(name, formula, factors, data) for name, formula in formulas.items()}
    learned = learn([factor.node for factor in factors.values()], data, known or {})

    predictors = [product for columns in coded.values() for _, product in columns]
    responses: list[Product] = [((formula.response, 0),) for formula in formulas.values()]
    distinct = {frozenset(product): product for product in [(), *predictors, *responses]}
    if len(distinct) > 2 * limits.COEFFICIENTS:
        raise DataError(
            f"The candidates have {len(distinct):,} different coefficients between them; the limit "
            f"is {2 * limits.COEFFICIENTS:,}. Compare fewer at once."
        )
    places = {key: place for place, key in enumerate(distinct)}
    models = {}
    for name, formula in formulas.items():
        terms, products = zip(*coded[name], strict=True)
        models[name] = Model(
            name=name,
            formula=formula,
            products=products,
            names=tuple(_name(product, factors) for product in products),
            terms=terms,
            places=np.array([places[frozenset(product)] for product in products]),
            response=places[frozenset([(formula.response, 0)])],
            outcome=outcome_of(factors[formula.response].node, learned, data.profile.extents),
        )
    return Design(factors, tuple(distinct.values()), models, learned)


def _name(product: Product, factors: Mapping[Node, Factor]) -> str:
    return (
        ":".join(node.code + factors[node].suffixes[index] for node, index in product) or INTERCEPT
    )


def _factor(node: Node, binding: Binding, data: Dataset) -> Factor:
    ready = resolved(node, data.vocabulary)
    if node.is_call("poly"):
        degree = degree_of(node)
        return Factor(ready, tuple(str(d) if degree > 1 else "" for d in range(1, degree + 1)))
    if is_condition(node):
        return Factor(ready, ("FALSE", "TRUE"), (0.0, 1.0))
    name = node.columns[0]
    if not (
        node.is_call("factor") or (node.bare.kind == "name" and name in data.vocabulary.labels)
    ):
        return Factor(ready)
    levels = sorted(data.profile.counts[name])
    if len(levels) > limits.CATEGORY_LEVELS:
        raise too_many_levels(data.name, name)
    labels = [data.vocabulary.text(name, level) for level in levels]
    if (reference := binding.setting(name).reference) is not None:
        if reference not in labels:
            hint = (
                did_you_mean(reference, labels) or f" It has {listing(list(map(quoted, labels)))}."
            )
            raise DataError(
                f"{data.name}: columns.{name}.reference is {quoted(reference)}, but no fitted row "
                f"has that level.{hint}"
            )
        place = labels.index(reference)
        levels.insert(0, levels.pop(place))
        labels.insert(0, labels.pop(place))
    if len(levels) == 1:
        raise DataError(
            f"{data.name}: {name} is {quoted(labels[0])} in every fitted row, so it can't be a "
            "predictor. Take it out of the formula."
        )
    return Factor(ready, tuple(labels), tuple(levels))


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
        raise DataError(
            f"{data.name}: the model {name} would have {count:,} coefficients; the limit is "
            f"{limits.COEFFICIENTS:,}. Use fewer terms, or merge rare levels."
        )
    products: list[tuple[int, Product]] = [(-1, ())] if formula.intercept else []
    for place, plan in enumerate(plans):
        # In R the first factor's levels vary fastest.
        products += [(place, atoms[::-1]) for atoms in itertools.product(*plan[::-1])]
    return products


def _is_covered(node: Node, term: Term, earlier: tuple[Term, ...]) -> bool:
    rest = set(term) - {node}
    return not rest or any(rest <= set(other) for other in earlier)
