"""is.na(), which a filter writes as `x is missing`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.tree import Node


class IsMissing(Function):
    name = "is.na"
    result = "condition"
    takes_categories = asks_if_missing = True

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return np.isnan(operands[0]).astype(float)


FUNCTIONS = (IsMissing(),)
