"""Parquet files."""

from collections.abc import Collection, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source, piece_rows
from reportgen.sources.typed import without_total


class ParquetFile(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._path = path.name, path.absolute()
        with reading(path, pa.ArrowException):
            self._schema = pq.read_schema(path)
        self.header = self._schema.names
        self.layout = Layout(format="parquet")

    def _batches(self, request: Request, rows: int) -> Iterator[Cells]:
        stored = {name: self.header[place] for name, place in request.places.items()}
        with reading(self._path, pa.ArrowException), pq.ParquetFile(self._path) as file:
            if not file.metadata.num_rows:
                yield Cells({name: pa.nulls(0) for name in stored})
            # One row group at a time: asked for all, Arrow keeps the earlier ones in memory.
            for group in range(file.num_row_groups):
                for batch in file.iter_batches(rows, [group], list(stored.values()), False):
                    yield Cells({name: batch[column] for name, column in stored.items()})

    def head(self, request: Request) -> Cells:
        return next(self._batches(request, HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        yield from without_total(self._batches(request, piece_rows(request)), receipt)
        receipt.sha256 = file_sha256(self._path)
