"""Exact quantiles of any number of rows, without holding them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block

Fold = Callable[[Callable[[Block], Any]], Any]

_MARGIN = 0.03  # of the sample, on each side of a quantile


@dataclass(frozen=True)
class _Tally:
    """Values near the quantiles as they are, and each of the others as the nearest below it."""

    values: Array
    counts: Array

    @classmethod
    def of(cls, values: Array, counts: Array | None = None) -> "_Tally":
        distinct, places = np.unique(values, return_inverse=True)
        return cls(distinct, np.bincount(places, counts))

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally.of(np.append(self.values, other.values), np.append(self.counts, other.counts))


def _tally(block: Block, values: Callable[[Block], Array], lows: Array, highs: Array) -> _Tally:
    found = values(block)
    found = found[~np.isnan(found)]
    band = np.searchsorted(lows, found, "right") - 1
    beyond = np.nextafter(highs, np.inf)[band]
    return _Tally.of(np.minimum(found, beyond))


def exact_quantiles(
    fold: Fold, values: Callable[[Block], Array], sample: Array, shares: Sequence[float]
) -> list[float]:
    """R's default ones, of the `values` that are not NaN. The `sample` of them shows where to
    look, and only if it misleads are all the values gathered."""
    wanted, sample = np.array(shares), sample[~np.isnan(sample)]
    for margin in (_MARGIN, 1) if len(sample) else (1,):
        lows, highs = np.array([-np.inf]), np.array([np.inf])
        if margin < 1:
            edges = np.quantile(sample, np.clip([wanted - margin, wanted + margin], 0, 1))
            lows, highs = (np.append(-np.inf, np.sort(edge)) for edge in edges)
        tally = fold(partial(_tally, values=values, lows=lows, highs=highs))
        if not len(tally.values):
            break
        ranks = wanted * (tally.counts.sum() - 1)
        places = np.searchsorted(
            np.cumsum(tally.counts), [np.floor(ranks), np.ceil(ranks)], "right"
        )
        below, above = tally.values[places]
        if not np.isin([below, above], np.nextafter(highs, np.inf)).any() or margin == 1:
            found: list[float] = (below + (above - below) * (ranks % 1)).tolist()
            return found
    return [np.nan] * len(shares)
