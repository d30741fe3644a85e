"""A pandas DataFrame."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.sources.arrow import from_values, one_chunk
from reportgen.sources.grid import TAIL_ROWS, is_total, tidy
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    Receipt,
    Request,
    Source,
    in_pieces,
    piece_rows,
)


class Frame(Source):
    def __init__(self, frame: object) -> None:
        if not isinstance(frame, pd.DataFrame):
            raise DataError(f"data must be a DataFrame or a path, not a {type(frame).__name__}.")
        self.name, self._frame = "DataFrame", frame
        # A named index is a column like any other.
        self._index = [
            n for n in frame.index.names if isinstance(n, str) and n not in frame.columns
        ]
        self.header = [tidy(str(name)) for name in [*frame.columns, *self._index]]
        self.layout = Layout(format="frame")
        self._totals = int(self._ends_with_total())
        self._read: dict[int, pa.Array] = {}

    def _ends_with_total(self) -> bool:
        if not len(self._frame):
            return False
        last = self._frame.iloc[-TAIL_ROWS:]
        places = [place for place, dtype in enumerate(last.dtypes) if dtype.kind == "O"]
        columns = [last.index.tolist()] + [last.iloc[:, place].tolist() for place in places]
        rows = [
            [c if isinstance(c, str) else "" for c in row] for row in zip(*columns, strict=True)
        ]
        return is_total(rows[-1], rows[:-1])

    def _column(self, place: int) -> pa.Array:
        if place not in self._read:
            width = len(self._frame.columns)
            values: Any
            if place < width:
                values = self._frame.iloc[:, place]
            else:
                values = self._frame.index.get_level_values(self._index[place - width])
            self._read[place] = _to_arrow(values)[: len(self._frame) - self._totals]
        return self._read[place]

    def _cells(self, request: Request) -> Cells:
        return Cells({name: self._column(place) for name, place in request.places.items()})

    def head(self, request: Request) -> Cells:
        return next(in_pieces(self._cells(request), HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        receipt.totals_rows = self._totals
        return in_pieces(self._cells(request), piece_rows(request))


def _to_arrow(values: Any) -> pa.Array:
    if isinstance(values.dtype, pd.PeriodDtype):
        values = pd.PeriodIndex(values).to_timestamp()
    try:
        array = one_chunk(pa.array(values))
        stored = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        if not isinstance(stored, pa.BaseExtensionType):
            return array
    except (pa.ArrowException, TypeError, OverflowError, UnicodeError):
        pass
    return from_values(
        [None if gap else cell for cell, gap in zip(values, values.isna(), strict=True)]
    )
