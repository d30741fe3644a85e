"""A table in memory that speaks Arrow's stream protocol, as those of polars and DuckDB do."""

from collections.abc import Iterator, Mapping

import pyarrow as pa

from reportgen.results.data import Layout
from reportgen.sources.arrow import is_text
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
from reportgen.sources.typed import ordered_levels, plain, typed_cells


class ArrowTable(Source):
    def __init__(self, frame: object) -> None:
        self.name, self._table = "DataFrame", pa.table(frame)
        self.header = list(map(tidy, self._table.column_names))
        self.layout = Layout(format="frame")

    def _cells(self, request: Request, table: pa.Table) -> Cells:
        texts = [place for place, kind in enumerate(table.schema.types) if is_text(kind)]
        return typed_cells(request, texts, lambda place: plain(table[place], table.field(place)))

    def head(self, request: Request) -> Cells:
        return self._cells(request, self._table.slice(0, HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        return in_pieces(self._cells(request, self._table), piece_rows(request))

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        return ordered_levels(self.head(request))
