"""Logarithms, to any base."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reportgen.formulas.function import Domain, Function, Numbers
from reportgen.formulas.options import Option, between
from reportgen.formulas.steps import Step
from reportgen.formulas.tree import Node


class Logarithm(Function):
    domain = Domain("zero or negative", "> 0")
    shape = "logarithmic"

    def __init__(self, name: str, compute: Callable[[Any], Any], base: float) -> None:
        self.name, self._compute, self._base = name, compute, base

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        base = self.settings(call).get("base")
        return np.log(operands[0]) / np.log(base) if base else self._compute(operands[0])

    def steps(self, call: Node, learned: Numbers) -> list[Step]:
        base = self.settings(call).get("base") or self._base
        return [Step("log"), Step("linear", 1 / float(np.log(base)))]


class NaturalLogarithm(Logarithm):
    other_names = ("ln", "np.log")
    options = (Option("base", between(low=1), "log()'s base must be a number above 1."),)


FUNCTIONS = (
    NaturalLogarithm("log", np.log, np.e),
    Logarithm("log2", np.log2, 2),
    Logarithm("log10", np.log10, 10),
)
