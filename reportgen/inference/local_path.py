"""A predictor's curve from small steps, each taken only by the rows that lie there (accumulated
local effects: Apley and Zhu 2020).

Where an effect depends on a partner that moves with the predictor, setting every row to one value
makes combinations that never occur, and a flexible model can give anything for those.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.inference.moves import Move

_BINS = 20
_ROWS_IN_A_BIN = 40


def local_gaps(sample: Block, moves: Sequence[Move], gaps: Callable[[Move, Block], Array]) -> Array:
    """For each move, the sum of the `gaps` of the steps that lead from its start to its end."""
    values = sample[moves[0].column]
    edges = np.unique(np.quantile(values, np.linspace(0, 1, _BINS + 1), method="nearest"))

    def step(like: Move, start: float, end: float) -> Array:
        place = int(np.clip(np.searchsorted(edges, start, "right"), 1, len(edges) - 1))
        near = np.flatnonzero((edges[place - 1] <= values) & (values <= edges[place]))
        picks = np.linspace(0, len(near) - 1, min(len(near), _ROWS_IN_A_BIN)).round().astype(int)
        return gaps(replace(like, kind="range", start=start, end=end), sample.take(near[picks]))

    found: dict[int, Array] = {}
    for given in {tuple(move.given.items()) for move in moves}:
        own = {place: m for place, m in enumerate(moves) if tuple(m.given.items()) == given}
        like = next(iter(own.values()))
        marks = np.union1d(edges, [end for move in own.values() for end in (move.start, move.end)])
        steps = np.array([step(like, *ends) for ends in pairwise(marks.tolist())])
        path = np.cumsum(np.vstack([0 * steps[:1], steps]), axis=0)
        for place, move in own.items():
            start, end = np.searchsorted(marks, [move.start, move.end])
            found[place] = path[end] - path[start]
    return np.array([found[place] for place in range(len(moves))])
