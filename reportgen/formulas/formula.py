"""A model's formula: its response, its terms, and what follows from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.formulas.directives import DIRECTIVES
from reportgen.formulas.estimates import Estimate
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.formulas.functions import function_of, own_column, value_kind
from reportgen.formulas.right_side import TermSets, distinct
from reportgen.formulas.searched import Optimism, Searched
from reportgen.formulas.tree import Node, column
from reportgen.formulas.variables import present_columns

Term = tuple[Node, ...]


def term_name(term: Term) -> str:
    return ":".join(factor.code for factor in term)


def term_columns(term: Term) -> frozenset[str]:
    return frozenset(name for factor in term for name in factor.columns)


@dataclass(frozen=True)
class Formula:
    """A response and its terms in R's order: main effects, then pairs, and so on."""

    response: Node
    terms: tuple[Term, ...]
    intercept: bool = True
    removed: tuple[str, ...] = ()  # columns named only to be subtracted from `.`
    has_dot: bool = False
    offsets: tuple[Node, ...] = ()
    absorbed: tuple[Term, ...] = ()  # categories that are fitted, but not listed
    estimated: tuple[Estimate, ...] = ()  # the thresholds and rates that were found from the rows
    family: FamilyTraits | None = None  # None leaves it to the config, then to the response
    searches: bool = False  # it has an auto(), which has yet to be replaced by what it finds
    offered: tuple[Node, ...] = ()  # to auto()
    bounded: tuple[str, ...] = ()  # columns that a prediction holds near their fitted range
    filled: tuple[str, ...] = ()  # columns whose blanks don't cost their rows
    searched: Searched | None = None

    @cached_property
    def factors(self) -> tuple[Node, ...]:
        return tuple(dict.fromkeys(factor for term in self.terms for factor in term))

    @cached_property
    def expressions(self) -> tuple[Node, ...]:
        """All that must be computed for a row."""
        absorbed = (factor for term in self.absorbed for factor in term)
        return (self.response, *self.factors, *self.offsets, *absorbed, *self.offered)

    @cached_property
    def optional(self) -> frozenset[str]:
        """The columns that a row may leave blank, and still be fitted."""
        fixed = self.expressions[: len(self.expressions) - len(self.offered)]
        offered = {name for node in self.offered for name in node.columns}
        flagged = (f.args[0].text for f in self.factors if (own := function_of(f)) and own.fills)
        return frozenset({*self.filled, *flagged} | offered - {n for f in fixed for n in f.columns})

    @property
    def optimism(self) -> Optimism:
        return self.searched.optimism if self.searched else Optimism()

    @property
    def has_link(self) -> bool:
        return self.family is not None and self.family.has_link

    @property
    def fits_chances(self) -> bool:
        return self.family is not None and self.family.is_chance

    @cached_property
    def target(self) -> Node:
        """What the terms must explain: the response, less any offsets."""
        target = self.response
        for offset in self.offsets:
            target = Node("operator", "-", (Node("group", "", (target,)), offset))
        return target

    @cached_property
    def own_past(self) -> tuple[Node, ...]:
        """The factors that are made of the response's earlier values."""
        own = set(self.response.columns)
        return tuple(f for f in self.factors if set(f.columns) <= own and not present_columns(f))

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        others = (f for f in (*self.factors, *self.offered) if f not in self.own_past)
        return tuple(dict.fromkeys(name for factor in others for name in factor.columns))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The columns that a row to predict must have."""
        return tuple(
            dict.fromkeys(n for node in self.expressions[1:] for n in present_columns(node))
        )

    @cached_property
    def numbered_categories(self) -> frozenset[str]:
        """The columns that a call such as factor() takes as categories, whatever their type."""
        nodes = (*self.factors, *self.offered)
        categories = (own_column(f) for f in nodes if value_kind(f) == "category")
        return frozenset(filter(None, categories))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for node in self.expressions for name in node.columns))

    def __str__(self) -> str:
        terms = self.terms
        # R spells an interaction in the order that its factors first appear.
        if in_order(list(map(frozenset, terms)), self.factors) != terms:
            terms = tuple(sorted(terms, key=lambda term: len(term) == 1))
        parts = ([] if self.intercept else ["0"]) + [term_name(term) for term in terms]
        parts += map(str, self.offsets)
        lists = (self.offered, map(column, self.bounded), map(column, self.filled))
        listed = zip(DIRECTIVES, (", ".join(map(str, own)) for own in lists), strict=True)
        parts += [f"{name}({inside})" for name, inside in listed if inside]
        absorbed = " | " + " + ".join(map(term_name, self.absorbed)) if self.absorbed else ""
        return f"{self.response} ~ {' + '.join(parts) or '1'}{absorbed}"

    def plus(self, *terms: Term) -> "Formula":
        return self.changed(terms=(*self.terms, *terms))

    def changed(self, **changes: object) -> "Formula":
        """A variant, exactly as it would be read from a config."""
        wanted = replace(self, **changes)  # type: ignore[arg-type]
        terms = distinct(frozenset(term) for term in wanted.terms)
        factors = replace(wanted, terms=tuple(sorted(wanted.terms, key=len))).factors
        kept = {part for factor in factors for part in factor.walk()}
        estimated = tuple(estimate for estimate in wanted.estimated if estimate.call in kept)
        names = {name for factor in factors for name in factor.columns}
        return replace(
            wanted,
            terms=in_order(terms, factors),
            removed=(),
            has_dot=False,
            estimated=estimated,
            bounded=tuple(name for name in wanted.bounded if name in names),
            filled=tuple(name for name in wanted.filled if name in names),
        )

    @property
    def unsettled(self) -> "Formula":
        """With its estimated thresholds and rates left open again."""
        return replace(self.replaced({e.call: e.written for e in self.estimated}), estimated=())

    def replaced(self, calls: Mapping[Node, Node]) -> "Formula":
        """With some calls in place of others, wherever they stand among the terms."""

        def swap(node: Node) -> Node:
            return node.replaced(lambda part: calls.get(part, part))

        terms = tuple(tuple(map(swap, term)) for term in self.terms)
        return replace(self, terms=terms)


def in_order(terms: TermSets, factors: Iterable[Node]) -> tuple[Term, ...]:
    place = {factor: index for index, factor in enumerate(factors)}
    return tuple(tuple(sorted(term, key=place.__getitem__)) for term in sorted(terms, key=len))
