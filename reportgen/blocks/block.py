"""A block of typed rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Array

_WIDEST_IDS = 100


def id_array(ids: Sequence[bytes]) -> Array:
    """Of one width, which is quick, unless a long id would make every row take its room."""
    return np.array(ids, object if max(map(len, ids), default=0) > _WIDEST_IDS else "S")


@dataclass(frozen=True)
class Block:
    """Numbers and dates (in days) are floats, NaN where missing; categories are codes, -1."""

    rows: Array  # row numbers in the source, from 1
    columns: dict[str, Array]
    ids: Array | None = None  # UTF-8 bytes
    start: int = 0  # how many used rows come before this block's own
    lead: int = 0  # leading rows borrowed from before it, for lags

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> Array:
        return self.columns[name]

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def having(self, columns: Mapping[str, Array]) -> "Block":
        return replace(self, columns={**self.columns, **columns})

    @property
    def nbytes(self) -> int:
        arrays = [self.rows, *self.columns.values(), *([] if self.ids is None else [self.ids])]
        outside = (
            sum(map(len, self.ids)) if self.ids is not None and self.ids.dtype == object else 0
        )
        return outside + sum(array.nbytes for array in arrays)

    def take(self, index: Array | slice) -> "Block":
        columns = {name: values[index] for name, values in self.columns.items()}
        return Block(self.rows[index], columns, None if self.ids is None else self.ids[index])

    def placed(self, start: int, lead: int = 0) -> "Block":
        return replace(self, start=start, lead=lead)

    def missing(self, name: str) -> Array:
        values = self.columns[name]
        blank: Array = np.isnan(values) if values.dtype.kind == "f" else values < 0
        return blank

    def names(self, index: Array | slice = slice(None)) -> list[str]:
        """What rows are called: their id, or their number where they have none."""
        numbers = self.rows[index].tolist()
        ids = [b""] * len(numbers) if self.ids is None else self.ids[index].tolist()
        return [name.decode() or str(number) for name, number in zip(ids, numbers, strict=True)]


def concatenate(blocks: Sequence[Block]) -> Block:
    first = blocks[0]
    if len(blocks) == 1:
        return first
    columns = {name: np.concatenate([block[name] for block in blocks]) for name in first.columns}
    ids = [block.ids for block in blocks if block.ids is not None]
    rows = np.concatenate([block.rows for block in blocks])
    return Block(rows, columns, np.concatenate(ids) if ids else None)
