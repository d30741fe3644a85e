"""above() and below(): how far a value is past a threshold, as for degree days."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.formulas.function import Function, Numbers, Operand, TrialValues, Unlearnable
from reportgen.formulas.options import Option, between
from reportgen.formulas.tree import Node

_SHARES_TRIED = np.linspace(0.05, 0.95, 19).tolist()
_SECONDS_A_DAY = 86_400
_DIGITS = 4  # of the threshold, beyond the first of the operand's spread


def _number_or_date(node: Node) -> float:
    if node.kind != "text":
        return between()(node)
    if not re.match(r"\d{4}-\d\d-\d\d", node.text):
        raise ValueError
    return float(np.datetime64(node.text, "s").astype(int)) / _SECONDS_A_DAY


class Threshold(Function):
    estimates = "at"

    def __init__(self, name: str, direction: int) -> None:
        self.name, self._direction = name, direction
        problem = (
            f"{name}()'s threshold must be a number or a date, such as {name}(x, 65) or "
            f"{name}(day, '2024-03-01'). "
            "Leave it out to have it estimated."
        )
        self.options = (Option("at", _number_or_date, problem),)

    def trial_values(self, call: Node, operand: Operand) -> TrialValues:
        """A threshold needs rows on both sides."""
        tried = np.unique(operand.quantiles(_SHARES_TRIED))
        tried = tried[(tried > operand.least) & (tried < operand.greatest)]
        if not len(tried):
            raise Unlearnable(
                f"{call.args[0]} has too few different values to estimate the threshold of "
                f"{call}. Give it, as in {self.name}({call.args[0]}, {operand.mean:.3g})."
            )
        spread = min(operand.sd, float(np.ptp(tried)) or math.inf)
        resolution = 10.0 ** (math.floor(math.log10(spread)) - _DIGITS + 1)
        return TrialValues(tuple(tried.tolist()), float(tried[0]), float(tried[-1]), resolution)

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return np.maximum(self._direction * (operands[0] - self.corner(call)), 0)

    def corner(self, call: Node) -> float:
        return float(self.settings(call)["at"])

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return f"pmax({self._direction} * ({operands[0]} - ({self.corner(call)!r})), 0)"


FUNCTIONS = (Threshold("above", 1), Threshold("below", -1))
