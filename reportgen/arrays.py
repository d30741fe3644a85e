"""The array type, and the small operations on arrays that several layers use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


WIDE = 200  # columns, from which it pays to look for structure in a matrix
_PANEL = 128  # columns of a triangle that are taken together
_CLEARLY_INDEPENDENT = 0.02  # of each column's norm is its own, so cross products lose few digits


def is_triangle(matrix: Array) -> bool:
    """Only a wide one is looked at."""
    width = matrix.shape[1]
    return WIDE < width <= len(matrix) and not any(
        np.tril(matrix[start:, start : start + _PANEL], -1).any()
        for start in range(0, width, _PANEL)
    )


def product(rows: Array, other: Array) -> Array:
    """In column order. A wide triangle takes about half the work."""
    if not is_triangle(other):
        return np.asarray((other.T @ rows.T).T)
    found = np.empty((len(rows), other.shape[1]), order="F")
    for start in range(0, other.shape[1], _PANEL):
        end = start + _PANEL
        np.matmul(other[:end, start:end].T, rows[:, :end].T, out=found[:, start:end].T)
    return found


def root_of(gram: Array, least_own: float = _CLEARLY_INDEPENDENT) -> Array | None:
    """The R of the columns that have these cross products, which it may overwrite. None unless
    that share of each column's norm is its own."""
    sizes = np.sqrt(np.diag(gram))
    if len(gram) > WIDE:
        from scipy.linalg.lapack import dpotrf  # slow to import, and makes no copies

        lower, failed = dpotrf(gram.T, lower=True, overwrite_a=True)
    else:
        try:
            lower, failed = np.linalg.cholesky(gram), False
        except np.linalg.LinAlgError:
            return None
    return lower.T if not failed and (np.diag(lower) > least_own * sizes).all() else None


def triangle(matrix: Array) -> Array:
    """The square R of `matrix` = QR, padded with zero rows when there are too few."""
    width = matrix.shape[1]
    if is_triangle(matrix):
        return matrix[:width]
    if WIDE < width <= len(matrix) and (root := root_of(matrix.T @ matrix)) is not None:
        return root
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


def basis_of(columns: Array) -> Array:
    """The Q of columns that are not far from orthogonal."""
    if columns.shape[1] > WIDE and (root := root_of(columns.T @ columns)) is not None:
        return product(columns, inverse_of_triangle(root))
    return np.asarray(np.linalg.qr(columns)[0])


def column_squares(matrix: Array) -> Array:
    squares: Array = np.einsum("ij,ij->j", matrix, matrix)
    return squares


def row_squares(matrix: Array) -> Array:
    return column_squares(matrix.T)


def rows_at(matrix: Array, places: Array) -> Array:
    """Indexing is several times as slow where the matrix is stored by columns."""
    return matrix.T.take(places, axis=1).T if matrix.flags.f_contiguous else matrix[places]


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
