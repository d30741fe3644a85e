"""scale(), a z-score."""

from collections.abc import Sequence
from typing import Any

from reportgen.formulas.function import Function, Numbers, Operand
from reportgen.formulas.steps import Step
from reportgen.formulas.tree import Node


class Standardise(Function):
    name = "scale"
    shape = "linear"

    def learns(self, call: Node) -> bool:
        return True

    def learn(self, call: Node, operand: Operand) -> Numbers:
        return [[operand.mean, operand.sd]]

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        mean, sd = learned[0]
        return (operands[0] - mean) / sd

    def steps(self, call: Node, learned: Numbers) -> list[Step]:
        mean, sd = learned[0]
        return [Step("linear", 1 / sd, -mean / sd)]


FUNCTIONS = (Standardise(),)
