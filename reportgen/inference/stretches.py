"""Where to cut a curve so that a few stretches tell its shape."""

from collections.abc import Callable, Sequence

import numpy as np

from reportgen.arrays import Array
from reportgen.inference.moves import Move
from reportgen.inference.telling_moves import Moves

_USUAL = np.linspace(0.1, 0.9, 17).tolist()  # quantiles
_TAIL, _ROWS_IN_A_TAIL = 0.02, 8
_STEEP_TAIL = 0.75  # of the movement over the usual values
# Of the whole movement: how far the curve must leave its chords for a first cut, and for a second.
_BENT = (0.1, 0.2)
_SPIKE = 0.1  # of the rows, to each side
_TURNED = 0.05  # and how far it must come back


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
    cuts, broad = [first, last], _without_spikes(own, marks, heights)
    if may_turn and (turn := _turn(broad)):
        # A turn near the end of the usual values shows only with the tail beyond it.
        is_near = np.abs(heights[cuts] - heights[turn]) < _BENT[0] * np.ptp(heights)
        first = 0 if turn <= first or is_near[0] else first
        last = len(marks) - 1 if turn >= last or is_near[1] else last
        cuts = [first, turn, last]
    within = slice(first, last + 1)
    for least in _BENT[len(cuts) - 2 :]:
        chords = np.interp(marks, marks[cuts], heights[cuts])
        bends = np.minimum(np.abs(heights - chords), np.abs(broad - chords))
        if not may_turn:
            bends *= _adds_no_turn(heights, cuts)
        if bends[within].max() > least * np.ptp(heights[within]):
            cuts = sorted([*cuts, first + int(np.argmax(bends[within]))])
    return own.between(marks[cuts].tolist())


def _without_spikes(own: Moves, marks: Array, heights: Array) -> Array:
    """A running median over the rows, so that a value or two that stand out make no stretch. A
    trace of the heights themselves settles its ties."""
    values = own.data.sorted_sample[own.name]
    ranks = (np.searchsorted(values, marks) + np.searchsorted(values, marks, "right")) / 2
    reach = np.minimum(_SPIKE * len(values), np.minimum(ranks - ranks[0], ranks[-1] - ranks))
    near = ranks[:, None] + reach[:, None] * np.linspace(-1, 1, 5)
    places = np.abs(near[:, :, None] - ranks).argmin(axis=2)
    return np.asarray(np.median(heights[places], axis=1) + 1e-6 * heights)


def _adds_no_turn(heights: Array, cuts: list[int]) -> Array:
    """Which places could cut their stretch in two that both go its way, or stay about level."""
    ends = np.clip(np.searchsorted(cuts, np.arange(len(heights))), 1, len(cuts) - 1)
    sides = heights[np.array(cuts)[[ends - 1, ends]]]
    slack = _TURNED * np.ptp(heights)
    return np.asarray(
        (sides.min(axis=0) - slack <= heights) & (heights <= sides.max(axis=0) + slack)
    )


def _turn(heights: Array) -> int:
    """The place of the peak or dip that is left farthest behind on both sides, or else 0."""
    places = [int(np.argmax(heights)), int(np.argmin(heights))]
    depths = [np.abs(heights[[0, -1]] - heights[place]).min() for place in places]
    return places[int(np.argmax(depths))] if max(depths) > _TURNED * np.ptp(heights) else 0
