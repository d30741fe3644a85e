"""Parquet files, alone or as the parts of a partitioned folder."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.arrow import from_numbers, from_texts, is_text
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.grid import folded
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    DeclaredLevels,
    Receipt,
    Request,
    Source,
    caption_places,
    piece_rows,
)
from reportgen.sources.typed import ordered_levels, plain, typed_cells

_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


class ParquetFile(Source):
    """Folders named KEY=VALUE above the file are columns: in a `folder` that was named as the
    data all of them, and otherwise those that the config names."""

    def __init__(
        self, path: Path, wanted: Collection[str], options: Data, folder: Path | None = None
    ) -> None:
        self.name = path.relative_to(folder).as_posix() if folder else path.name
        self._path, self._casts_to_doubles = path.absolute(), options.casts_to_doubles
        with reading(path, pa.ArrowException):
            self._schema = pq.read_schema(path)
        parents = Path(self.name).parent.parts if folder else self._path.parent.parts
        pairs = (part.split("=", 1) for part in takewhile(lambda p: "=" in p, reversed(parents)))
        sought = set(map(folded, wanted))
        self._keys = {
            unquote(key): "" if value == _NO_VALUE else unquote(value)
            for key, value in reversed(list(pairs))
            if unquote(key) not in self._schema.names and (folder or folded(key) in sought)
        }
        self.header = [*self._schema.names, *self._keys]
        self.layout = Layout(format="parquet")

    def _column(self, batch: pa.RecordBatch, place: int) -> pa.Array:
        name = self.header[place]
        if name in self._keys:
            return from_texts([self._keys[name]]).take(from_numbers(np.zeros(len(batch), int)))
        values = plain(batch[name], self._schema.field(place))
        is_inexact = values.type == pa.float32() or getattr(values.type, "scale", 0) > 0
        if self._casts_to_doubles and is_inexact:
            return values.cast(pa.float64(), safe=False)
        return values

    def _batches(self, request: Request, rows: int) -> Iterator[Cells]:
        texts = [place for place, kind in enumerate(self._schema.types) if is_text(kind)]
        places = {*request.places.values(), *caption_places(request, texts)}
        stored = [name for place, name in enumerate(self._schema.names) if place in places]
        with reading(self._path, pa.ArrowException), pq.ParquetFile(self._path) as file:
            if not file.metadata.num_rows:
                yield Cells({name: pa.nulls(0) for name in request.places})
            # One row group at a time: asked for all, Arrow keeps the earlier ones in memory.
            for group in range(file.num_row_groups):
                for batch in file.iter_batches(rows, [group], stored, False):
                    yield typed_cells(request, texts, partial(self._column, batch))

    def head(self, request: Request) -> Cells:
        return next(self._batches(request, HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        yield from self._batches(request, piece_rows(request))
        receipt.sha256 = file_sha256(self._path)

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        has_order = any(getattr(kind, "ordered", False) for kind in self._schema.types)
        return ordered_levels(self.head(request)) if has_order else {}
