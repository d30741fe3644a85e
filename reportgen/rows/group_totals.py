"""Sums of rows by key, over any number of blocks."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array


@dataclass(frozen=True)
class GroupTotals:
    """Sums of rows by key. Parts pile up, and are merged whenever the pile has doubled."""

    keys: tuple[Array, ...]
    totals: tuple[Array, ...]

    def __add__(self, other: "GroupTotals") -> "GroupTotals":
        piled = GroupTotals(self.keys + other.keys, self.totals + other.totals)
        return piled.merged() if sum(map(len, piled.keys)) > 2 * len(piled.keys[0]) else piled

    def merged(self) -> "GroupTotals":
        keys = np.concatenate(self.keys)
        order = np.argsort(keys, kind="stable")
        distinct, starts = np.unique(keys[order], return_index=True)
        return GroupTotals(
            (distinct,), (np.add.reduceat(np.concatenate(self.totals)[order], starts),)
        )


def totals_by(keys: Array, rows: Array) -> Array:
    return GroupTotals((keys,), (rows,)).merged().totals[0]
