"""fourier(): a smooth season, as pairs of waves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.formulas.function import Function, Numbers, r_constant
from reportgen.formulas.options import Option, between, whole_number
from reportgen.formulas.tree import Node

_ROUNDING = 1e-9


class Waves(Function):
    name = "fourier"
    result = "columns"
    options = (
        Option(
            "period",
            between(low=0),
            "fourier() needs the season's length, in days for a date, and a number of pairs of "
            "waves, such as fourier(date, 365.25, 3).",
            required=True,
        ),
        Option(
            "pairs",
            whole_number(1, limits.FOURIER_PAIRS),
            f"fourier() takes from 1 to {limits.FOURIER_PAIRS} pairs of waves, such as "
            "fourier(date, 365.25, 3).",
            1,
        ),
    )

    def cycle(self, call: Node) -> float:
        return float(self.settings(call)["period"])

    def _columns(self, call: Node) -> list[int]:
        """Of the sines and cosines in turn. A sine with two steps to a turn is always zero."""
        period, pairs = self.settings(call).values()
        return [place for place in range(2 * pairs) if place % 2 or place + 2 != period]

    def column_suffixes(self, call: Node) -> tuple[str, ...]:
        return tuple(f"{'SC'[place % 2]}{place // 2 + 1}" for place in self._columns(call))

    def evaluate(self, call: Node, operands: Sequence[Any], learned: Numbers) -> Any:
        period, pairs = self.settings(call).values()
        angles = 2 * np.pi * np.outer(operands[0] % period / period, np.arange(1, pairs + 1))
        waves = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(len(angles), 2 * pairs)
        # A wave that is zero at every time must be dropped, and not fitted to its rounding.
        return np.where(np.abs(waves) < _ROUNDING, 0, waves)[:, self._columns(call)]

    def to_r(self, call: Node, operands: Sequence[str]) -> str:
        period, pairs = self.settings(call).values()
        return f"waves({operands[0]}, {period!r}, {pairs})[, {r_constant(self._columns(call))} + 1]"


FUNCTIONS = (Waves(),)
