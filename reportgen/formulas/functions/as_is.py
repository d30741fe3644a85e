"""I(), which shields arithmetic from the algebra of terms."""

from collections.abc import Sequence
from typing import Any

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.tree import AS_IS, Node


class AsIs(Function):
    name = AS_IS
    takes_categories = True

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return operands[0]


FUNCTIONS = (AsIs(),)
