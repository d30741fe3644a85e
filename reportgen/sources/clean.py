"""The clean CSV that `--format data` writes, read back."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from reportgen.arrays import Array
from reportgen.results.data import DataSummary
from reportgen.settings.data import Data
from reportgen.sources.arrow import is_text
from reportgen.sources.delimited import DelimitedFile
from reportgen.sources.files import reading
from reportgen.sources.source import Cells, DeclaredLevels, Piece, Receipt, Request, Source

SIGNATURE = '\ufeff"",'.encode()
_AS_WRITTEN = Data(encoding="utf-8-sig", delimiter=",", header_line=1, comment="none", totals=[])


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
    """`absent` names the columns that the config mentions but never reads. What a CSV can't show
    of the original comes from the report's `account` of it."""

    def __init__(self, path: Path, absent: Collection[str], account: DataSummary) -> None:
        self._file, self._account = DelimitedFile(path, [], _AS_WRITTEN), account
        self.name, self.layout = self._file.name, self._file.layout
        stored = [name.removeprefix("'") for name in self._file.header]
        folded = {name.casefold() for name in stored}
        self.header = [*stored, *(name for name in absent if name.casefold() not in folded)]

    def head(self, request: Request) -> Cells:
        return self._restored(self._file.head(self._with_singles(request)))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Piece]:
        return map(self._restored, self._file.pieces(self._with_singles(request), receipt))

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        orders = {name: DeclaredLevels(order) for name, order in self._account.level_orders.items()}
        return orders | {
            name: DeclaredLevels(
                order := self._account.level_orders.get(name, list(codes)),
                [codes.get(label, np.nan) for label in order],
            )
            for name, codes in self._account.level_codes.items()
        }

    def _with_singles(self, request: Request) -> Request:
        singles = dict.fromkeys(self._account.single_precision, ".")
        return replace(request, decimals={**request.decimals, **singles})

    def _restored(self, piece: Piece) -> Cells:
        def restored(name: str, values: pa.Array) -> pa.Array:
            if is_text(values.type):
                return pc.replace_substring_regex(values, "^'(.*)", r"\1", max_replacements=1)
            return values.cast(pa.float32()) if name in self._account.single_precision else values

        cells = piece.read()
        columns = {name: restored(name, values) for name, values in cells.columns.items()}
        return replace(cells, columns=columns, captions={})
