"""Parsing arithmetic, comparisons and the allowed functions, with R's precedence."""

import re
from collections.abc import Callable

from reportgen.errors import did_you_mean, quoted
from reportgen.formulas.directives import DIRECTIVES, misplaced
from reportgen.formulas.function import Function
from reportgen.formulas.functions import (
    BY_NAME,
    is_condition,
    learns,
    series_function_of,
    value_kind,
)
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import COMPARISONS, FormulaError, Node, call, column
from reportgen.formulas.variables import unestimated

_FLAGS = ("t", "true", "f", "false")
_PLAIN = ("number", "condition")


def parse_filter(source: str) -> Node:
    tokens = Tokens(source)
    node = expression(tokens)
    tokens.expect_end()
    if not is_condition(node):
        raise FormulaError("it must be a condition, such as: year >= 2020 and region == 'west'")
    for part in node.walk():
        if series_function_of(part) or value_kind(part) == "category":
            raise FormulaError(
                f"{part.bare.text}() can't be used in a filter. Make it a column with derive, "
                "and compare that."
            )
        if learns(part) or unestimated(part) or value_kind(part) not in _PLAIN:
            raise FormulaError(
                f"{part.bare.text}() can't be used in a filter. Compare the column itself."
            )
    return node


def parse_value(source: str) -> Node:
    """An expression that gives each row one value, whatever the other rows hold."""
    tokens = Tokens(source)
    node = expression(tokens)
    tokens.expect_end()
    for part in node.walk():
        if learns(part) or unestimated(part) or value_kind(part) not in (*_PLAIN, "category"):
            raise FormulaError(f"{part} depends on the fitted model, so it belongs in a formula.")
        if part.kind == "operator" and (inner := next(filter(_is_category, part.args), None)):
            raise FormulaError(f"{inner} is a category. Make it a column of its own first.")
    return node


def _is_category(node: Node) -> bool:
    return value_kind(node) == "category"


def _operator(symbol: str, *args: Node) -> Node:
    return Node("operator", symbol, args)


def _logical(symbol: str, *args: Node) -> Node:
    for arg in args:
        if not is_condition(arg):
            raise FormulaError(f"{arg} is not a condition. Compare it with a value.")
    return _operator(symbol, *args)


def _joined(tokens: Tokens, symbol: str, word: str, part: Callable[[Tokens], Node]) -> Node:
    parts = [part(tokens)]
    while tokens.accept(symbol, word):
        parts.append(part(tokens))
    return parts[0] if len(parts) == 1 else _logical(symbol, *parts)


def expression(tokens: Tokens) -> Node:
    with tokens.nested():
        return _joined(tokens, "|", "or", lambda _: _joined(tokens, "&", "and", _negation))


def _negation(tokens: Tokens) -> Node:
    if tokens.accept("!", "not"):
        with tokens.nested():
            return _logical("!", _negation(tokens))
    return _comparison(tokens)


def _comparison(tokens: Tokens) -> Node:
    left = arithmetic(tokens)
    links = []
    # 1 < x < 5 means both comparisons, as in mathematics.
    while symbol := tokens.accept(*COMPARISONS, "="):
        right = arithmetic(tokens)
        links.append(_operator("==" if symbol == "=" else symbol, left, right))
        left = right
    if links:
        return links[0] if len(links) == 1 else _operator("&", *links)
    has_is = tokens.accept("is")
    negated = tokens.accept("not")
    if has_is:
        if not tokens.accept("missing", "null", "na"):
            raise tokens.unexpected("'missing'")
        test = call("is.na", left)
    elif tokens.accept("in", "%in%"):
        test = _operator("%in%", left, *_members(tokens))
    elif tokens.accept("between"):
        low = arithmetic(tokens)
        tokens.expect("and")
        test = _operator("&", _operator(">=", left, low), _operator("<=", left, arithmetic(tokens)))
    elif negated:
        raise tokens.unexpected("'in' or 'between'")
    else:
        return left
    return _operator("!", Node("group", "", (test,))) if negated else test


def _members(tokens: Tokens) -> list[Node]:
    tokens.accept("c")
    opening = tokens.accept("(", "[")
    if opening is None:
        raise tokens.unexpected("a list in brackets")
    members = [_signed(tokens)]
    while tokens.accept(","):
        members.append(_signed(tokens))
    tokens.expect(")" if opening == "(" else "]")
    return members


