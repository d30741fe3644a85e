"""Stata, SPSS and SAS files."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from reportgen.errors import missing_extra
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.arrow import from_values
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    Receipt,
    Request,
    Source,
    in_pieces,
    piece_rows,
)
from reportgen.sources.typed import without_total

FORMATS = {
    ".dta": ("stata", "read_dta"),
    ".sav": ("spss", "read_sav"),
    ".zsav": ("spss", "read_sav"),
    ".por": ("spss", "read_por"),
    ".sas7bdat": ("sas", "read_sas7bdat"),
    ".xpt": ("sas", "read_xport"),
}


class StatisticalFile(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._path = path.name, path.absolute()
        kind, self._reader = FORMATS[path.suffix.lower()]
        self._options = {"encoding": options.encoding} if options.encoding else {}
        _, about = self._read(metadataonly=True)
        self.header = about.column_names
        self._value_labels = about.variable_value_labels
        self.layout = Layout(format=kind)
        self._loaded: Cells | None = None

    def _read(self, **options: Any) -> Any:
        try:
            import pyreadstat
        except ImportError:
            raise missing_extra(f"Reading {self.name}", "stats-files") from None
        damage = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError)
        with reading(self._path, *damage):
            read = getattr(pyreadstat, self._reader)
            return read(str(self._path), output_format="dict", **self._options, **options)

    def _cells(self, request: Request) -> Cells:
        """Whole columns, since only all of a column's values show whether each has a label."""
        if self._loaded is None or self._loaded.columns.keys() != request.places.keys():
            stored = {name: self.header[place] for name, place in request.places.items()}
            data, _ = self._read(usecols=list(stored.values()))
            columns = {}
            for name, column in stored.items():
                values = [None if value != value else value for value in data[column]]
                labels = {} if name in request.numbers else self._value_labels.get(column, {})
                if labels and set(values) - {None} <= set(labels):
                    columns[name] = from_values([labels.get(v) for v in values]).dictionary_encode()
                else:
                    columns[name] = from_values(values)
            self._loaded = Cells(columns)
        return self._loaded

    def head(self, request: Request) -> Cells:
        return next(in_pieces(self._cells(request), HEAD_ROWS))

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        receipt.sha256 = file_sha256(self._path)
        return without_total(in_pieces(self._cells(request), piece_rows(request)), receipt)
