"""The fitted rows, in order, and the one way to pass over them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial, reduce
from operator import add
from typing import Any, Self, TypeVar

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.blocks.engine import Blocks
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.accounting import named
from reportgen.rows.ordering import Order
from reportgen.rows.profiles import Profile

Summary = TypeVar("Summary")

SAMPLE_ROWS = 20_000
_RUN_ROWS = 40  # the sample is made of runs, so that it has neighbours in time
_SLICE_CELLS = 250_000  # a design slice this size stays in the processor's cache


def total(summaries: Iterable[Any]) -> Any:
    """Merge in order, so that rounding doesn't depend on which block finished first."""
    return reduce(add, (summary for summary in summaries if summary is not None))


@dataclass(frozen=True)
class Sums:
    """A summary whose fields each add up over blocks."""

    def __add__(self, other: Self) -> Self:
        names = (field.name for field in fields(self))
        return type(self)(*(getattr(self, name) + getattr(other, name) for name in names))


@dataclass(frozen=True)
class Each:
    """Several summaries that merge side by side."""

    items: Sequence[Any]

    def __add__(self, other: "Each") -> "Each":
        return Each([mine + theirs for mine, theirs in zip(self.items, other.items, strict=True)])


@dataclass(frozen=True)
class Dataset:
    name: str
    blocks: Blocks
    sizes: Sequence[int]
    vocabulary: Vocabulary
    profile: Profile
    order: Order | None
    weights: str | None
    cluster: str | None
    _leads: dict[int, list[Block | None]] = field(default_factory=dict, init=False)

    @cached_property
    def rows(self) -> int:
        return sum(self.sizes)

    @property
    def panel(self) -> str | None:
        return self.order.panel if self.order else None

    @cached_property
    def starts(self) -> list[int]:
        return [0, *np.cumsum(self.sizes[:-1], dtype=int).tolist()]

    def fold(self, function: Callable[[Block], Summary], width: int = 1, lead: int = 0) -> Summary:
        """The sum of `function` over slices of the rows, each of which borrows up to `lead`
        rows from before it. `width` is how many columns the function builds."""
        step = max(_SLICE_CELLS // width, 4 * width, 8 * lead)
        over_slices = partial(_fold_block, function=function, step=step, lead=lead)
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
        return concatenate(list(self.blocks.map(Block.take, wanted)))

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
    def sorted_sample(self) -> dict[str, Array]:
        return {name: np.sort(self.sample[name]) for name in self.profile.measured}

    def is_constant(self, name: str) -> bool:
        if extent := self.profile.extents.get(name):
            return extent.least == extent.greatest
        return len(self.profile.counts[name]) == 1

    def is_two_valued(self, name: str) -> bool:
        return bool(np.count_nonzero(np.diff(self.sorted_sample[name])) == 1)

    def quantiles(self, name: str, *shares: float) -> list[float]:
        found: list[float] = np.quantile(self.sorted_sample[name], shares).tolist()
        return found

    @cached_property
    def has_repeated_times(self) -> bool:
        return self.order is not None and self.fold(partial(_repeats, order=self.order), lead=1) > 0

    def without(self, names: Sequence[str]) -> "Dataset":
        """For a refit. The profile stays that of all rows."""
        blocks = self.blocks.view(partial(_without, names=names))
        return replace(self, blocks=blocks, sizes=list(blocks.map(len)))


def weights_of(block: Block, column: str | None) -> Array:
    return block[column] if column else np.ones(len(block))


def _fold_block(
    block: Block,
    start: int,
    before: Block | None,
    function: Callable[[Block], Any],
    step: int,
    lead: int,
) -> Any:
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


def _repeats(block: Block, order: Order) -> int:
    return int(np.count_nonzero(np.diff(order.keys(block)) == 0))


def _without(block: Block, names: Sequence[str]) -> Block:
    return block.take(~named(block, names))
