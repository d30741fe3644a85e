"""Working out lags and stocks over rows in order, however the rows are cut into blocks."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.formulas.evaluation import stored_as
from reportgen.formulas.functions import series_function_of
from reportgen.formulas.series import Series, SeriesFunction
from reportgen.formulas.tree import Node
from reportgen.rows.derivation import computed
from reportgen.rows.periods import PERIOD

NO_SERIES = Series(np.zeros(0), np.zeros(0), np.zeros(0))


def _function(call: Node) -> SeriesFunction:
    function = series_function_of(call)
    assert function is not None
    return function


def is_placed(block: Block, panel: str | None) -> Array:
    """A row without its time or its series is in none."""
    return ~(block.missing(PERIOD) | block.missing(panel or PERIOD))


def _series(block: Block, call: Node, panel: str | None) -> Series:
    panels = block[panel].astype(float) if panel else np.zeros(len(block))
    whole = Series(panels, block[PERIOD], computed(call.args[0], block))
    placed = is_placed(block, panel)
    return whole if placed.all() else whole.take(placed)


def remembered(call: Node, parts: Sequence[Series]) -> Series:
    """The few rows that stand for these successive stretches."""
    return _function(call).memory(call, Series.joined(parts))


def memory_of(block: Block, call: Node, panel: str | None) -> Series:
    return remembered(call, [_series(block, call, panel)])


def continued(block: Block, before: Series, call: Node, panel: str | None) -> Block:
    """`block`, which is in order, with the values of `call` after the rows `before` it."""
    whole = Series.joined([before, _series(block, call, panel)])
    order = np.argsort(whole.panels, kind="stable")
    results, values = np.empty(len(whole)), np.full(len(block), np.nan)
    results[order] = _function(call).over_time(call, whole.take(order))
    values[is_placed(block, panel)] = results[len(before) :]
    return block.having({stored_as(call): values})


def _last_memory(block: Block, call: Node, panel: str | None) -> Series:
    return _of_last_panel(memory_of(block, call, panel))


def _of_last_panel(series: Series) -> Series:
    return series.take(series.panels == series.panels[-1]) if len(series) else series


def with_series(blocks: Blocks, call: Node, panel: str | None) -> Blocks:
    befores = [NO_SERIES]
    if len(blocks) > 1:
        for own in blocks.map(partial(_last_memory, call=call, panel=panel)):
            befores.append(_of_last_panel(remembered(call, [befores[-1], own])))
    return blocks.view(partial(continued, call=call, panel=panel), befores[: len(blocks)])
