"""Wide matrices that are mostly dummies, whose products are quicker without their zeros."""

from typing import Any

import numpy as np

from reportgen.arrays import WIDE, Array

_SPARSE = 0.03  # the share of cells that are not zero
_PROBED_ROWS = 100


def probe(rows: int) -> slice:
    """A few of them, evenly spaced."""
    return slice(None, None, 1 + rows // _PROBED_ROWS)


def sparing_zeros(origin: Array, matrix: Array) -> Array:
    """`origin`, but zero for the columns that mostly are, which need none to keep their digits."""
    probed = matrix[probe(len(matrix))]
    return np.where(np.count_nonzero(probed, axis=0) > len(probed) / 2, origin, 0)


def is_sparse(matrix: Array) -> bool:
    if matrix.shape[1] <= WIDE:
        return False
    probed = matrix[probe(len(matrix))]
    return bool(np.count_nonzero(probed) <= _SPARSE * probed.size)


def sparse_about(origin: Array, matrix: Array, root_weight: Array) -> Any:
    """The weighted rows, less `origin`."""
    from scipy import sparse

    is_filled = matrix.T != 0
    is_filled[origin != 0] = True
    places, rows = np.divmod(np.flatnonzero(is_filled), len(matrix))
    values = (matrix[rows, places] - origin[places]) * root_weight[rows]
    return sparse.csr_array((values, (rows, places)), matrix.shape)
