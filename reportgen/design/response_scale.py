"""The way back from a transformed response to its original scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.transforms import Scale
from reportgen.formulas.expressions import setting
from reportgen.formulas.tree import Node
from reportgen.rows.evaluation import Learned, constant, evaluate
from reportgen.rows.profiles import Extent

_LOG_OF_BASE = {"log": 1.0, "log2": float(np.log(2)), "log10": float(np.log(10))}


@dataclass(frozen=True)
class Step:
    """One invertible operation: `times * v + plus`, `v ** times`, log(v) or exp(v)."""

    kind: str
    times: float = 1.0
    plus: float = 0.0

    def forward(self, v: Any) -> Any:
        if self.kind == "power":
            return v**self.times
        return {"log": np.log, "exp": np.exp}.get(self.kind, lambda v: self.times * v + self.plus)(
            v
        )

    def backward(self, v: Any) -> Any:
        if self.kind == "power":
            # Below zero lies outside the transform's range, so its nearest end stands in.
            return np.maximum(v, 0) ** (1 / self.times)
        return {"log": np.exp, "exp": np.log}.get(
            self.kind, lambda v: (v - self.plus) / self.times
        )(v)

    def log_slope(self, v: Array) -> Any:
        if self.kind == "power":
            return np.log(abs(self.times)) + (self.times - 1) * np.log(v)
        if self.kind == "linear":
            return np.log(abs(self.times))
        return -np.log(v) if self.kind == "log" else v


@dataclass(frozen=True)
class Outcome:
    """A response as `steps` applied in turn to its `core`, which is usually one column."""

    core: Node
    steps: tuple[Step, ...]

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
    def is_shifted(self) -> bool:
        """Whether something is added before the log, so that ratios are not of the core itself."""
        kinds = [step.kind for step in self.steps]
        return "log" in kinds and any(step.plus for step in self.steps[: kinds.index("log")])


def outcome_of(response: Node, learned: Learned, extents: Mapping[str, Extent]) -> Outcome:
    """A response with no way back, such as the square of a signed column, is its own core."""
    node, steps = response.bare, list[Step]()
    while peeled := _peel(node, learned):
        node, steps = peeled[0].bare, peeled[1] + steps
    extent = extents[node.text] if node.kind == "name" else None
    ends = np.array([extent.least, extent.greatest] if extent else [-np.inf, np.inf])
    for step in steps:
        # Fractional powers of negatives are refused when the model is fitted.
        if step.kind == "power" and step.times % 1 == 0 and not ends.min() >= 0:
            return Outcome(response.bare, ())
        ends = step.forward(ends)
    return Outcome(node, tuple(steps))


def _peel(node: Node, learned: Learned) -> tuple[Node, list[Step]] | None:
    """The argument that varies, and the steps that `node` applies to it."""
    varying = [arg for arg in node.args if arg.columns]
    if len(varying) != 1:
        return None
    inner = varying[0]
    if node.is_call(*_LOG_OF_BASE):
        base = setting(node, "base") if node.text == "log" else None
        unit = float(np.log(float(base))) if base else _LOG_OF_BASE[node.text]
        return inner, [Step("log"), Step("linear", 1 / unit)]
    if isinstance(scale := learned.get(node), Scale):
        return inner, [Step("linear", 1 / scale.sd, -scale.mean / scale.sd)]
    if node.kind == "call":
        steps = {
            "log1p": [Step("linear", plus=1), Step("log")],
            "sqrt": [Step("power", 0.5)],
            "exp": [Step("exp")],
        }.get(node.text)
        return (inner, steps) if steps else None
    if len(node.args) == 1:
        return (inner, [Step("linear", float(node.text + "1"))]) if node.text in "+-" else None
    first = node.args[0] is inner
    value = constant(node.args[first])
    if value == 0 and node.text not in "+-":
        return None
    steps = {
        "+": [Step("linear", plus=value)],
        "-": [Step("linear", plus=-value) if first else Step("linear", -1, value)],
        "*": [Step("linear", value)],
        "/": [Step("linear", 1 / (value or 1))]
        if first
        else [Step("power", -1), Step("linear", value)],
        "^": [Step("power", value)] if first else None,
    }.get(node.text)
    return (inner, steps) if steps else None
