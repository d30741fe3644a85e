"""Model formulas in R's notation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reportgen import limits
from reportgen.formulas.directives import DIRECTIVES
from reportgen.formulas.estimates import Estimate
from reportgen.formulas.expressions import arithmetic, atom
from reportgen.formulas.family_traits import FamilyTraits
from reportgen.formulas.functions import function_of, learns, own_column, value_kind
from reportgen.formulas.right_side import RightSide, TermSets, distinct, respelled
from reportgen.formulas.searched import Optimism, Searched
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import COMPARISONS, FormulaError, Node, call, column
from reportgen.formulas.variables import present_columns, unestimated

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
        if _in_order(list(map(frozenset, terms)), self.factors) != terms:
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
            terms=_in_order(terms, factors),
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


def parse_formula(
    source: str, others: Sequence[str] | None = None, spelling: Callable[[str], str] = str
) -> Formula:
    """Parse `source`. `others` are the columns that `.` may stand for, once they are known."""
    tokens = Tokens(source)
    if "~" not in source or tokens.at("~"):
        raise FormulaError("it needs a response, then ~, then the predictors: sales ~ price")
    if source.lstrip().startswith("cbind("):
        raise FormulaError(
            "write events out of trials as a share, I(events / trials) ~ ..., with "
            "family: binomial and weights: trials."
        )
    response = arithmetic(tokens)
    if symbol := tokens.accept(*COMPARISONS):
        response = call("I", Node("operator", symbol, (response, arithmetic(tokens))))
    response = respelled(response, spelling)
    tokens.expect("~")
    _check_response(response)
    parser = RightSide(tokens, response, others, spelling)
    found = parser.sum(top=True)
    absorbed = _absorbed(tokens, spelling) if tokens.accept("|") else ()
    if tokens.at("|"):
        raise FormulaError("it has a second |. Join absorbed categories with +: y ~ x | a + b.")
    tokens.expect_end()
    # A dot stands for the columns that the formula has no other use for.
    taken = {frozenset(term) for term in absorbed} if parser.has_dot else set()
    terms = _in_order([term for term in found if term not in taken], parser.factors)
    offsets = tuple(term[0] for term in terms if _is_offset(term))
    formula = Formula(
        response,
        tuple(term for term in terms if not _is_offset(term)),
        parser.intercept or bool(absorbed),
        tuple(parser.removed),
        parser.has_dot,
        offsets,
        absorbed,
    )
    formula = _with_directives(formula, parser)
    _check_estimates(formula)
    _check_sides(formula, dot_pending=parser.has_dot and others is None)
    return formula


def _with_directives(formula: Formula, parser: RightSide) -> Formula:
    """In auto() too, a dot stands for the columns that the formula has no other use for."""
    listed, taken = parser.listed, {*formula.columns, *formula.removed}
    offered = [
        node
        for node, is_named in listed.get("auto", {}).items()
        if is_named or not taken.intersection(node.columns)
    ]
    if "auto" in listed and not formula.intercept:
        raise FormulaError("auto() needs the intercept. Remove the 0 or -1.")
    absorbed = {node for term in formula.absorbed if len(term) == 1 for node in term}
    bounded, filled = (tuple(node.text for node in listed.get(n, ())) for n in DIRECTIVES[1:])
    formula = replace(
        formula,
        searches="auto" in listed,
        offered=tuple(node for node in offered if node not in absorbed),
        bounded=bounded,
        filled=filled,
    )
    for name in (*bounded, *filled) if not parser.has_dot or parser.others else ():
        if name not in formula.predictors:
            raise FormulaError(
                f"{name} is no predictor here. Take it out of bounded() or filled()."
            )
    return formula


def _absorbed(tokens: Tokens, spelling: Callable[[str], str]) -> tuple[Term, ...]:
    """As in fixest, a^b has a level for each pair; a:b means the same."""
    terms: list[list[Node]] = []
    joint: str | None = "+"
    while joint:
        factor = respelled(atom(tokens), spelling)
        if not (own_column(factor) or value_kind(factor) == "category") or learns(factor):
            raise FormulaError(
                f"after |, name the categories to absorb, such as | store + week. {factor} is none."
            )
        terms += [[]] * (joint == "+")
        terms[-1] = [*terms[-1], column(name) if (name := own_column(factor)) else factor]
        joint = tokens.accept("+", "^", ":")
    return tuple(dict.fromkeys(tuple(dict.fromkeys(term)) for term in terms))


def _is_offset(term: Term) -> bool:
    parts = [part for factor in term for part in factor.walk() if value_kind(part) == "offset"]
    if parts and (len(term) > 1 or parts != [term[0]]):
        raise FormulaError(f"{parts[0]} must stand alone, as in y ~ x + {parts[0]}.")
    return bool(parts)


def _check_estimates(formula: Formula) -> None:
    for node in (formula.response, *formula.offsets):
        for part in unestimated(node):
            raise FormulaError(f"{part} is not a predictor here, so give its setting as a number.")
    count = len({call for factor in formula.factors for call in unestimated(factor)})
    if count > limits.ESTIMATED_SETTINGS:
        raise FormulaError(
            f"it leaves {count} thresholds and rates to estimate; the limit is "
            f"{limits.ESTIMATED_SETTINGS}. Give some as numbers."
        )


def _in_order(terms: TermSets, factors: Iterable[Node]) -> tuple[Term, ...]:
    place = {factor: index for index, factor in enumerate(factors)}
    return tuple(tuple(sorted(term, key=place.__getitem__)) for term in sorted(terms, key=len))


def _check_response(response: Node) -> None:
    if not response.columns:
        raise FormulaError("the response must name a column, in `backticks` if it has spaces.")
    if not own_column(response) and any(
        value_kind(part) not in ("number", "condition") for part in response.walk()
    ):
        raise FormulaError(
            "the response must be a number, a column with two values, or a condition such as "
            "I(days > 30)."
        )
    if response.is_operator("+", "-") and len(response.columns) > 1:
        raise FormulaError(
            f"a model has one response. Write I({response}) for the arithmetic, "
            "or put a column name with such characters in `backticks`."
        )


def _check_sides(formula: Formula, dot_pending: bool) -> None:
    if len(formula.terms) + formula.intercept > limits.COEFFICIENTS:
        raise FormulaError(
            f"it would have more than {limits.COEFFICIENTS:,} coefficients, the limit. "
            "Use fewer terms."
        )
    if set(formula.response.columns) <= set(formula.inputs):
        raise FormulaError(
            f"{formula.response.columns[0]} is on both sides, so the model would explain the "
            "response by itself. Remove it from the right."
        )
    for term in formula.absorbed:
        if len(term) == 1 and term in formula.terms:
            raise FormulaError(f"{term[0]} is absorbed, so it can't be a predictor too. Keep one.")
    if not formula.terms and not formula.intercept and not dot_pending:
        raise FormulaError("it has neither an intercept nor a predictor. Add one.")
