"""JSON: an object on each line, or one list of objects."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.grid import folded
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source
from reportgen.sources.text_files import TextFile
from reportgen.sources.typed import cells_of_rows

_CHUNK_CHARACTERS = 4_000_000
_PIECE_ROWS = 20_000


class JsonFile(Source):
    """A key that an object lacks is blank in it, and nested keys are joined with dots."""

    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._file = path.name, TextFile(path, options.encoding or "utf-8-sig")
        keys: dict[str, None] = {}
        absent = set(map(folded, wanted))
        for count, (_, record) in enumerate(self._records(Receipt(self.name))):
            if not record.keys() <= keys.keys():
                keys |= dict.fromkeys(record)
                absent -= set(map(folded, record))
            if count >= HEAD_ROWS and not absent:
                break
        if not keys:
            raise DataError.quoting_no_row(f"{self.name} is empty. It needs rows of data.")
        self.header = list(keys)
        self.layout = Layout(format="json", encoding=self._file.encoding_name)

    def _records(self, receipt: Receipt) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each with its line, or its place in the list."""
        number = 0
        with self._file.opened() as text:
            while chunk := text.read(_CHUNK_CHARACTERS) + text.line():
                if not number and chunk.lstrip().startswith("["):
                    chunk += "".join(iter(lambda: text.read(_CHUNK_CHARACTERS), ""))
                    for place, item in enumerate(self._parsed(chunk, 1), 1):
                        yield place, self._flat(item, place)
                    continue
                for line in chunk.removesuffix("\n").split("\n"):
                    number += 1
                    if line.strip():
                        yield number, self._flat(self._parsed(line, number), number)
            receipt.sha256 = text.sha256()

    def _parsed(self, text: str, line: int) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise self._not_rows(line + getattr(error, "lineno", 1) - 1) from None

    def _not_rows(self, line: int) -> DataError:
        return DataError.quoting_no_row(
            f"{self.name}, line {line}: this is not a row in JSON. "
            "The file needs one object on each line, or one list of objects."
        )

    def _flat(self, record: Any, line: int) -> dict[str, Any]:
        if not isinstance(record, dict):
            raise self._not_rows(line)
        while dict in map(type, record.values()):
            parts = (
                {f"{key}.{inner}": item for inner, item in value.items()}
                if isinstance(value, dict)
                else {key: value}
                for key, value in record.items()
            )
            record = {key: value for part in parts for key, value in part.items()}
        return dict(record)

    def _batches(self, request: Request, receipt: Receipt, size: int) -> Iterator[Cells]:
        records = self._records(receipt)
        while batch := list(islice(records, size)):
            rows = [list(map(record.get, self.header)) for _, record in batch]
            yield replace(cells_of_rows(rows, request), lines=np.array([n for n, _ in batch]))

    def head(self, request: Request) -> Cells:
        return next(self._batches(request, Receipt(self.name), HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        return self._batches(request, receipt, _PIECE_ROWS)
