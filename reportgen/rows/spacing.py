"""How far apart in time the fitted rows are."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.rows.ordering import Order
from reportgen.rows.periods import PERIOD


@dataclass(frozen=True)
class Clock:
    """Counts time in steps of the least gap between rows."""

    panel: str | None
    step: float | None  # in periods; None if each row simply follows the one before

    def times(self, block: Block) -> Array | None:
        return block[PERIOD] / self.step if self.step else None


@dataclass(frozen=True)
class Gaps:
    values: Array

    def __add__(self, other: "Gaps") -> "Gaps":
        return Gaps(np.minimum(self.values, other.values))


def least_gaps(block: Block, order: Order) -> Gaps:
    follows = np.diff(block[order.panel]) == 0 if order.panel else slice(None)
    columns = (block[name] for name in (order.time, PERIOD if PERIOD in block else order.time))
    return Gaps(np.array([np.diff(values)[follows].min(initial=np.inf) for values in columns]))