def arithmetic(tokens: Tokens) -> Node:
    node = _product(tokens)
    while symbol := tokens.accept("+", "-"):
        node = _operator(symbol, node, _product(tokens))
    if re.fullmatch(r"\d{4} - \d\d? - \d\d?|\d\d?/\d\d?/\d{4}", node.code):
        raise FormulaError(f"{node} would be arithmetic. Write a date in quotes: '2024-03-01'.")
    return node


def _product(tokens: Tokens) -> Node:
    node = _signed(tokens)
    while symbol := tokens.accept("*", "/"):
        node = _operator(symbol, node, _signed(tokens))
    return node


def _signed(tokens: Tokens) -> Node:
    if symbol := tokens.accept("-", "+"):
        with tokens.nested():
            return _operator(symbol, _signed(tokens))
    node = atom(tokens)
    if tokens.accept("^"):
        with tokens.nested():
            return _operator("^", node, _signed(tokens))
    return node


def atom(tokens: Tokens) -> Node:
    """A column, a constant, a parameter, a call or an expression in parentheses."""
    token = tokens.peek()
    if tokens.accept("("):
        inner = expression(tokens)
        tokens.expect(")")
        return Node("group", "", (inner,))
    if tokens.at(":") and tokens.peek(1).kind == "word":
        tokens.next()
        return Node("parameter", tokens.next().text)
    if token.kind in ("symbol", "end"):
        raise tokens.unexpected("a column name")
    tokens.next()
    if token.kind == "number":
        return Node("number", token.text)
    if token.kind == "text":
        return Node("text", token.text)
    if token.kind == "word" and tokens.accept("("):
        return _call(token.text, tokens)
    return column(token.text)


def _call(name: str, tokens: Tokens) -> Node:
    if name in DIRECTIVES:
        raise misplaced(name)
    if (function := BY_NAME.get(name)) is None:
        meant = next((known for known, f in BY_NAME.items() if name in f.other_names), name)
        hint = did_you_mean(meant, [*BY_NAME, *DIRECTIVES])
        raise FormulaError(
            f"{quoted(name)} is not a known function.{hint} "
            f"The functions are {', '.join(sorted(BY_NAME, key=str.lower))}. "
            "Put a column name with parentheses in `backticks`."
        )
    args = [expression(tokens)]
    while tokens.accept(","):
        args.append(_further_argument(tokens))
    tokens.expect(")")
    node = call(name, *args)
    function.settings(node)
    _check_operands(node, function)
    function.check(node)
    return node


def _check_operands(node: Node, function: Function) -> None:
    name, operands = function.name, function.operands_of(node)
    if len(operands) < len(function.operands) or any(
        o.kind in ("option", "list") for o in operands
    ):
        wanted = ", then ".join(f"a {kind}" for kind in function.operands)
        raise FormulaError(f"{name}() needs {wanted}.")
    for operand, kind in zip(operands, function.operands, strict=False):
        if kind == "condition" and not is_condition(operand):
            raise FormulaError(f"{operand} is not a condition. Compare it with a value.")
    for part in (part for value in function.inner_values(node) for part in value.walk()):
        if value_kind(part) not in _PLAIN:
            raise FormulaError(f"{part.bare.text}() can't be used inside {name}().")
        is_open = learns(part) or unestimated(part)
        if is_open and (series_function_of(node) or node in unestimated(node)):
            raise FormulaError(
                f"{part} depends on the fitted rows, so it can't be used inside {name}(). "
                "Give its setting as a number, or put it on the outside."
            )


def _further_argument(tokens: Tokens) -> Node:
    if not (tokens.peek().kind == "word" and tokens.at("=", ahead=1)):
        return _argument_value(tokens)
    name = tokens.next().text
    tokens.next()
    value = Node("flag", tokens.next().text) if tokens.at(*_FLAGS) else _argument_value(tokens)
    return Node("option", name, (value,))


def _argument_value(tokens: Tokens) -> Node:
    if not (tokens.at("[") or (tokens.at("c") and tokens.at("(", ahead=1))):
        return expression(tokens)

    def infinite(node: Node) -> Node:
        return Node("number", "Inf") if (node.kind, node.text.lower()) == ("name", "inf") else node

    return Node("list", "", tuple(member.replaced(infinite) for member in _members(tokens)))
