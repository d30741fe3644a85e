"""What every source provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import pyarrow as pa

from reportgen.arrays import Array
from reportgen.results.data import Layout

PIECE_CELLS = 1_000_000
HEAD_ROWS = 1_000


@dataclass(frozen=True)
class Request:
    places: Mapping[str, int]  # the config's name for a column, to its place in the header
    numbers: frozenset[str] = frozenset()  # columns that can only be meant as numbers
    # Columns known to hold plain decimals, to their mark. A source may convert these itself.
    decimals: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cells:
    """Some rows of the requested columns, as text or as the source typed them."""

    columns: Mapping[str, pa.Array]
    lines: Array | None = None  # where each row stands in the file

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def read(self) -> "Cells":
        return self


class Piece(Protocol):
    def read(self) -> Cells:
        """The costly part of reading, which may run on another thread."""


@dataclass
class Receipt:
    name: str
    sha256: str | None = None  # of the bytes; None where the source has only rows
    totals_rows: int = 0
    note_rows: int = 0


class Source(ABC):
    """One file, sheet, frame or query."""

    name: str
    header: Sequence[str]
    layout: Layout
    # The first cells of every text column, which may show the file's decimal mark.
    text_sample: Sequence[Sequence[str]] = ()

    @abstractmethod
    def head(self, request: Request) -> Cells:
        """The first rows, from which types are guessed."""

    @abstractmethod
    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Piece]:
        """All rows. Fills in `receipt` on the way."""

    def close(self) -> None:  # noqa: B027
        """Let go of anything held open."""


class Scan:
    """One reading of one table."""

    def __init__(self, table: Source, request: Request) -> None:
        self._table, self._request = table, request
        self._receipt = Receipt(table.name)

    def pieces(self) -> Iterator[Piece]:
        self._receipt = Receipt(self._table.name)
        return self._table.pieces(self._request, self._receipt)

    def receipt(self) -> Receipt:
        return self._receipt


def piece_rows(request: Request) -> int:
    return max(PIECE_CELLS // len(request.places), 1)


def in_pieces(cells: Cells, rows: int) -> Iterator[Cells]:
    for start in range(0, max(len(cells), 1), rows):
        columns = {name: values[start : start + rows] for name, values in cells.columns.items()}
        yield Cells(columns, None if cells.lines is None else cells.lines[start : start + rows])


def cell_text(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e17 else repr(float(value))
    return str(value).removesuffix(" 00:00:00")
