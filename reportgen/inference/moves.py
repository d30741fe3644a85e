"""Rows before and after one predictor changes, with their lags and stocks following it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.formulas.evaluation import evaluate, stored_as
from reportgen.formulas.functions import series_function_of
from reportgen.formulas.tree import Node
from reportgen.rows.dataset import Dataset

Given = Mapping[str, float]
Horizon = Literal["immediate", "total"]


@dataclass(frozen=True)
class Move:
    """A step or a percentage is taken from each row's own value. Other kinds go from `start` to
    `end` in every row."""

    column: str
    kind: str
    start: float = 0.0
    end: float = 0.0
    step: float | None = None
    given: Given = field(default_factory=dict)  # by column, or by the stored name of a call
    call: Node | None = None  # moved in place of the column, such as month(date)
    bounds: tuple[float | None, float | None] = (None, None)  # of a straight piece
    horizon: Horizon | None = None  # None where nothing carries over

    @property
    def is_relative(self) -> bool:
        return self.kind in ("step", "percent")

    def ends(self, values: Array) -> tuple[Array, Array]:
        if self.kind == "step":
            return values, values + (self.step or 0)
        if self.kind == "percent":
            return values, values * (1 + (self.step or 0) / 100)
        return np.full(len(values), self.start), np.full(len(values), self.end)


def _after(before: Block | None, now: Block, calls: Sequence[Node]) -> Block:
    """`now`, with the lags and stocks that follow from always having been as `before`, or else
    as it is."""
    for call in calls:
        function, operand = series_function_of(call), evaluate(call.args[0], now)
        assert function is not None
        earlier = operand if before is None else evaluate(call.args[0], before)
        now = now.having({stored_as(call): function.after_change(call, earlier, operand)})
    return now


def steady(block: Block, calls: Sequence[Node]) -> Block:
    return _after(None, block, calls)


def holding(block: Block, given: Given, calls: Sequence[Node]) -> Block:
    """With some values the same in every row, as they had always been."""
    if not given:
        return block
    held = block.having({name: np.full(len(block), float(v)) for name, v in given.items()})
    return steady(held, [call for call in calls if not given.keys().isdisjoint(call.columns)])


def moved(block: Block, move: Move, calls: Sequence[Node]) -> tuple[Block, Block]:
    """`calls` are the model's lags and stocks, innermost first."""
    block, name = holding(block, move.given, calls), move.column
    own = [call for call in calls if name in call.columns]
    start, end = (block.having({name: values}) for values in move.ends(block[name]))
    start = steady(start, own)
    end = _after(start if move.horizon == "immediate" else None, end, own)
    if not move.is_relative:
        return start, end
    # A step is added to the rows' real past.
    shifted = {key: block[key] + (end[key] - start[key]) for key in map(stored_as, own)}
    return block, end.having(shifted)


def typical_rows(data: Dataset, settings: Sequence[Given], calls: Sequence[Node] = ()) -> Block:
    """Rows with each number at its median and each category at its commonest level, but for
    what each of `settings` gives."""
    columns = {name: np.full(len(settings), value) for name, value in data.typical.items()}
    for row, setting in enumerate(settings):
        for name, value in setting.items():
            columns[name][row] = value
    return steady(Block(np.arange(1, len(settings) + 1), columns), calls)
