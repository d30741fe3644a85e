"""poly(): R's orthonormal polynomials, or plain powers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from reportgen import limits
from reportgen.arrays import Array
from reportgen.formulas.function import Function, Numbers, Operand, Unlearnable
from reportgen.formulas.options import Option, flag, whole_number
from reportgen.formulas.tree import Node

_INDEPENDENT = 1e-11  # the least share of the constant's size that a further degree must add


def _chebyshev(values: Array, centre: float, reach: float, degree: int) -> Array:
    """These stay well conditioned, where plain powers don't."""
    return np.asarray(chebvander((values - centre) / reach, degree))


class Polynomial(Function):
    name = "poly"
    result = "columns"
    options = (
        Option(
            "degree",
            whole_number(1, limits.POLY_DEGREE),
            f"poly() needs a whole degree from 1 to {limits.POLY_DEGREE}, such as poly(x, 2).",
            required=True,
        ),
        Option("raw", flag, "poly()'s raw must be TRUE or FALSE.", False, by_place=False),
    )

    def degree(self, call: Node) -> int:
        return int(self.settings(call)["degree"])

    def learns(self, call: Node) -> bool:
        return not self.settings(call)["raw"]

    def learn(self, call: Node, operand: Operand) -> Numbers:
        """The range's centre and half-width, then the rows that mix Chebyshev's polynomials."""
        degree = self.degree(call)
        centre, reach = (
            (operand.greatest + operand.least) / 2,
            (operand.greatest - operand.least) / 2,
        )
        factor = operand.triangle(partial(_chebyshev, centre=centre, reach=reach, degree=degree))
        diagonal = np.diag(factor)
        if (np.abs(diagonal) < _INDEPENDENT * abs(diagonal[0])).any():
            raise Unlearnable(
                f"{call} needs more than {degree} distinct values of {call.args[0]}. "
                "Lower the degree."
            )
        return [[centre, reach], *(np.linalg.inv(factor) * np.sign(diagonal))[:, 1:].tolist()]

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        values, degree = operands[0], self.degree(call)
        if not self.learns(call):
            return np.column_stack([values**power for power in range(1, degree + 1)])
        (centre, reach), *mixing = learned
        return _chebyshev(values, centre, reach, degree) @ np.array(mixing)

    def column_suffixes(self, call: Node) -> tuple[str, ...]:
        degree = self.degree(call)
        return tuple(map(str, range(1, degree + 1))) if degree > 1 else ("",)

    def exponent(self, call: Node, column: int) -> int | None:
        return None if self.learns(call) else column + 1


FUNCTIONS = (Polynomial(),)
