"""The array type, and the small operations on arrays that several layers use."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


WIDE = 200  # columns, from which it pays to look for structure in a matrix
_CLEARLY_INDEPENDENT = 0.02  # of each column's norm is its own, so cross products lose few digits


def is_triangle(matrix: Array) -> bool:
    """Only a wide one is looked at."""
    width = matrix.shape[1]
    return WIDE < width <= len(matrix) and not (matrix[1:, 0].any() or np.tril(matrix, -1).any())


def triangle(matrix: Array) -> Array:
    """The square R of `matrix` = QR, padded with zero rows when there are too few."""
    width = matrix.shape[1]
    if is_triangle(matrix):
        return matrix[:width]
    if WIDE < width <= len(matrix):
        gram = matrix.T @ matrix
        with suppress(np.linalg.LinAlgError):
            factor = np.linalg.cholesky(gram).T
            if (np.diag(factor) ** 2 > _CLEARLY_INDEPENDENT**2 * np.diag(gram)).all():
                return factor
    factor = np.asarray(np.linalg.qr(matrix, mode="r"))
    return (
        factor
        if len(factor) == width
        else np.vstack([factor, np.zeros((width - len(factor), width))])
    )


def inverse_of_triangle(upper: Array) -> Array:
    if len(upper) <= WIDE:
        return np.asarray(np.linalg.inv(upper))
    from scipy.linalg.lapack import dtrtri  # slow to import, and a sixth of the work

    return np.asarray(dtrtri(upper)[0])


def orthonormalised(columns: Array) -> tuple[Array, Array]:
    """Q and R."""
    if is_triangle(columns):
        return np.eye(*columns.shape), columns[: columns.shape[1]]
    q, r = np.linalg.qr(columns)
    return q, r


def column_squares(matrix: Array) -> Array:
    squares: Array = np.einsum("ij,ij->j", matrix, matrix)
    return squares


def row_squares(matrix: Array) -> Array:
    return column_squares(matrix.T)


def complement(columns: Array) -> Array:
    """Orthonormal columns for everything that `columns` don't span."""
    return np.linalg.qr(columns, mode="complete")[0][:, columns.shape[1] :]


def quick_triangle(matrix: Array) -> Array:
    """The same R from the cross products, wherever those keep ten digits of it."""
    products = matrix.T @ matrix
    sizes = np.sqrt(np.diag(products))
    scale = np.where(sizes > 0, sizes, 1)
    scaled = products / np.outer(scale, scale)
    np.fill_diagonal(scaled, 1)
    if not (np.isfinite(scaled).all() and np.linalg.eigvalsh(scaled)[0] > 1e-5):
        return triangle(matrix)
    return np.asarray(np.linalg.cholesky(scaled).T * sizes)
