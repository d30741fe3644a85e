"""Parsing arithmetic, comparisons and the allowed functions, with R's precedence."""

import re
from collections.abc import Callable

from reportgen import limits
from reportgen.errors import did_you_mean, quoted
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import FormulaError, Node, call, column

ELEMENTWISE = ("I", "log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "is.na")
FUNCTIONS = (*ELEMENTWISE, "poly", "scale", "factor")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OTHER_NAMES = {"ln": "log", "C": "factor", "as.factor": "factor", "np.log": "log"}
_OPTIONS = {"log": ("base",), "poly": ("degree", "raw")}


def parse_filter(source: str) -> Node:
    tokens = Tokens(source)
    node = expression(tokens)
    tokens.expect_end()
    if not is_condition(node):
        raise FormulaError("it must be a condition, such as: year >= 2020 and region == 'west'")
    for part in node.walk():
        if part.is_call("poly", "scale", "factor"):
            raise FormulaError(
                f"{part.text}() can't be used in a filter. Compare the column itself."
            )
    return node


def is_condition(node: Node) -> bool:
    node = node.bare
    return node.is_operator(*COMPARISONS, "&", "|", "!", "%in%") or node.is_call("is.na")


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


def _call(function: str, tokens: Tokens) -> Node:
    if function not in FUNCTIONS:
        hint = did_you_mean(_OTHER_NAMES.get(function, function), FUNCTIONS)
        raise FormulaError(
            f"{quoted(function)} is not a known function.{hint} The functions are "
            f"{', '.join(FUNCTIONS)}. Put a column name with parentheses in `backticks`."
        )
    args = [expression(tokens)]
    while tokens.accept(","):
        if tokens.peek().kind == "word" and tokens.at("=", ahead=1):
            name = tokens.next().text
            tokens.next()
            args.append(Node("option", name, (Node("number", tokens.next().text),)))
        else:
            args.append(expression(tokens))
    tokens.expect(")")
    node = call(function, *args)
    _check_arguments(node)
    return node


def setting(node: Node, name: str) -> str | None:
    """A call's further argument, whether it was given by name or in second place."""
    by_place = len(node.args) > 1 and node.args[1].kind == "number"
    return node.args[1].text if by_place and name == _OPTIONS[node.text][0] else node.option(name)


def _check_arguments(node: Node) -> None:
    allowed = _OPTIONS.get(node.text, ())
    for place, arg in enumerate(node.args[1:]):
        named = arg.kind == "option" and arg.text in allowed
        if not (named or (allowed and place == 0 and arg.kind == "number")):
            raise FormulaError(f"{node.text}() doesn't take the argument {quoted(arg)}. Remove it.")
    if any(part.is_call("poly", "factor") for part in node.args[0].walk()):
        raise FormulaError(f"poly() and factor() can't be used inside {node.text}().")
    if node.text == "factor" and node.args[0].kind != "name":
        raise FormulaError("factor() takes one column name, such as factor(region).")
    if node.text == "poly":
        degree = setting(node, "degree") or ""
        if not re.fullmatch("[0-9]{1,2}", degree) or not 1 <= int(degree) <= limits.POLY_DEGREE:
            raise FormulaError(
                f"poly() needs a whole degree from 1 to {limits.POLY_DEGREE}, such as poly(x, 2)."
            )
        if (node.option("raw") or "F").upper() not in ("T", "TRUE", "F", "FALSE"):
            raise FormulaError("poly()'s raw must be TRUE or FALSE.")
    base = setting(node, "base") if node.text == "log" else None
    if base and not (re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", base) and float(base) > 1):
        raise FormulaError("log()'s base must be a number above 1.")
