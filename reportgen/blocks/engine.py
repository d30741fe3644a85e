"""What the statistics ask of wherever the blocks are kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from reportgen.blocks.block import Block

Result = TypeVar("Result")


class Blocks(Protocol):
    """Blocks in a fixed order. Each of `extras` holds one further argument per block."""

    def __len__(self) -> int: ...

    def map(self, function: Callable[..., Result], *extras: Sequence[Any]) -> Iterator[Result]:
        """Each block's summary, in order."""

    def view(self, function: Callable[..., Block], *extras: Sequence[Any]) -> "Blocks":
        """The blocks as `function` changes them."""

    def persist(self) -> "Blocks":
        """The same blocks, with the work of their views done once and for all."""

    def split(self, assign: Callable[[Block], Any], count: int) -> Sequence["Blocks"]:
        """For each of `count` groups, the rows that `assign` gives to it."""

    def regroup(
        self, assign: Callable[[Block], Any], count: int, finish: Callable[[Block], Block]
    ) -> "Blocks":
        """`count` new blocks. Each row goes, in order, to the one that `assign` gives it."""


class Partition(Protocol):
    """A part of a source that can be read by itself, piece by piece."""

    def pieces(self) -> Iterator[Any]: ...

    def receipt(self) -> Any:
        """What was read, once the pieces have run out."""


class Engine(Protocol):
    def load(
        self,
        partitions: Iterable[Partition],
        parse: Callable[[Any], tuple[Any, Result]],
        watch: Callable[[Result], None],
    ) -> tuple[Blocks, list[tuple[list[Result], Any]]]:
        """Parse every piece into a block and a summary, which `watch` sees as it comes.

        Returns the blocks, and for each partition its summaries and its receipt.
        """
