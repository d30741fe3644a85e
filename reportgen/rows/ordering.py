"""Putting the rows in time order within each series, without holding them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.errors import DataError, listing, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.vocabulary import Vocabulary

TIME = "\0time"  # a column of each row's place in time, when the time column is a category
_KEYS_PER_BLOCK = 64
_SORTED_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class Order:
    column: str  # the one that `order_by` names
    time: str  # the one that has its place in time
    panel: str | None

    def keys(self, block: Block) -> Array:
        """Complex numbers sort by their real part, then their imaginary part."""
        return np.asarray((block[self.panel] if self.panel else 0) + 1j * block[self.time])

    def sort(self, block: Block) -> Block:
        keys = [block[self.time], *([block[self.panel]] if self.panel else [])]
        return block.take(np.lexsort(keys))


@dataclass(frozen=True)
class KeySample:
    """Some of a block's keys, with its first and last, and whether it is sorted."""

    keys: Array
    in_order: bool

    @classmethod
    def of(cls, block: Block, order: Order | None) -> "KeySample":
        if order is None or not len(block):
            return cls(np.zeros(0, complex), True)
        keys = order.keys(block)
        picks = np.linspace(0, len(keys) - 1, min(len(keys), _KEYS_PER_BLOCK)).round().astype(int)
        return cls(keys[picks], bool((keys[1:] >= keys[:-1]).all()))


def _part(block: Block, order: Order, splitters: Array) -> Array:
    return np.searchsorted(splitters, order.keys(block)).astype(np.int16)


def in_time_order(
    blocks: Blocks, order: Order, samples: Sequence[KeySample], cells: int
) -> Blocks | None:
    """A sample sort, or None where the rows are in order already."""
    filled = [sample.keys for sample in samples if len(sample.keys)]
    joined = all(before[-1] <= after[0] for before, after in pairwise(filled))
    if joined and all(sample.in_order for sample in samples):
        return None
    keys = np.sort(np.concatenate(filled))
    parts = min(len(filled), 1 + cells // _SORTED_BLOCK_CELLS, 30_000)
    splitters = keys[np.arange(1, parts) * len(keys) // parts]
    return blocks.regroup(partial(_part, order=order, splitters=splitters), parts, order.sort)


def time_ranks(binding: Binding, vocabulary: Vocabulary, file: str) -> Array:
    """For a time column of labels, each code's place: as `levels` lists them, or by their
    numbers."""
    name = binding.roles["order_by"]
    labels, declared = vocabulary.labels[name], binding.setting(name).levels
    if declared:
        places = {level: place for place, level in enumerate(declared)}
        return np.array([*(places.get(label, -1) for label in labels), np.nan])
    if name in vocabulary.ordered:
        return np.array([*range(len(labels)), np.nan])
    numbers = [re.findall("[0-9]+", label) for label in labels]
    alike = len({re.sub("[0-9]+", "0", label) for label in labels}) == 1
    if not (alike and all(len(found) == 1 or (found and len(found[0]) == 4) for found in numbers)):
        raise DataError(
            f"{file}: order_by needs numbers or dates, but {name} has "
            f"{listing(list(map(quoted, labels)), most=4)}. Give data.date_format for dates, "
            f"or list the values in time order in columns.{name}.levels.",
            f"{file}: order_by needs numbers or dates, but {name} has other text.",
        )
    ranked = sorted(range(len(labels)), key=lambda code: [int(part) for part in numbers[code]])
    return np.array([*np.argsort(ranked), np.nan])


def with_time(block: Block, name: str, ranks: Array) -> Block:
    return replace(block, columns=block.columns | {TIME: ranks[block[name]]})
