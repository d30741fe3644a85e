"""Functions of one number that need no settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from reportgen.formulas.function import Domain, Function, Numbers
from reportgen.formulas.steps import Step
from reportgen.formulas.tree import Node


@dataclass
class Elementwise(Function):
    name: str
    compute: Callable[[Any], Any]
    as_steps: list[Step] | None = None
    domain: Domain | None = None
    shape: Literal["rising"] | None = None

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return self.compute(operands[0])

    def steps(self, call: Node, learned: Numbers) -> list[Step] | None:
        return self.as_steps


FUNCTIONS = (
    Elementwise("abs", np.abs),
    Elementwise("sin", np.sin),
    Elementwise("cos", np.cos),
    Elementwise("exp", np.exp, [Step("exp")]),
    Elementwise("sqrt", np.sqrt, [Step("power", 0.5)], Domain("negative", ">= 0"), "rising"),
    Elementwise(
        "log1p",
        np.log1p,
        [Step("linear", plus=1), Step("log")],
        Domain("-1 or less", "> -1"),
        "rising",
    ),
)
