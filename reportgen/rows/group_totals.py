"""Sums of rows by key, over any number of blocks."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array

_FEW_COLUMNS = 24
_SPARSEST = 16  # possible codes for each row


@dataclass(frozen=True)
class GroupTotals:
    """Sums of rows by key. Parts pile up, and are merged whenever the pile has doubled."""

    keys: tuple[Array, ...]
    totals: tuple[Array, ...]

    def __add__(self, other: "GroupTotals") -> "GroupTotals":
        piled = GroupTotals(self.keys + other.keys, self.totals + other.totals)
        return piled.merged() if sum(map(len, piled.keys)) > 2 * len(piled.keys[0]) else piled

    def merged(self) -> "GroupTotals":
        distinct, places = _numbered(np.concatenate(self.keys))
        rows = np.concatenate(self.totals)
        if rows.size > _FEW_COLUMNS * len(rows):
            order = np.argsort(places, kind="stable")
            starts = np.searchsorted(places[order], np.arange(len(distinct)))
            return GroupTotals((distinct,), (np.add.reduceat(rows[order], starts),))
        columns = rows.reshape(len(rows), math.prod(rows.shape[1:])).T
        totals = np.array([np.bincount(places, column) for column in columns], rows.dtype).T
        return GroupTotals((distinct,), (totals.reshape(len(distinct), *rows.shape[1:]),))


def _numbered(keys: Array) -> tuple[Array, Array]:
    """The distinct keys, and each one's place among them. Codes need no sorting."""
    if len(keys) and keys.dtype.kind in "if" and np.ptp(keys) < _SPARSEST * len(keys):
        least = keys.min()
        if ((codes := (keys - least).astype(np.intp)) + least == keys).all():
            occurs = np.bincount(codes) > 0
            distinct = (np.flatnonzero(occurs) + least).astype(keys.dtype)
            return distinct, (np.cumsum(occurs) - 1)[codes]
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, places


def counts_of(keys: Array) -> GroupTotals:
    distinct, counts = np.unique(keys, return_counts=True)
    return GroupTotals((distinct,), (counts,))


def totals_by(keys: Array, rows: Array) -> Array:
    return GroupTotals((keys,), (rows,)).merged().totals[0]
