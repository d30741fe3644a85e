"""Putting the rows in time order within each series, without holding them all."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks
from reportgen.errors import DataError, listing, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.vocabulary import Vocabulary
from reportgen.rows.periods import in_parts, parts_per_year

TIME = "\0time"  # a column of each row's place in time, when the time column is a category
_KEYS_PER_BLOCK = 64
_SORTED_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class Order:
    column: str  # the one that `order_by` names
    panel: str | None
    places: Array | None = None  # for a column of labels, each code's place in time

    @property
    def time(self) -> str:
        """The column that has a row's place in time."""
        return self.column if self.places is None else TIME

    def timed(self, block: Block) -> Block:
        return (
            block if self.places is None else block.having({TIME: self.places[block[self.column]]})
        )

    def keys(self, block: Block) -> Array:
        """Complex numbers sort by their real part, then their imaginary part. Blanks go last."""
        keys = np.zeros(len(block), complex)
        keys.imag = np.nan_to_num(block[self.time], nan=np.inf)
        if self.panel:
            keys.real = np.nan_to_num(block[self.panel], nan=np.inf)
        return keys

    def sort(self, block: Block) -> Block:
        keys = [block[self.time], *([block[self.panel]] if self.panel else [])]
        return block.take(np.lexsort(keys))


def order_of(binding: Binding, vocabulary: Vocabulary, file: str) -> Order | None:
    time, panel = binding.roles.get("order_by"), binding.roles.get("panel")
    if time is None:
        return None
    return Order(
        time, panel, _places(binding, vocabulary, file) if time in vocabulary.labels else None
    )


def _some_keys(block: Block, order: Order) -> tuple[Array, bool]:
    """With the first and the last, and whether the block is sorted."""
    keys = order.keys(block)
    picks = np.linspace(0, len(keys) - 1, min(len(keys), _KEYS_PER_BLOCK)).round().astype(int)
    return keys[picks], bool((keys[1:] >= keys[:-1]).all())


def _part(block: Block, order: Order, splitters: Array) -> Array:
    return np.searchsorted(splitters, order.keys(block)).astype(np.int16)


def in_time_order(blocks: Blocks, order: Order, cells: int) -> Blocks:
    """A sample sort, unless the rows are in order already."""
    samples = list(blocks.map(partial(_some_keys, order=order)))
    filled = [keys for keys, _ in samples if len(keys)]
    joined = all(before[-1] <= after[0] for before, after in pairwise(filled))
    if joined and all(in_order for _, in_order in samples):
        return blocks
    keys = np.sort(np.concatenate(filled))
    parts = min(len(filled), 1 + cells // _SORTED_BLOCK_CELLS, 30_000)
    splitters = keys[np.arange(1, parts) * len(keys) // parts]
    return blocks.regroup(partial(_part, order=order, splitters=splitters), parts, order.sort)


def _places(binding: Binding, vocabulary: Vocabulary, file: str) -> Array:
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
    parts = np.array([[float(part) for part in found] for found in numbers])
    if parts.shape[1] == 1:
        return np.append(parts[:, 0], np.nan)
    if parts.shape[1] == 2 and (per_year := parts_per_year(parts[:, 1])):
        return np.append(in_parts(parts[:, 0], parts[:, 1], per_year), np.nan)
    return np.append(np.argsort(np.lexsort(parts.T[::-1])), np.nan)
