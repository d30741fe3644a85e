"""The R factor of the joint design, merged over blocks by tall-skinny QR or cross products."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.arrays import (
    WIDE,
    Array,
    column_squares,
    inverse_of_triangle,
    root_of,
    row_squares,
    triangle,
)
from reportgen.blocks.block import Block
from reportgen.design.joint import JointDesign
from reportgen.design.undefined import LARGEST, undefined
from reportgen.errors import DataError
from reportgen.least_squares.absorption import Columns
from reportgen.least_squares.sparsity import is_sparse, probe, sparing_zeros, sparse_about
from reportgen.rows.dataset import Dataset
from reportgen.rows.summaries import Sums

_PILED_ROWS = 6  # for each column
_MANY_ROWS = 100_000
_MOST_INFLATION = 1e6  # of a variance, and so of the rounding in cross products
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
    width = rows.shape[1]
    return rows if width > WIDE and len(rows) < _PILED_ROWS * width else triangle(rows)


def _of_block(block: Block, columns: Columns, is_weighted: bool) -> Factorisation:
    return Factorisation.of(*columns(block), is_weighted, _shortened)


@dataclass(frozen=True)
class _Products(Sums):
    rows: int
    log_weight: float
    gram: Array
    is_filled: Array  # of each column, since the squares of tiny values are zero too


def _products(block: Block, columns: Columns, origin: Array, is_weighted: bool) -> _Products:
    matrix, weights = columns(block)
    if is_sparse(matrix):
        rows = sparse_about(origin, matrix, np.sqrt(weights))
        gram, is_filled = (rows.T @ rows).toarray(), abs(rows).sum(axis=0) != 0
    else:
        matrix -= origin
        if is_weighted:
            matrix *= np.sqrt(weights)[:, None]
        gram = matrix.T @ matrix
        is_filled = np.diag(gram) != 0
        is_filled[~is_filled] = matrix[:, ~is_filled].any(axis=0)
    log_weight = float(np.log(weights).sum()) if is_weighted else 0.0
    return _Products(len(block), log_weight, gram, is_filled)


def _from_products(
    columns: Columns, width: int, data: Dataset, is_weighted: bool
) -> Factorisation | None:
    """Half the work of QR, and far less for dummies. It needs clearly independent columns."""
    probed = columns(data.sample.take(probe(len(data.sample))))[0]
    origin = sparing_zeros(probed.mean(axis=0), probed)
    origin[0] = 0
    sums = data.fold(
        partial(_products, columns=columns, origin=origin, is_weighted=is_weighted), width
    )
    empty = np.flatnonzero(~sums.is_filled)
    weight, sums.gram[empty, empty] = float(sums.gram[0, 0]), 1
    if (r := root_of(sums.gram)) is None:
        return None
    # Each column may be clear of those before it, while a chain of them is not.
    if not (row_squares(inverse_of_triangle(r)) * column_squares(r) < _MOST_INFLATION).all():
        return None
    r[empty, empty] = 0
    centre = origin + r[0] / r[0, 0]
    centre[0] = r[0, 1:] = 0
    return Factorisation(sums.rows, weight, sums.log_weight, centre, r)


def factorise(
    columns: Columns, design: JointDesign, data: Dataset, is_weighted: bool
) -> Factorisation:
    is_large = design.width > WIDE or data.rows > _MANY_ROWS
    factor = _from_products(columns, design.width, data, is_weighted) if is_large else None
    step = partial(_of_block, columns=columns, is_weighted=is_weighted)
    return checked(factor or data.fold(step, design.width), design, data)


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
