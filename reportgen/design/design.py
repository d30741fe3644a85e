"""A formula's columns, coded as R codes them."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from reportgen import limits
from reportgen.design.columns import Atom, ColumnSet, Product
from reportgen.design.factors import Factor, factor_of
from reportgen.design.learning import learn
from reportgen.design.response_scale import ResponseScale, scale_of
from reportgen.errors import DataError
from reportgen.formulas.formula import Formula, Term
from reportgen.formulas.function import Learned
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.binding import Binding
from reportgen.rows.dataset import Dataset

INTERCEPT = "(Intercept)"


@dataclass(frozen=True)
class Design(ColumnSet):
    """One candidate's, with a column for each coefficient. It holds no rows."""

    name: str
    formula: Formula
    terms: tuple[int, ...]  # each coefficient's place in formula.terms; -1 for the intercept
    scale: ResponseScale

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(
            ":".join(node.code + self.factors[node].suffixes[index] for node, index in product)
            or INTERCEPT
            for product in self.products
        )


def designs_of(
    formulas: Mapping[str, Formula], binding: Binding, data: Dataset, known: Learned | None = None
) -> list[Design]:
    """`known` holds what calls such as scale() learned from other rows."""
    factors: dict[Node, Factor] = {}
    for name, formula in formulas.items():
        for node in (formula.response, *formula.factors):
            try:
                factors[node] = factors.get(node) or factor_of(node, binding, data)
            except FormulaError as error:
                binding.config_file.complain(("models", name), str(error))
    binding.config_file.raise_problems()
    coded = {name: _products(name, formula, factors, data) for name, formula in formulas.items()}
    learned = learn([factor.node for factor in factors.values()], data, known or {})
    designs = []
    for name, formula in formulas.items():
        terms, products = zip(*coded[name], strict=True)
        scale = scale_of(factors[formula.response].node, learned, data.profile.extents)
        designs.append(Design(factors, learned, products, name, formula, terms, scale))
    return designs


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
