"""What every source provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import pyarrow as pa

from reportgen.arrays import Array
from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.sources.arrow import from_mask
from reportgen.sources.files import FileStamp

PIECE_CELLS = 1_000_000
HEAD_ROWS = 1_000
_LABEL_COLUMNS = 6


@dataclass(frozen=True)
class Request:
    places: Mapping[str, int]  # the config's name for a column, to its place in the header
    numbers: frozenset[str] = frozenset()  # columns that can only be meant as numbers
    plain_numbers: frozenset[str] = frozenset()  # declared to be numbers, whatever they show
    # Columns known to hold plain decimals, to their mark. A source may convert these itself.
    decimals: Mapping[str, str] = field(default_factory=dict)
    classes: frozenset[str] = frozenset()  # of `numbers`, those that may be two labels instead


@dataclass(frozen=True)
class Cells:
    """Some rows of the requested columns, as text or as the source typed them."""

    columns: Mapping[str, pa.Array]
    lines: Array | None = None  # where each row stands in the file
    # The columns that may label a row as a total, requested or not, by their place in the header.
    captions: Mapping[int, pa.Array] = field(default_factory=dict)
    note_rows: int = 0  # comments and repeated headers that stood among these rows

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def read(self) -> "Cells":
        return self

    def only(self, keep: Array) -> "Cells":
        mask = from_mask(keep)
        return Cells(
            {name: values.filter(mask) for name, values in self.columns.items()},
            None if self.lines is None else self.lines[keep],
            {place: values.filter(mask) for place, values in self.captions.items()},
            self.note_rows,
        )

    def part(self, start: int, end: int) -> "Cells":
        return Cells(
            {name: values[start:end] for name, values in self.columns.items()},
            None if self.lines is None else self.lines[start:end],
            {place: values[start:end] for place, values in self.captions.items()},
        )


@dataclass(frozen=True)
class DeclaredLevels:
    """A category as its source defines it."""

    labels: Sequence[str]  # in order
    codes: Sequence[float] = ()  # the number that each label stands for, in Stata and SPSS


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
    is_encoding_unsure = False
    stamp: FileStamp | None = None  # the file as it was when it was opened

    @abstractmethod
    def head(self, request: Request) -> Cells:
        """The first rows, from which types are guessed."""

    @abstractmethod
    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Piece]:
        """All rows. Fills in `receipt` on the way."""

    def unreadable(self, place: int) -> DataError | None:
        """Why this column can't be requested, if it can't."""
        return None

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        return {}

    def non_answers(self, place: int) -> Mapping[float, str]:
        """A column's codes whose label says that they are no value, such as 9 for Refused."""
        return {}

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
        yield cells.part(start, start + rows)


def caption_places(request: Request, text_places: Iterable[int]) -> list[int]:
    """Of the columns of text, those that are read anyway and the first few others."""
    requested = set(request.places.values())
    return [
        place
        for rank, place in enumerate(sorted(set(text_places)))
        if rank < _LABEL_COLUMNS or place in requested
    ]
