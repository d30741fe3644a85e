"""pmax() and pmin(): the greatest or least of several values, row by row."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from reportgen.formulas.function import Function, Numbers
from reportgen.formulas.options import number
from reportgen.formulas.tree import FormulaError, Node


class Extreme(Function):
    def __init__(self, name: str, pick: Callable[[Any, Any], Any]) -> None:
        self.name, self.other_names, self._pick = name, (name[1:],), pick

    def operands_of(self, call: Node) -> tuple[Node, ...]:
        return tuple(arg for arg in call.args if arg.kind != "option")

    def check(self, call: Node) -> None:
        if len(call.args) < 2:
            raise FormulaError(f"{self.name}() needs two values or more: {self.name}(x, 0).")

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return reduce(self._pick, operands)

    def corner(self, call: Node) -> float | None:
        try:
            return number(call.args[1]) if len(call.args) == 2 else None
        except ValueError:
            return None


FUNCTIONS = (Extreme("pmax", np.maximum), Extreme("pmin", np.minimum))
