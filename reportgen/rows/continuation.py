"""Giving rows to predict their derived columns, and the lags that continue the series."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.formulas.series import Series
from reportgen.formulas.tree import Node
from reportgen.rows.all_rows import AllRows, with_periods
from reportgen.rows.derivation import Derived
from reportgen.rows.periods import PERIOD
from reportgen.rows.series_columns import NO_SERIES, continued, is_placed, memory_of, remembered


def _panels(block: Block, panel: str | None) -> Array:
    return block[panel].astype(float) if panel else np.zeros(len(block))


@dataclass(frozen=True)
class Continuation:
    """What the rows that were read hand on to some new ones. Where a new row has the time of an
    old one, it takes its place."""

    source: AllRows
    order: Array  # the new rows' places, in time order
    memories: Mapping[Node, Series]

    @classmethod
    def of(cls, source: AllRows, block: Block) -> tuple["Continuation", Block]:
        """Also gives `block` with its periods. It must have its time and its series."""
        order, step = source.order, source.step
        assert order is not None and step is not None
        places = np.lexsort([block[order.time], _panels(block, order.panel)])
        block = with_periods(block, order.time, step)
        if step.unit == "row":
            numbers = np.empty(len(block))
            numbers[places] = np.arange(len(block))
            block = block.having({PERIOD: numbers + 0 * block[order.time]})
        placed = block.take(places[is_placed(block, order.panel)[places]])
        panels, firsts = np.unique(_panels(placed, order.panel), return_index=True)
        earlier = source.blocks.view(
            partial(
                _before,
                panel=order.panel,
                time=order.time,
                panels=panels,
                starts=placed[order.time][firsts],
            )
        )
        memories = {}
        for call in (step for step in source.steps if isinstance(step, Node)):
            parts = earlier.map(partial(memory_of, call=call, panel=order.panel))
            memories[call] = remembered(call, [NO_SERIES, *parts])
            if step.unit == "row":
                memories[call] = _ending_before(memories[call], panels, placed[PERIOD][firsts])
        return cls(source, places, memories), block

    def __call__(self, block: Block) -> Block:
        rows = block.take(self.order)
        for step in self.source.steps:
            if isinstance(step, Derived):
                needed, work = step.node.columns, step.__call__
            else:
                before, panel = self.memories[step], self.source.panel
                needed, work = (
                    step.columns,
                    partial(continued, before=before, call=step, panel=panel),
                )
            # A column that is only looked back on need not be given.
            blanks = {n: np.full(len(rows), np.nan) for n in needed if n not in rows}
            worked = work(rows.having(blanks))
            rows = rows.having({n: v for n, v in worked.columns.items() if n not in blanks})
        return rows.take(np.argsort(self.order))


def _before(block: Block, panel: str | None, time: str, panels: Array, starts: Array) -> Block:
    """The rows of these panels that come before their `starts`."""
    own = _panels(block, panel)
    places = np.searchsorted(panels, own)
    wanted = np.append(panels, np.nan)[places] == own
    return block.take(wanted & (block[time] < np.append(starts, np.nan)[places]))


def _ending_before(memory: Series, panels: Array, starts: Array) -> Series:
    """Counted by rows, each panel's last old row is just before its first new one."""
    last = memory.last(1)
    shift = starts[np.searchsorted(panels, last.panels)] - 1 - last.periods
    periods = memory.periods + shift[np.searchsorted(last.panels, memory.panels)]
    return Series(memory.panels, periods, memory.values)
