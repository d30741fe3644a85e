"""The way back from a transformed response to its original scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.formulas.evaluation import constant, evaluate
from reportgen.formulas.function import Learned
from reportgen.formulas.functions import function_of
from reportgen.formulas.steps import Step
from reportgen.formulas.tree import Node
from reportgen.rows.profiles import Extent


@dataclass(frozen=True)
class ResponseScale:
    """A response as `steps` applied in turn to its `core`, which is usually one column."""

    core: Node
    steps: tuple[Step, ...]
    classes: tuple[str, str] | None = None  # of a yes or no: what 0 and 1 stand for

    def original(self, block: Block, learned: Learned) -> Array:
        return np.asarray(evaluate(self.core, block, learned))

    def backward(self, values: Any) -> Any:
        for step in reversed(self.steps):
            values = step.backward(values)
        return values

    def log_jacobian(self, values: Array) -> float:
        """What the log-likelihood gains when it is moved to the original scale."""
        total = np.zeros(len(values))
        for step in self.steps:
            total, values = total + step.log_slope(values), step.forward(values)
        return float(total.sum())

    @cached_property
    def direction(self) -> float:
        return float(np.prod([np.sign(step.times) for step in self.steps]))

    @cached_property
    def is_linear(self) -> bool:
        return all(step.kind == "linear" for step in self.steps)

    @cached_property
    def log_unit(self) -> float | None:
        """For a log response, the natural log of the ratio that one unit of it stands for."""
        kinds = [step.kind for step in self.steps if step.kind != "linear"]
        if kinds != ["log"]:
            return None
        place = [step.kind for step in self.steps].index("log")
        return 1 / float(np.prod([step.times for step in self.steps[place + 1 :]]))

    @cached_property
    def is_root(self) -> bool:
        bent = [(step.kind, step.times) for step in self.steps if step.kind != "linear"]
        return bent == [("power", 0.5)]

    @cached_property
    def is_shifted(self) -> bool:
        """Whether something is added before the log, so that ratios are not of the core itself."""
        kinds = [step.kind for step in self.steps]
        return "log" in kinds and any(step.plus for step in self.steps[: kinds.index("log")])


def scale_of(response: Node, learned: Learned, extents: Mapping[str, Extent]) -> ResponseScale:
    """A response with no way back, such as the square of a signed column, is its own core."""
    node, steps = response.bare, list[Step]()
    while peeled := _peel(node, learned):
        node, steps = peeled[0].bare, peeled[1] + steps
    extent = extents[node.text] if node.kind == "name" else None
    ends = np.array([extent.least, extent.greatest] if extent else [-np.inf, np.inf])
    for step in steps:
        # Fractional powers of negatives are refused when the model is fitted.
        if step.kind == "power" and step.times % 1 == 0 and not ends.min() >= 0:
            return ResponseScale(response.bare, ())
        ends = step.forward(ends)
    return ResponseScale(node, tuple(steps))


def _peel(node: Node, learned: Learned) -> tuple[Node, list[Step]] | None:
    """The argument that varies, and the steps that `node` applies to it."""
    varying = [arg for arg in node.args if arg.columns]
    if len(varying) != 1:
        return None
    inner = varying[0]
    if function := function_of(node):
        steps = function.steps(node, learned.get(node.code, []))
    elif len(node.args) == 1:
        steps = [Step("linear", float(node.text + "1"))] if node.text in "+-" else None
    else:
        comes_first = node.args[0] is inner
        steps = _arithmetic_steps(node.text, constant(node.args[comes_first]), comes_first)
    return (inner, steps) if steps else None


def _arithmetic_steps(symbol: str, value: float, comes_first: bool) -> list[Step] | None:
    """For the operand and `value` joined by `symbol`."""
    if value == 0 and symbol not in "+-":
        return None
    match symbol, comes_first:
        case "+", _:
            return [Step("linear", plus=value)]
        case "-", True:
            return [Step("linear", plus=-value)]
        case "-", False:
            return [Step("linear", -1, value)]
        case "*", _:
            return [Step("linear", value)]
        case "/", True:
            return [Step("linear", 1 / value)]
        case "/", False:
            return [Step("power", -1), Step("linear", value)]
        case "^", True:
            return [Step("power", value)]
    return None
