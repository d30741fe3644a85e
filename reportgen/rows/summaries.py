"""What a pass over the rows gives for each block, and how those add up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import reduce
from operator import add
from typing import Any, Self

import numpy as np

from reportgen.blocks.block import Block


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


def repeated(function: Callable[[Block], Any], block: Block, frequency: str | None) -> Any:
    """The summary that `block` would have with each row repeated. Summaries add up, so it is
    built by doubling, from the binary digits of the counts."""
    if not (frequency and len(block)):
        return function(block)
    counts, summary = block[frequency].astype(np.int64), None
    for digit in reversed(range(int(counts.max()).bit_length())):
        rows = block.take((counts >> digit) & 1 == 1)
        doubled = None if summary is None else summary + summary
        summary = total([doubled, function(rows) if len(rows) else None])
    return summary
