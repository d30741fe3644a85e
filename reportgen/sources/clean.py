"""The clean CSV that `--format data` writes, read back."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from reportgen.arrays import Array
from reportgen.settings.data import Data
from reportgen.sources.delimited import DelimitedFile
from reportgen.sources.files import reading
from reportgen.sources.source import Cells, Piece, Receipt, Request, Source

SIGNATURE = '\ufeff"",'.encode()


def guarded(text: str) -> str:
    """With an apostrophe in front where a spreadsheet would take it for a formula."""
    risky = re.match(r"[-=+@'\t\r]", text) and not re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text)
    return "'" + text if risky else text


def row_numbers(path: Path) -> Array:
    """The first, unnamed column: where each row stood in the original data."""
    with reading(path, pa.ArrowException):
        table = arrow_csv.read_csv(
            path,
            parse_options=arrow_csv.ParseOptions(newlines_in_values=True),
            convert_options=arrow_csv.ConvertOptions(
                include_columns=[""], column_types={"": pa.int64()}, null_values=[]
            ),
        )
    return np.array(table[0].to_pylist(), dtype=np.int64)


class CleanFile(Source):
    """`absent` names the columns that the config mentions but never reads."""

    def __init__(self, path: Path, absent: Collection[str] = ()) -> None:
        self._file = DelimitedFile(path, [], Data(encoding="utf-8-sig", delimiter=","))
        self.name, self.layout = self._file.name, self._file.layout
        stored = [name.removeprefix("'") for name in self._file.header]
        folded = {name.casefold() for name in stored}
        self.header = [*stored, *(name for name in absent if name.casefold() not in folded)]

    def head(self, request: Request) -> Cells:
        return _unguarded(self._file.head(request))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Piece]:
        return map(_unguarded, self._file.pieces(request, receipt))


def _unguarded(piece: Piece) -> Cells:
    cells = piece.read()
    columns = {
        name: pc.replace_substring_regex(values, "^'(.*)", r"\1", max_replacements=1)
        if values.type in (pa.string(), pa.large_string())
        else values
        for name, values in cells.columns.items()
    }
    return replace(cells, columns=columns)
