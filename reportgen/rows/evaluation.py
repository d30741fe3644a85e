"""Computing an expression over a block."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.formulas.expressions import COMPARISONS, setting
from reportgen.formulas.tree import FormulaError, Node
from reportgen.reading.literals import literal
from reportgen.reading.vocabulary import Vocabulary

# What scale() and poly() learned from the fitted rows, as a function of their argument.
Learned = Mapping[Node, Callable[[Array], Array]]

_FUNCTIONS: dict[str, Callable[..., Array]] = {
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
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
_NONE = Block(np.zeros(1, int), {})


def evaluate(node: Node, block: Block, learned: Learned | None = None) -> Any:
    """Floats throughout. A condition is 1, 0, or NaN where a missing value leaves it open."""
    if node.kind == "name":
        values = block[node.text]
        return values if values.dtype.kind == "f" else np.where(values == -1, np.nan, values)
    if node.kind == "number":
        return np.float64(node.text)
    inputs = node.args[:1] if node.kind == "call" else node.args
    args = [evaluate(arg, block, learned) for arg in inputs]
    if node.is_call("scale", "poly"):
        return (learned or {})[node](args[0])
    if node.kind == "group" or node.is_call("I", "factor"):
        return args[0]
    return apply(node, args)


def apply(node: Node, args: list[Any]) -> Any:
    match node.text:
        case "is.na":
            return np.isnan(args[0]).astype(float)
        case "!":
            return 1 - args[0]
        case "&" | "|":
            decisive = float(node.text == "|")
            settled = reduce(np.logical_or, [arg == decisive for arg in args])
            return np.where(settled, decisive, 0 * sum(args) + 1 - decisive)
        case "%in%":
            return reduce(np.logical_or, [args[0] == arg for arg in args[1:]]) + 0 * args[0]
        case "-" | "+" if len(args) == 1:
            return -args[0] if node.text == "-" else args[0]
        case "log" if base := setting(node, "base"):
            return np.log(args[0]) / np.log(float(base))
    result = _FUNCTIONS[node.text](*args)
    if node.text in COMPARISONS:
        return np.where(np.isnan(args[0]) | np.isnan(args[1]), np.nan, result)
    return result


def constant(node: Node) -> float:
    with np.errstate(all="ignore"):
        return float(evaluate(node, _NONE))


def resolved(node: Node, vocabulary: Vocabulary) -> Node:
    """`node` with the text that it compares columns with turned into their codes or days."""

    def is_category(part: Node) -> bool:
        return part.bare.kind == "name" and vocabulary.kinds[part.bare.text] == "category"

    def resolve(part: Node) -> Node:
        category = next(filter(is_category, part.args), None)
        if part.is_operator(*COMPARISONS, "%in%"):
            by_equality = (
                part.is_operator("==", "!=", "%in%")
                and sum(bool(a.columns) for a in part.args) == 1
            )
            if category and not by_equality:
                raise FormulaError(
                    f"{category} is a category: compare it with text, by ==, != or in."
                )
            if subject := next((arg.bare for arg in part.args if arg.bare.kind == "name"), None):
                args = tuple(literal(arg, subject.text, vocabulary) for arg in part.args)
                part = Node(part.kind, part.text, args)
        elif category and not (part.kind == "group" or part.is_call("I", "factor", "is.na")):
            raise FormulaError(f"{category} is a category, so {part} can't be computed.")
        if text := next((arg for arg in part.args if arg.kind == "text"), None):
            raise FormulaError(f"{text} is text. Quote a column name in `backticks`.")
        return part

    return node.replaced(resolve)
