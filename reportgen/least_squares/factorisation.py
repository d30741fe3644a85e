"""The R factor of the joint design, merged over blocks (tall-skinny QR)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.arrays import WIDE, Array, column_squares, triangle
from reportgen.blocks.block import Block
from reportgen.design.joint import JointDesign
from reportgen.design.undefined import LARGEST, undefined
from reportgen.errors import DataError
from reportgen.least_squares.absorption import Columns
from reportgen.rows.dataset import Dataset

_PILED_CELLS = 45_000_000
_SMALLEST = 1e-150  # below it, squares underflow


@dataclass(frozen=True)
class Factorisation:
    """sqrt(w) * (Z - centre) = QR, where Z's first column is the constant and stays one.

    Inner products of R's columns are those of the design's, so every candidate is fitted from
    this small matrix. Centring keeps a distant origin from costing digits.
    """

    rows: int
    weight: float
    log_weight: float
    centre: Array
    r: Array

    @classmethod
    def of(
        cls,
        matrix: Array,
        weights: Array,
        is_weighted: bool,
        factorised: Callable[[Array], Array] = triangle,
    ) -> "Factorisation":
        """It changes `matrix`."""
        centre = weights @ matrix / weights.sum()
        centre[0] = 0
        matrix -= centre
        if is_weighted:
            matrix *= np.sqrt(weights)[:, None]
        log_weight = float(np.log(weights).sum()) if is_weighted else 0.0
        return cls(len(matrix), float(weights.sum()), log_weight, centre, factorised(matrix))

    def about(self, centre: Array) -> Array:
        moved = np.outer(self.centre - centre, self.r[:, 0]).T
        moved += self.r
        return moved

    def __add__(self, other: "Factorisation") -> "Factorisation":
        weight = self.weight + other.weight
        centre = self.centre + (other.centre - self.centre) * (other.weight / weight)
        r = _shortened(np.vstack([self.about(centre), other.about(centre)]))
        return Factorisation(
            self.rows + other.rows, weight, self.log_weight + other.log_weight, centre, r
        )

    @cached_property
    def uncentred(self) -> Array:
        return self.about(np.zeros_like(self.centre))

    @cached_property
    def norms(self) -> Array:
        return np.sqrt(column_squares(self.uncentred))

    @cached_property
    def spreads(self) -> Array:
        """Each column's weighted norm about its mean."""
        return np.sqrt(column_squares(self.r[1:]))


def _shortened(rows: Array) -> Array:
    """Wide rows pile up first, since a factor of a few of them is no smaller than they are."""
    return rows if rows.shape[1] > WIDE and rows.size < _PILED_CELLS else triangle(rows)


def _of_block(block: Block, columns: Columns, is_weighted: bool) -> Factorisation:
    return Factorisation.of(*columns(block), is_weighted, _shortened)


def factorise(
    columns: Columns, design: JointDesign, data: Dataset, is_weighted: bool
) -> Factorisation:
    factor = data.fold(partial(_of_block, columns=columns, is_weighted=is_weighted), design.width)
    return checked(factor, design, data)


def checked(factor: Factorisation, design: JointDesign, data: Dataset) -> Factorisation:
    if design.width > WIDE:
        factor = replace(factor, r=triangle(factor.r))
    if not (np.abs(factor.uncentred) < LARGEST).all():
        raise undefined(design.expressions, data, design.learned)
    sizes = np.abs(factor.uncentred).max(axis=0)
    if ((sizes > 0) & (sizes < _SMALLEST)).any():
        raise DataError.quoting_no_row(
            f"A column or the weights have only values below {_SMALLEST:g}, too small to compute "
            "with. Give them in a smaller unit."
        )
    return factor
