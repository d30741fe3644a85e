"""factor(), a number taken as a category."""

from collections.abc import Sequence
from typing import Any

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.tree import FormulaError, Node


class AsCategory(Function):
    name = "factor"
    other_names = ("C", "as.factor")
    result = "category"
    takes_categories = True
    is_column_itself = True

    def check(self, call: Node) -> None:
        if call.args[0].kind != "name":
            raise FormulaError("factor() takes one column name, such as factor(region).")

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return operands[0]

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f'as_category({operands[0]}, "{operands[0]}")'


FUNCTIONS = (AsCategory(),)
