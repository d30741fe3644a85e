"""Finding the columns that earlier ones determine exactly."""

import numpy as np

from reportgen.arrays import Array, inverse_of_triangle, triangle

_OWN = 1e-13  # of the column's uncentred norm
_ROUNDING = 4 * np.finfo(float).eps  # of the columns that make it up


def is_residue(remainder: float, norm: float, made_of: float) -> bool:
    """Whether a remainder is only rounding. `made_of` sums |coefficient| * norm over the columns
    that were taken out: a small difference of large columns carries their rounding."""
    return bool(remainder <= _OWN * norm + _ROUNDING * made_of)


def independent_columns(columns: Array, norms: Array) -> Array:
    """The places of the columns that are not combinations of those before them."""
    if 0 < len(filled := np.flatnonzero(columns.any(axis=0))) < len(norms):
        return np.asarray(filled[independent_columns(columns[:, filled], norms[filled])])
    r = triangle(columns)
    remainders = np.abs(np.diag(r))
    if (remainders > _OWN * norms).all():
        made_of = remainders * (norms @ np.abs(inverse_of_triangle(r)))
        if (remainders > _OWN * norms + _ROUNDING * made_of).all():
            return np.arange(len(norms))
    # Gram-Schmidt, done twice for each column, can skip a column where Householder can't.
    q, inverse = np.zeros_like(r, order="F"), np.zeros_like(r, order="F")
    kept: list[int] = []
    for place, column in enumerate(r.T):
        rank = len(kept)
        along = column @ q[:, :rank]
        rest = column - q[:, :rank] @ along
        again = rest @ q[:, :rank]
        rest -= q[:, :rank] @ again
        coefficients = inverse[:rank, :rank] @ (along + again)
        remainder = float(np.linalg.norm(rest))
        if not is_residue(remainder, norms[place], float(np.abs(coefficients) @ norms[kept])):
            q[:, rank] = rest / remainder
            inverse[: rank + 1, rank] = np.append(-coefficients, 1) / remainder
            kept.append(place)
    return np.array(kept, dtype=int)
