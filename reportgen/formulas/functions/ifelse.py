"""ifelse(): one value where a condition holds, and another where it doesn't."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from reportgen.formulas.function import Function, Numbers, ValueKind, r_constant
from reportgen.formulas.tree import FormulaError, Node


def _outcomes(node: Node) -> Iterator[Node]:
    if (node.kind, node.text) != ("call", "ifelse"):
        yield node
        return
    for branch in node.args[1:]:
        yield from _outcomes(branch)


def _labels(call: Node) -> list[str]:
    return sorted({outcome.text for outcome in _outcomes(call) if outcome.kind == "text"})


class IfElse(Function):
    """With text for its values, it is a category."""

    name = "ifelse"
    other_names = ("if", "np.where", "if_else")
    operands = ("condition", "number", "number")

    def result_of(self, call: Node) -> ValueKind:
        return "category" if _labels(call) else "number"

    def inner_values(self, call: Node) -> tuple[Node, ...]:
        return (call.args[0], *_outcomes(call))

    def check(self, call: Node) -> None:
        if len({outcome.kind == "text" for outcome in _outcomes(call)}) > 1:
            raise FormulaError(
                "ifelse() gives either numbers or text, not both. "
                "Quote a column name in `backticks`."
            )

    def coded(self, call: Node) -> Node:
        labels = _labels(call)

        def numbered(node: Node) -> Node:
            if node.kind == "text":
                return Node("number", str(labels.index(node.text)))
            if (node.kind, node.text) != ("call", self.name):
                return node
            return Node(node.kind, node.text, (node.args[0], *map(numbered, node.args[1:])))

        return numbered(call)

    def level_label(self, call: Node, value: float, learned: Numbers) -> str:
        return _labels(call)[int(value)]

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        holds, yes, no = operands
        return np.where(np.isnan(holds), np.nan, np.where(holds == 1, yes, no))

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        if not (labels := _labels(call)):
            return super().to_r(call, operands)
        holds, yes, no = operands
        chosen = f"ifelse({holds}, as.character({yes}), as.character({no}))"
        return f"factor({chosen}, {r_constant(labels)})"


FUNCTIONS = (IfElse(),)
