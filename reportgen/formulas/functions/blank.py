"""blank(): whether a cell was empty before it was filled."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.tree import FormulaError, Node


class Blank(Function):
    """Filling a column stores this call's values beside it."""

    name = "blank"
    result = "category"
    takes_categories = asks_if_missing = fills = True

    def check(self, call: Node) -> None:
        if call.args[0].kind != "name":
            raise FormulaError("blank() takes one column, such as blank(income).")

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return np.isnan(operands[0]).astype(float)

    def level_label(self, call: Node, value: float, learned: Numbers) -> str:
        return ("no", "yes")[int(value)]

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f'factor({operands[0]}_blank, c(FALSE, TRUE), c("no", "yes"))'


FUNCTIONS = (Blank(),)
