"""Stata, SPSS and SAS files."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.errors import missing_extra
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.arrow import cell_text, from_values
from reportgen.sources.files import file_sha256, reading
from reportgen.sources.source import (
    HEAD_ROWS,
    Cells,
    DeclaredLevels,
    Receipt,
    Request,
    Source,
    caption_places,
    in_pieces,
    piece_rows,
)
from reportgen.sources.typed import typed_cells

FORMATS = {
    ".dta": ("stata", "read_dta"),
    ".sav": ("spss", "read_sav"),
    ".zsav": ("spss", "read_sav"),
    ".por": ("spss", "read_por"),
    ".sas7bdat": ("sas", "read_sas7bdat"),
    ".xpt": ("sas", "read_xport"),
}
_NO_ANSWER = re.compile(
    r"(?i)\W*(refus\w+|do(n.?t| not) know|dk|n/?a|missing|unknown|inapplicable|no (answer|response)"
    r"|not (applicable|asked|answered|stated|known))\b.*"
)
# Display formats that mark a date, each with the moment and the step that it counts from and in.
_DATE_UNITS: dict[str, list[tuple[str, Any]]] = {
    "stata": [
        ("%-?t?d", ("1960-01-01", (1, "D"))),
        ("%-?t[cC]", ("1960-01-01", (1, "ms"))),
        ("%-?tw", "week"),
        ("%-?tm", ("1960-01", (1, "M"))),
        ("%-?tq", ("1960-01", (3, "M"))),
        ("%-?th", ("1960-01", (6, "M"))),
    ],
    "sas": [
        (
            "DATETIME|DATEAMPM|DT[A-Z]|[BE]8601D[TNZX]|IS8601D[TNZ]|NLDATM|MDYAMPM",
            ("1960-01-01", (1, "s")),
        ),
        (
            "DATE|DDMM|MMDD|MMYY|YYM|YYQ|YYWEEK|MON(YY|NAME|TH)|WEEK|WORDDAT|JUL|QTR|YEAR|DAY|DOWNAME"
            "|NLDATE|EURDF|[BE]8601DA|IS8601DA",
            ("1960-01-01", (1, "D")),
        ),
    ],
    "spss": [("[AEJS]?DATE|MOYR|QYR|WKYR|YMDHMS", ("1582-10-14", (1, "s")))],
}


class StatisticalFile(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._path = path.name, path.absolute()
        kind, self._reader = FORMATS[path.suffix.lower()]
        self._options = {"encoding": options.encoding} if options.encoding else {}
        self._keeps_singles = not options.casts_to_doubles
        self._missing = {code.removesuffix(".0") for code in options.missing or ()}
        _, self._about = self._read(metadataonly=True)
        self.header = self._about.column_names
        self.layout = Layout(format=kind)
        self._loaded: tuple[object, tuple[Cells, dict[str, DeclaredLevels]]] | None = None

    def _read(self, **options: Any) -> Any:
        try:
            import pyreadstat
        except ImportError:
            raise missing_extra(f"Reading {self.name}", "stats-files") from None
        damage = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError)
        with reading(self._path, *damage):
            read = getattr(pyreadstat, self._reader)
            return read(str(self._path), output_format="dict", **self._options, **options)

    def _load(self, request: Request) -> tuple[Cells, dict[str, DeclaredLevels]]:
        """Whole columns, since only all of a column's values show whether each has a label."""
        if self._loaded is not None and self._loaded[0] == (
            request.places,
            request.numbers,
            request.plain_numbers,
        ):
            return self._loaded[1]
        types = self._about.readstat_variable_types
        texts = [place for place, name in enumerate(self.header) if types[name] == "string"]
        places = {*request.places.values(), *caption_places(request, texts)}
        data, _ = self._read(usecols=[self.header[place] for place in places])
        names = {place: name for name, place in request.places.items()}
        levels = {}

        def column(place: int) -> pa.Array:
            stored, name = self.header[place], names.get(place, "")
            values = [None if value != value else value for value in data[stored]]
            is_plain = name in request.plain_numbers
            is_two = name in request.classes and len(set(values) - {None}) == 2
            is_number = is_plain or (name in request.numbers and not is_two)
            if not is_number and (labels := self._labels(stored, values)):
                codes = [] if types[stored] == "string" else list(labels)
                levels[name] = DeclaredLevels(list(labels.values()), codes)
                return from_values([labels.get(value) for value in values]).dictionary_encode()
            if not is_plain and (dates := self._dates(stored, values)) is not None:
                return dates
            found = from_values(values)
            is_single = types[stored] == "float" and pa.types.is_floating(found.type)
            return found.cast(pa.float32()) if is_single and self._keeps_singles else found

        cells = typed_cells(request, texts, column)
        self._loaded = (request.places, request.numbers, request.plain_numbers), (cells, levels)
        return cells, levels

    def _labels(self, column: str, values: list[Any]) -> dict[Any, str]:
        """By code, if every value that isn't missing has one."""
        defined = self._about.variable_value_labels.get(column, {})
        present = {
            value
            for value in (set(values) - {None, ""} if defined else ())
            if cell_text(value) not in self._missing
        }
        if not present <= defined.keys():
            return {}
        labels = {code: defined[code].strip() for code in sorted(present)}
        repeats = Counter(labels.values())
        return {
            code: f"{label} ({cell_text(code)})" if repeats[label] > 1 else label
            for code, label in labels.items()
        }

    def _dates(self, column: str, values: list[Any]) -> pa.Array | None:
        """The reader converts only the commonest display formats."""
        display = self._about.original_variable_types.get(column) or ""
        unit = next(
            (u for form, u in _DATE_UNITS[self.layout.format] if re.match(form, display)), None
        )
        if unit is None or not all(isinstance(value, int | float | None) for value in values):
            return None
        counts = np.array(values, dtype=float)
        known = np.abs(counts) < 1e15
        whole = np.floor(counts[known]).astype(np.int64)
        if unit == "week":  # Stata has 52 in every year
            moments = np.datetime64("1960") + whole // 52 + (whole % 52 * 7).astype("m8[D]")
        else:
            epoch, step = unit
            moments = np.datetime64(epoch) + whole * np.timedelta64(*step)
        stamps = np.zeros(len(counts), "M8[ms]")
        stamps[known] = moments
        return pa.array(stamps, mask=~known)

    def head(self, request: Request) -> Cells:
        return self._load(request)[0].part(0, HEAD_ROWS)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        receipt.sha256 = file_sha256(self._path)
        return in_pieces(self._load(request)[0], piece_rows(request))

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        return self._load(request)[1]

    def non_answers(self, place: int) -> Mapping[float, str]:
        labels = self._about.variable_value_labels.get(self.header[place], {})
        return {
            code: label
            for code, label in labels.items()
            if not isinstance(code, str) and _NO_ANSWER.fullmatch(label.strip())
        }
