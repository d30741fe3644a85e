"""cut(): a number in bands."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.formulas.function import Domain, Function, Numbers, Operand, r_constant
from reportgen.formulas.options import Option, flag, numbers, texts, whole_number
from reportgen.formulas.tree import FormulaError, Node

_FEWEST_DIGITS, _MOST_DIGITS = 3, 12
_MARGIN = 0.001  # of the range, by which R widens it when it is given a number of bands


def _breaks(node: Node) -> int | list[float]:
    if node.kind != "list":
        return whole_number(2, limits.CATEGORY_LEVELS)(node)
    if len(found := sorted(numbers(node))) != len(set(found)) or len(found) < 3:
        raise ValueError
    return found


class Bands(Function):
    name = "cut"
    result = "category"
    domain = Domain("outside its breaks", None)
    options = (
        Option(
            "breaks",
            _breaks,
            "cut() needs at least three different breaks, such as cut(age, c(0, 18, 65, Inf)), "
            "or a number of bands, such as cut(age, 4).",
            required=True,
        ),
        Option("labels", texts, "cut()'s labels must be text, such as c('young', 'old')."),
        Option(
            "include.lowest", flag, "include.lowest must be TRUE or FALSE.", False, by_place=False
        ),
        Option("right", flag, "cut()'s right must be TRUE or FALSE.", True, by_place=False),
    )

    def check(self, call: Node) -> None:
        breaks, labels = (self.settings(call)[name] for name in ("breaks", "labels"))
        count = breaks if isinstance(breaks, int) else len(breaks) - 1
        if labels and not len(labels) == len(set(labels)) == count:
            raise FormulaError(
                f"cut() makes {count} bands here, so it needs {count} different labels."
            )

    def learns(self, call: Node) -> bool:
        return isinstance(self.settings(call)["breaks"], int)

    def learn(self, call: Node, operand: Operand) -> Numbers:
        edges = np.linspace(operand.least, operand.greatest, self.settings(call)["breaks"] + 1)
        edges[[0, -1]] += np.array([-1, 1]) * _MARGIN * (operand.greatest - operand.least)
        return [edges.tolist()]

    def _edges(self, call: Node, learned: Numbers) -> list[float]:
        return learned[0] if learned else list(self.settings(call)["breaks"])

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        settings, edges, values = self.settings(call), self._edges(call, learned), operands[0]
        bands = np.searchsorted(edges, values, "left" if settings["right"] else "right") - 1
        if settings["include.lowest"]:
            bands = np.where(
                values == edges[0], 0, np.where(values == edges[-1], len(edges) - 2, bands)
            )
        if learned:  # the outer edges are only where the fitted rows happened to end
            bands = np.where(np.isfinite(values), np.clip(bands, 0, len(edges) - 2), -1)
        return np.where((bands >= 0) & (bands < len(edges) - 1), bands, np.nan)

    def level_label(self, call: Node, value: float, learned: Numbers) -> str:
        settings, edges, band = self.settings(call), self._edges(call, learned), int(value)
        if settings["labels"]:
            return str(settings["labels"][band])
        # Breaks that were typed are shown whole, where R would write 1500 as 1.5e+03.
        for digits in range(_FEWEST_DIGITS if learned else _MOST_DIGITS, _MOST_DIGITS + 1):
            spelled = [
                f"{float(f'{edge:.{digits}g}'):.15g}".replace("inf", "Inf") for edge in edges
            ]
            if all(low != high for low, high in pairwise(spelled)):
                break
        closed = settings["include.lowest"]
        opening = "[" if not settings["right"] or (closed and band == 0) else "("
        closing = "]" if settings["right"] or (closed and band == len(edges) - 2) else ")"
        return f"{opening}{spelled[band]},{spelled[band + 1]}{closing}"

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        given = self.settings(call)
        if self.learns(call):
            del given["labels"]
        else:
            bands = range(len(given["breaks"]) - 1)
            given["labels"] = [self.level_label(call, band, []) for band in bands]
        options = ", ".join(f"{name} = {r_constant(value)}" for name, value in given.items())
        return f"cut({operands[0]}, {options})"


FUNCTIONS = (Bands(),)
