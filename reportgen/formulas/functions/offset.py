"""offset(): a term whose coefficient is 1, and is not fitted."""

from collections.abc import Sequence
from typing import Any

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.tree import Node


class Offset(Function):
    name = "offset"
    result = "offset"

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return operands[0]


FUNCTIONS = (Offset(),)
