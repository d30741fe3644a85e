"""Reading a formula in R's notation, and refusing one that can't be meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reportgen import limits
from reportgen.formulas.directives import DIRECTIVES
from reportgen.formulas.expressions import arithmetic, atom
from reportgen.formulas.formula import Formula, Term, in_order
from reportgen.formulas.functions import learns, own_column, value_kind
from reportgen.formulas.right_side import RightSide, respelled
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import COMPARISONS, FormulaError, Node, call, column
from reportgen.formulas.variables import unestimated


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
    terms = in_order([term for term in found if term not in taken], parser.factors)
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
