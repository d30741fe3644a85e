"""A pandas DataFrame."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from reportgen.results.data import Layout
from reportgen.sources.arrow import from_values, one_chunk
from reportgen.sources.grid import tidy
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    DeclaredLevels,
    Receipt,
    Request,
    Source,
    in_pieces,
    piece_rows,
)
from reportgen.sources.typed import ordered_levels, typed_cells

_UNNAMED_INDEX = -1  # no config can name it, but it may label a total


class Frame(Source):
    def __init__(self, frame: pd.DataFrame) -> None:
        self.name, self._frame = "DataFrame", frame
        # A named index is a column like any other.
        self._index = [
            n for n in frame.index.names if isinstance(n, str) and n not in frame.columns
        ]
        self.header = [tidy(str(name)) for name in [*frame.columns, *self._index]]
        self.layout = Layout(format="frame")
        self._read: dict[int, pa.Array] = {}

    def _column(self, place: int) -> pa.Array:
        if place not in self._read:
            width = len(self._frame.columns)
            values: Any
            if place == _UNNAMED_INDEX:
                values = self._frame.index.get_level_values(0)
            elif place < width:
                values = self._frame.iloc[:, place]
            else:
                values = self._frame.index.get_level_values(self._index[place - width])
            self._read[place] = _to_arrow(values)
        return self._read[place]

    def _cells(self, request: Request) -> Cells:
        texts = [place for place, dtype in enumerate(self._frame.dtypes) if dtype.kind in "OU"]
        if self._frame.index.dtype.kind in "OU":
            texts += range(len(self._frame.columns), len(self.header)) or [_UNNAMED_INDEX]
        return typed_cells(request, texts, self._column)

    def head(self, request: Request) -> Cells:
        return self._cells(request).part(0, HEAD_ROWS)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        return in_pieces(self._cells(request), piece_rows(request))

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        return ordered_levels(self._cells(request))


def _to_arrow(values: Any) -> pa.Array:
    if isinstance(values.dtype, pd.PeriodDtype):
        values = pd.PeriodIndex(values).to_timestamp()
    if isinstance(values.dtype, pd.CategoricalDtype) and values.dtype.categories.dtype.kind == "O":
        # Such as the intervals that pd.cut makes.
        labels = [str(label) for label in values.dtype.categories]
        if len(set(labels)) == len(labels):
            values = pd.Series(values).cat.rename_categories(labels)
    try:
        array = one_chunk(pa.array(values))
        stored = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        # Arrow rounds whole numbers that stand among floats.
        is_mixed = values.dtype == object and pa.types.is_floating(stored)
        if not (isinstance(stored, pa.BaseExtensionType) or is_mixed):
            return array
    except (pa.ArrowException, TypeError, OverflowError, UnicodeError):
        pass
    return from_values(
        [None if gap else cell for cell, gap in zip(values, values.isna(), strict=True)]
    )
