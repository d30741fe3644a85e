"""Residuals and X'r in double-double arithmetic, for ill-conditioned designs.

Error-free transformations (Dekker 1971; Knuth) give about 32 digits on any platform, whereas
`longdouble` has only 16 on Windows and Apple silicon.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.design.joint import JointDesign

_SPLITTER = 2.0**27 + 1


def two_sum(a: Any, b: Any) -> tuple[Any, Any]:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _halves(a: Any) -> tuple[Any, Any]:
    scaled = _SPLITTER * a
    high = scaled - (scaled - a)
    return high, a - high


def two_product(a: Any, b: Any) -> tuple[Any, Any]:
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def _sum_rows(high: Array, low: Array) -> tuple[Array, Array]:
    error = low.sum(axis=0)
    while len(high) > 1:
        half = len(high) // 2
        paired, lost = two_sum(high[:half], high[half : 2 * half])
        high, error = np.concatenate([paired, high[2 * half :]]), error + lost.sum(axis=0)
    return two_sum(high[0], error)


@dataclass(frozen=True)
class Gradient:
    """X'Wr as a sum of two doubles, and r'Wr."""

    high: Array
    low: Array
    residual_squares: float

    def __add__(self, other: "Gradient") -> "Gradient":
        high, lost = two_sum(self.high, other.high)
        return Gradient(
            high, self.low + other.low + lost, self.residual_squares + other.residual_squares
        )

    def centred(self, offsets: Array) -> Array:
        """For the columns less `offsets`, where the first column is the constant."""
        product, error = two_product(offsets, self.high[0])
        return np.asarray((self.high - product) + (self.low - error - offsets * self.low[0]))


def gradient(
    block: Block, design: JointDesign, places: list[int], estimates: Array, weights: str | None
) -> Gradient:
    """`places` are the model's columns and then its response."""
    columns = design.matrix(block, places)
    residual, low = _sum_rows(*two_product(columns.T, np.append(-estimates, 1)[:, None]))
    weighted = residual
    if weights:
        weighted, error = two_product(residual, block[weights])
        low = low * block[weights] + error
    products, errors = two_product(columns[:, :-1], weighted[:, None])
    high, low = _sum_rows(products, errors + columns[:, :-1] * low[:, None])
    return Gradient(high, low, float(weighted @ residual))
