"""Every row that was read, in order and with the columns that are worked out, before any is
left out. A lag may come from a row that is not fitted itself."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.errors import DataError
from reportgen.formulas.evaluation import local_time
from reportgen.formulas.tree import Node
from reportgen.formulas.variables import series_calls, unestimated
from reportgen.reading.binding import Binding
from reportgen.reading.intake import Intake
from reportgen.reading.vocabulary import Vocabulary
from reportgen.results.data import TimeStep
from reportgen.rows.derivation import (
    Derived,
    Fills,
    derivations,
    moved_codes,
    stated_fills,
    with_fill_levels,
)
from reportgen.rows.ordering import Order, in_time_order, order_of
from reportgen.rows.periods import PERIOD, periods, time_step
from reportgen.rows.series_columns import is_placed, with_series

BY_ROW = TimeStep(unit="row")


@dataclass(frozen=True)
class Preparation:
    """What is done to each row by itself, whether it is fitted or predicted."""

    vocabulary: Vocabulary
    fills: Fills
    derived: tuple[Derived, ...]
    codes: Mapping[str, Array]  # for the rows that were read; rows to predict have the new ones

    @classmethod
    def of(cls, binding: Binding, read: Vocabulary, medians: Mapping[str, float]) -> "Preparation":
        vocabulary = with_fill_levels(binding, read)
        fills = Fills({**stated_fills(binding, vocabulary), **medians})
        steps, vocabulary = derivations(binding, vocabulary)
        return cls(vocabulary, fills, tuple(steps), moved_codes(read, vocabulary))

    @property
    def over_time(self) -> list[Derived]:
        """The derived columns that need earlier rows, themselves or through another."""
        found: list[Derived] = []
        for step in self.derived:
            if series_calls([step.node]) or any(e.name in step.node.columns for e in found):
                found.append(step)
        return found

    def derive(self, block: Block) -> Block:
        later = self.over_time
        for step in self.derived:
            block = block if step in later else step(block)
        return block

    def completed(self, block: Block) -> Block:
        return self.derive(self.fills(block))

    def __call__(self, block: Block) -> Block:
        if not (self.fills.values or self.derived):
            return block
        block = block.having({name: codes[block[name]] for name, codes in self.codes.items()})
        return self.completed(block)


@dataclass(frozen=True)
class AllRows:
    name: str
    blocks: Blocks
    preparation: Preparation
    order: Order | None = None
    step: TimeStep | None = None  # None where the times are on no grid
    steps: tuple[Node | Derived, ...] = ()  # what has been worked out over time, in turn

    @classmethod
    def of(cls, binding: Binding, intake: Intake, medians: Mapping[str, float]) -> "AllRows":
        preparation = Preparation.of(binding, intake.vocabulary, medians)
        blocks = intake.blocks.view(preparation)
        if (order := order_of(binding, preparation.vocabulary, intake.name)) is None:
            return cls(intake.name, blocks, preparation)
        blocks = in_time_order(blocks.view(order.timed), order, intake.rows * len(binding.typed))
        declared = binding.config.time_step
        if declared == "row":
            starts = np.cumsum([0, *blocks.map(len)])[:-1].tolist()
            step: TimeStep | None = BY_ROW
            blocks = blocks.view(partial(_counted, time=order.time), starts)
        elif step := _step_of(blocks, order, preparation.vocabulary, declared):
            blocks = blocks.view(partial(with_periods, time=order.time, step=step))
        rows = cls(intake.name, blocks, preparation, order, step)
        for derived in preparation.over_time:
            rows = rows.having([derived.node])
            rows = replace(rows, blocks=rows.blocks.view(derived), steps=(*rows.steps, derived))
        return rows

    @property
    def panel(self) -> str | None:
        return self.order.panel if self.order else None

    def lacking(self, nodes: Iterable[Node]) -> list[Node]:
        calls = series_calls(nodes)
        return [call for call in calls if call not in self.steps and not unestimated(call)]

    def having(self, nodes: Iterable[Node]) -> "AllRows":
        """With a column for each lag and stock in `nodes`, which must be ready to evaluate."""
        if not (calls := self.lacking(nodes)):
            return self
        if not self.steps:
            self.refuse_unfit_times(calls[0])
        blocks = self.blocks
        for call in calls:
            blocks = with_series(blocks, call, self.panel)
        return replace(self, blocks=blocks, steps=(*self.steps, *calls))

    def changed(self, change: Callable[[Block], Block], kept: Collection[str]) -> "AllRows":
        """With all that follows from some new values worked out again, but for the derived
        columns that are `kept`."""
        blocks = self.blocks.view(change)
        for step in self.steps:
            if isinstance(step, Node):
                blocks = with_series(blocks, step, self.panel)
            elif step.name not in kept:
                blocks = blocks.view(step)
        return replace(self, blocks=blocks)

    def refuse_unfit_times(self, call: Node) -> None:
        assert self.order is not None
        time = self.order.column
        if self.step is None:
            raise DataError.quoting_no_row(
                f"{self.name}: {call.text}() goes back by periods, but the times in {time} are not "
                "evenly spaced. Give a period's length in time_step, or set time_step: row."
            )
        ends = [(np.nan, np.nan)]
        for repeats, first, last in self.blocks.map(partial(_repeats, panel=self.panel)):
            if repeats or first == ends[-1]:
                fix = f"Each {self.panel} may have one." if self.panel else ""
                raise DataError.quoting_no_row(
                    f"{self.name}: {call.text}() needs one row for each time, but {time} repeats. "
                    f"{fix or 'Name the column that tells the series apart in panel.'} "
                    "Lags are taken before where leaves any row out."
                )
            ends += filter(None, [last])


def _step_of(
    blocks: Blocks, order: Order, vocabulary: Vocabulary, declared: float | None
) -> TimeStep | None:
    """Days follow the local clock when it changes, and hours don't."""
    is_date = vocabulary.kinds[order.column] == "date"
    if order.column in vocabulary.zoned:
        step = time_step(blocks, local_time(order.column), order.panel, is_date, declared)
        if step and step.length >= 1:
            return step.model_copy(update={"is_local": True})
    return time_step(blocks, order.time, order.panel, is_date, declared)


def with_periods(block: Block, time: str, step: TimeStep) -> Block:
    times = block.columns.get(local_time(time), block[time]) if step.is_local else block[time]
    return block.having({PERIOD: periods(times, step)})


def _counted(block: Block, start: int, time: str) -> Block:
    return block.having({PERIOD: start + np.arange(len(block)) + 0 * block[time]})


_Place = tuple[float, float]


def _repeats(block: Block, panel: str | None) -> tuple[bool, _Place | None, _Place | None]:
    """Whether a period repeats in a series, and the first and last rows' series and periods."""
    placed = is_placed(block, panel)
    if not placed.any():
        return False, None, None
    when = block[PERIOD][placed]
    series = block[panel][placed] if panel else np.zeros(len(when))
    repeats = bool(((np.diff(when) == 0) & (np.diff(series) == 0)).any())
    return repeats, (series[0], when[0]), (series[-1], when[-1])
