"""The array type, and the small operations on arrays that several layers use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def triangle(matrix: Array) -> Array:
    """The square R of `matrix` = QR, padded with zero rows when there are too few."""
    factor = np.asarray(np.linalg.qr(matrix, mode="r"))
    if len(factor) < matrix.shape[1]:
        factor = np.vstack([factor, np.zeros((matrix.shape[1] - len(factor), matrix.shape[1]))])
    return factor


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
