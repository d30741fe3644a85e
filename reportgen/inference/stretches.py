"""Where to cut a curve so that two stretches tell its shape."""

from collections.abc import Callable, Sequence

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.moves import Move
from reportgen.inference.telling_moves import Moves

_USUAL = np.linspace(0.1, 0.9, 17).tolist()  # quantiles
_TAIL, _ROWS_IN_A_TAIL = 0.02, 8
_STEEP_TAIL = 0.75  # of the movement over the usual values
_BENT = 0.1  # of the whole movement: how far the curve must leave its chord


def telling_stretches(
    own: Moves, rises: Callable[[Sequence[Move]], Array], may_turn: bool
) -> list[Move]:
    """They cover the usual values, and a tail in which as much happens. They meet where the curve
    turns or bends most, and one will do for a curve that hardly bends."""
    usual = own.landmarks(*_USUAL)
    tail = min(max(_TAIL, _ROWS_IN_A_TAIL / len(own.data.sample)), _USUAL[0])
    marks = np.union1d(usual, own.landmarks(tail, 1 - tail))
    heights = np.append(0, rises([Move(own.name, "range", marks[0], end) for end in marks[1:]]))
    if not np.isfinite(heights).all():
        return own.natural()
    first, last = (int(place) for place in np.searchsorted(marks, [usual[0], usual[-1]]))
    steep = _STEEP_TAIL * np.ptp(heights[first : last + 1])
    first = 0 if abs(heights[first]) > steep else first
    last = len(marks) - 1 if abs(heights[-1] - heights[last]) > steep else last
    if may_turn and (turn := _turn(heights)):
        # A turn near the end of the usual values shows only with the tail beyond it.
        back = np.abs(heights[[first, last]] - heights[turn]) < _BENT * np.ptp(heights)
        first = 0 if turn <= first or back[0] else first
        last = len(marks) - 1 if turn >= last or back[1] else last
        return own.between(marks[[first, turn, last]].tolist())
    marks, heights = marks[first : last + 1], heights[first : last + 1]
    bends = heights - np.interp(marks, marks[[0, -1]], heights[[0, -1]])
    knee = int(np.argmax(np.abs(bends)))
    if abs(bends[knee]) <= _BENT * np.ptp(heights):
        return own.between(marks[[0, -1]].tolist())
    if (heights[knee] - heights[0]) * (heights[-1] - heights[knee]) < 0:
        knee = int(np.argmax(heights * np.sign(bends[knee])))
    return own.between(marks[[0, knee, -1]].tolist())


def _turn(heights: Array) -> int:
    """The place of the peak or dip that is left farthest behind on both sides, or else 0."""
    places = [int(np.argmax(heights)), int(np.argmin(heights))]
    depths = [np.abs(heights[[0, -1]] - heights[place]).min() for place in places]
    return places[int(np.argmax(depths))] if max(depths) > _BENT / 2 * np.ptp(heights) else 0
