"""ns(): R's natural cubic splines, which are straight beyond their outer knots."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.formulas.function import Function, Numbers, Operand, Unlearnable
from reportgen.formulas.options import Option, numbers, whole_number
from reportgen.formulas.tree import FormulaError, Node

_SHOVE = 1 / 8  # of the way to the next knot, for one that falls on a boundary
_MOST_REPEATS = 3  # of a knot; more would break the curve


def _ends(node: Node) -> list[float]:
    low, high = sorted(numbers(node))
    if not -np.inf < low < high < np.inf:
        raise ValueError
    return [low, high]


@lru_cache(maxsize=256)
def _basis(knots: tuple[float, ...]) -> Any:
    """The B-splines but the first, rotated as R rotates them to those with straight ends."""
    from scipy.interpolate import BSpline  # a fifth of a second, which most reports needn't spend

    padded = np.pad(knots, 3, mode="edge")
    mixing = np.eye(len(knots) + 2)[:, 1:]
    for place, end in enumerate((knots[0], knots[-1])):
        bend = BSpline(padded, mixing, 3)(end, 2)[place:]
        bend[0] += np.linalg.norm(bend) * (-1 if bend[0] < 0 else 1)
        mixing[:, place:] -= np.outer(mixing[:, place:] @ bend, 2 * bend / (bend @ bend))
    return BSpline(padded, mixing[:, 2:].copy(), 3)


def natural_spline(values: Array, knots: Sequence[float]) -> Array:
    """`knots` rise, from one boundary to the other."""
    basis, inside = _basis(tuple(knots)), np.clip(values, knots[0], knots[-1])
    columns: Array = basis(inside)
    if (beyond := values != inside).any():
        columns[beyond] += basis(inside[beyond], 1) * (values - inside)[beyond, None]
    return columns


class NaturalSpline(Function):
    name = "ns"
    other_names = ("bs", "s", "cr", "rcs", "splines.ns")
    result = "columns"
    options = (
        Option(
            "df",
            whole_number(1, limits.SPLINE_DF),
            f"ns() needs a whole df from 1 to {limits.SPLINE_DF}, such as ns(x, df = 4).",
        ),
        Option("knots", numbers, "ns()'s knots must be numbers, such as knots = c(10, 20)."),
        Option(
            "Boundary.knots",
            _ends,
            "ns()'s Boundary.knots must be two different numbers, such as c(0, 100).",
            by_place=False,
        ),
    )

    def check(self, call: Node) -> None:
        if not (self.settings(call)["df"] or self.settings(call)["knots"]):
            raise FormulaError("ns() needs to know how far it may bend, such as ns(x, df = 4).")

    def learns(self, call: Node) -> bool:
        return True

    def learn(self, call: Node, operand: Operand) -> Numbers:
        """The knots, boundaries included."""
        settings = self.settings(call)
        low, high = settings["Boundary.knots"] or (operand.least, operand.greatest)
        if not (inner := sorted(settings["knots"] or [])):
            shares = np.linspace(0, 1, settings["df"] + 1)[1:-1].tolist()
            inner = operand.quantiles(shares, low, high)
            if inside := [knot for knot in inner if low < knot < high]:
                ends = {
                    low: low + _SHOVE * (inside[0] - low),
                    high: high - _SHOVE * (high - inside[-1]),
                }
                inner = [ends.get(knot, knot) for knot in inner]
        if not all(low < knot < high and inner.count(knot) <= _MOST_REPEATS for knot in inner):
            raise Unlearnable(
                f"the knots of {call} must differ, and lie between {low:g} and {high:g}. "
                "Lower its df, or give knots = c(...) within that range."
            )
        return [[low, *inner, high]]

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        return natural_spline(operands[0], learned[0])

    def column_suffixes(self, call: Node) -> tuple[str, ...]:
        knots = self.settings(call)["knots"]
        count = len(knots) + 1 if knots else self.settings(call)["df"]
        return tuple(map(str, range(1, count + 1))) if count > 1 else ("",)

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        return "splines::" + super().to_r(call, operands)


FUNCTIONS = (NaturalSpline(),)
