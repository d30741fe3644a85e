"""Computing an expression over some rows."""

from collections.abc import Callable
from functools import reduce
from typing import Any, Protocol

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.function import Learned
from reportgen.formulas.functions import function_of
from reportgen.formulas.tree import COMPARISONS, Node

_BINARY: dict[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


class Columns(Protocol):
    def __getitem__(self, name: str, /) -> Array: ...

    def __contains__(self, name: str, /) -> bool: ...


def stored_as(call: Node) -> str:
    """The name of a column that holds a call's values, and is used in place of computing them."""
    return f"\0{call.code}"


def local_time(name: str) -> str:
    """The name of the column that holds a zoned column's times as its clocks showed them."""
    return f"{name}\0local"


def evaluate(node: Node, rows: Columns, learned: Learned | None = None) -> Any:
    """Floats throughout. A condition is 1, 0, or NaN where a missing value leaves it open."""
    if node.kind == "name":
        values = rows[node.text]
        return values if values.dtype.kind == "f" else np.where(values == -1, np.nan, values)
    if node.kind == "number":
        return np.float64(node.text)
    if function := function_of(node):
        if stored_as(node) in rows:
            return rows[stored_as(node)]
        if function.takes_dates and local_time(node.args[0].text) in rows:
            return function.evaluate(node, [rows[local_time(node.args[0].text)]], [])
        operands = [evaluate(arg, rows, learned) for arg in function.operands_of(node)]
        return function.evaluate(node, operands, (learned or {}).get(node.code, []))
    args = [evaluate(arg, rows, learned) for arg in node.args]
    return args[0] if node.kind == "group" else _operate(node.text, args)


def _operate(symbol: str, args: list[Any]) -> Any:
    match symbol:
        case "!":
            return 1 - args[0]
        case "&" | "|":
            decisive = float(symbol == "|")
            settled = reduce(np.logical_or, [arg == decisive for arg in args])
            return np.where(settled, decisive, 0 * sum(args) + 1 - decisive)
        case "%in%":
            return reduce(np.logical_or, [args[0] == arg for arg in args[1:]]) + 0 * args[0]
        case "-" | "+" if len(args) == 1:
            return -args[0] if symbol == "-" else args[0]
    result = _BINARY[symbol](*args)
    if symbol in COMPARISONS:
        return np.where(np.isnan(args[0]) | np.isnan(args[1]), np.nan, result)
    return result


def constant(node: Node) -> float:
    with np.errstate(all="ignore"):
        return float(evaluate(node, dict[str, Array]()))
