"""When each sampled row was, so that lags and seasons go by time and not by row."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.formulas.evaluation import local_time
from reportgen.rows.dataset import Dataset

LONGEST_LAG = 1_000


@dataclass(frozen=True)
class Timeline:
    steps: Array  # whole numbers, equal for rows of different series at one time
    keys: Array  # rise as `steps` do within a series, and by more than any lag between series
    days: Array | None  # for dates, as local clocks showed them

    @classmethod
    def of(cls, data: Dataset) -> "Timeline":
        block, order, positions = data.sample, data.order, data.sample_positions
        if order is None or data.has_repeated_times:
            return cls(positions, positions, None)
        times = data.clock.times(block)
        steps = along = positions if times is None else np.round(times).astype(np.int64)
        gaps = np.minimum(np.diff(along, prepend=along[0]), LONGEST_LAG + 1)
        if order.panel:
            gaps[1:][np.diff(block[order.panel]) != 0] = LONGEST_LAG + 1
            if times is None:
                steps = np.unique(block[order.time], return_inverse=True)[1]
        is_date = data.vocabulary.kinds[order.column] == "date"
        days = block.columns.get(local_time(order.column), block[order.column]) if is_date else None
        return cls(steps - steps.min(), np.cumsum(gaps), days)


def pairs_apart(keys: Array, lag: int) -> tuple[Array, Array]:
    """The places of the rows that have one `lag` steps before them, and of those earlier rows."""
    earlier = np.searchsorted(keys, keys - lag)
    later = np.flatnonzero(keys[earlier] == keys - lag)
    return later, earlier[later]
