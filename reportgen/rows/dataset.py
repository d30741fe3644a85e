"""The fitted rows, in order, and the one way to pass over them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.blocks.engine import Blocks
from reportgen.blocks.local import LocalBlocks
from reportgen.formulas.evaluation import stored_as
from reportgen.formulas.tree import Node
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.accounting import Rules
from reportgen.rows.all_rows import AllRows
from reportgen.rows.ordering import Order
from reportgen.rows.profiles import Profile
from reportgen.rows.spacing import Clock, Gaps, least_gaps
from reportgen.rows.summaries import repeated, total

Summary = TypeVar("Summary")

SAMPLE_ROWS = 20_000
_POSITION = "\0position"
_RUN_ROWS = 40  # the sample is made of runs, so that it has neighbours in time
_SLICE_CELLS = 250_000  # a design slice this size stays in the processor's cache


@dataclass(frozen=True)
class Dataset:
    source: AllRows
    rules: Rules  # which of the source's rows these are
    blocks: Blocks
    sizes: Sequence[int]  # with `frequency`, a row counts as all that it stands for
    profile: Profile
    weights: str | None
    frequency: str | None
    clusters: tuple[str, ...]
    _leads: dict[int, list[Block | None]] = field(default_factory=dict, init=False)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def vocabulary(self) -> Vocabulary:
        return self.source.preparation.vocabulary

    @property
    def order(self) -> Order | None:
        return self.source.order

    @property
    def panel(self) -> str | None:
        return self.source.panel

    @property
    def held_out(self) -> Blocks | None:
        holds = self.rules.held_where is not None or self.rules.held_from is not None
        return self.source.blocks.view(self.rules.held_out) if holds else None

    @cached_property
    def rows(self) -> int:
        return sum(self.sizes)

    @cached_property
    def starts(self) -> list[int]:
        return [0, *np.cumsum(self.sizes[:-1], dtype=int).tolist()]

    def fold(self, function: Callable[[Block], Summary], width: int = 1, lead: int = 0) -> Summary:
        """The sum of `function` over slices of the rows, each of which borrows up to `lead`
        rows from before it. `width` is how many columns the function builds."""
        step = max(_SLICE_CELLS // width, 4 * width, 8 * lead)
        if self.frequency:
            function, lead = partial(repeated, function, frequency=self.frequency), 0
        over_slices = partial(
            _fold_block, function=function, step=step, lead=lead, frequency=self.frequency
        )
        summary: Summary = total(self.blocks.map(over_slices, self.starts, self._before(lead)))
        return summary

    def _before(self, count: int) -> list[Block | None]:
        """For each block, the `count` rows before it."""
        if not count or len(self.blocks) == 1:
            return [None] * len(self.blocks)
        if count not in self._leads:
            leads: list[Block | None] = [None]
            for tail in self.blocks.map(partial(_tail, count=count)):
                leads.append(_tail(concatenate([*filter(None, leads[-1:]), tail]), count))
            self._leads[count] = leads[:-1]
        return self._leads[count]

    def fetch(self, positions: Array) -> Block:
        """The rows at these increasing positions."""
        edges = np.searchsorted(positions, [*self.starts, self.rows])
        wanted = [positions[edges[i] : edges[i + 1]] - start for i, start in enumerate(self.starts)]
        return concatenate(list(self.blocks.map(partial(_at, frequency=self.frequency), wanted)))

    @cached_property
    def sample_positions(self) -> Array:
        """Every row, or one run from each of equal stretches. Positions alone decide, so the
        sample survives a shuffle of the file, a change of units and any cut into blocks."""
        if self.rows <= SAMPLE_ROWS:
            return np.arange(self.rows)
        runs = SAMPLE_ROWS // _RUN_ROWS
        edges = np.arange(runs + 1) * self.rows // runs
        # Multiples of the golden ratio fall in step with no season.
        offsets = (
            np.arange(runs) * (5**0.5 - 1) / 2 % 1 * (np.diff(edges) - _RUN_ROWS + 1)
        ).astype(int)
        return np.asarray(((edges[:-1] + offsets)[:, None] + np.arange(_RUN_ROWS)).ravel())

    @cached_property
    def sample(self) -> Block:
        return self.fetch(self.sample_positions)

    @cached_property
    def sample_runs(self) -> Array:
        """Equal for sampled rows that follow each other without a gap, in one series."""
        breaks = np.diff(self.sample_positions, prepend=0) > 1
        if self.panel:
            breaks[1:] |= np.diff(self.sample[self.panel]) != 0
        if self.order and (times := self.clock.times(self.sample)) is not None:
            breaks[1:] |= np.diff(times) > 1
        return np.cumsum(breaks)

    def distinct(self, name: str) -> int:
        """Of a number, as far as the sample shows."""
        counts = self.profile.counts.get(name)
        return (
            len(counts) if counts else 1 + int(np.count_nonzero(np.diff(self.sorted_sample[name])))
        )

    @cached_property
    def sampled(self) -> "Dataset":
        """Just the sample, on this machine."""
        sample = self.sample
        return replace(
            self, blocks=LocalBlocks([lambda: sample], 1, 0), sizes=[len(sample)], frequency=None
        )

    @cached_property
    def sorted_sample(self) -> dict[str, Array]:
        return {name: np.sort(self.sample[name]) for name in self.profile.measured}

    @cached_property
    def typical(self) -> dict[str, float]:
        """Each category's commonest level, and each number's median: a value that occurs, so
        that a 0/1 column is never put at a half."""
        medians = {name: float(v[(len(v) - 1) // 2]) for name, v in self.sorted_sample.items()}
        return medians | {
            name: float(max(counts, key=counts.__getitem__))
            for name, counts in self.profile.counts.items()
        }

    def is_constant(self, name: str) -> bool:
        if extent := self.profile.extents.get(name):
            return extent.least == extent.greatest
        return len(self.profile.counts[name]) == 1

    def is_two_valued(self, name: str) -> bool:
        return bool(np.count_nonzero(np.diff(self.sorted_sample[name])) == 1)

    def quantiles(self, name: str, *shares: float) -> list[float]:
        """As np.quantile, which would sort again."""
        ascending = self.sorted_sample[name]
        below, part = np.divmod((len(ascending) - 1) * np.array(shares), 1)
        low, high = (ascending.take(below.astype(int) + step, mode="clip") for step in (0, 1))
        gap = high - low
        found: list[float] = np.where(
            part < 0.5, low + gap * part, high - gap * (1 - part)
        ).tolist()
        return found

    @cached_property
    def _least_gaps(self) -> Array:
        """Between neighbours in a series: in time, and in periods."""
        assert self.order is not None
        gaps: Gaps = self.fold(partial(least_gaps, order=self.order), lead=1)
        return gaps.values

    @property
    def has_repeated_times(self) -> bool:
        return self.order is not None and (bool(self.frequency) or self._least_gaps[0] == 0)

    @cached_property
    def clock(self) -> Clock:
        """A filter that leaves only every seventh day makes that one step."""
        step = self.source.step
        counts = step is not None and step.unit != "row" and not self.has_repeated_times
        return Clock(
            self.panel, self._least_gaps[1] if counts and 0 < self._least_gaps[1] < np.inf else None
        )

    def _reselected(self, source: AllRows, rules: Rules) -> "Dataset":
        """The profile stays as it was."""
        blocks = source.blocks.view(rules.used).persist()
        sizes = list(blocks.map(partial(observations, frequency=self.frequency)))
        return replace(self, source=source, rules=rules, blocks=blocks, sizes=sizes)

    def without(self, names: Sequence[str]) -> "Dataset":
        rules = replace(self.rules, excluded=(*self.rules.excluded, *names))
        return self._reselected(self.source, rules)

    def having(self, nodes: Iterable[Node]) -> "Dataset":
        """With a column for each lag and stock in `nodes`, less any rows that have no such lag."""
        if not (calls := self.source.lacking(nodes)):
            return self
        rules = replace(self.rules, series=(*self.rules.series, *map(stored_as, calls)))
        return self._reselected(self.source.having(calls), rules)


def observations(block: Block, frequency: str | None) -> int:
    return int(block[frequency].sum()) if frequency else len(block)


def positions_of(block: Block) -> Array:
    """Of a fold's own rows, among all the fitted ones."""
    if _POSITION in block:
        return block[_POSITION]
    return np.arange(block.start, block.start + len(block) - block.lead)


def weights_of(block: Block, column: str | None) -> Array:
    return block[column] if column else np.ones(len(block))


def _fold_block(
    block: Block,
    start: int,
    before: Block | None,
    function: Callable[[Block], Any],
    step: int,
    lead: int,
    frequency: str | None,
) -> Any:
    if frequency:
        block = block.having(
            {_POSITION: start + (np.cumsum(block[frequency]) - block[frequency]).astype(int)}
        )

    def summarise(first: int) -> Any:
        part = block.take(slice(max(first - lead, 0), first + step)) if len(block) > step else block
        borrowed = min(first, lead)
        if first == 0 and before is not None:
            part, borrowed = concatenate([before, part]), len(before)
        return function(part.placed(start + first, borrowed))

    return total(map(summarise, range(0, len(block), step))) if len(block) else None


def _tail(block: Block, count: int) -> Block:
    # An index copies, where a slice would keep the whole block alive.
    return block.take(np.arange(max(len(block) - count, 0), len(block)))


def _at(block: Block, positions: Array, frequency: str | None) -> Block:
    if frequency:
        positions = np.searchsorted(np.cumsum(block[frequency]), positions, "right")
    elif np.array_equal(positions, np.arange(len(block))):
        return block.take(slice(None))
    return block.take(positions)
