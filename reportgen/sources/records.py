"""Cutting a chunk of delimited text into cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from reportgen.errors import DataError, quoted
from reportgen.sources.arrow import from_mask, from_texts, one_chunk, to_mask
from reportgen.sources.grid import filled
from reportgen.sources.source import Cells, Request
from reportgen.sources.spellings import looks_like_value

SPACES = " "  # any run of spaces
ALIGNED = "  "  # two or more, so that a cell may hold single ones
_GAPS = {SPACES: r"[ \t]+", ALIGNED: r" *\t *| {2,}"}
_PARSE_BYTES = 500_000  # at a time, which stays in the cache; a longer row is read the slow way
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NULL", "?", "-"]


def count_of(byte: bytes, text: bytes) -> int:
    """Several times as fast as bytes.count, and lets other threads run."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(byte))) if byte in text else 0


def _with_tabs(line: str, delimiter: str) -> str:
    return re.sub(rf'("[^"]*")|{_GAPS[delimiter]}', lambda gap: gap[1] or "\t", line.strip()) + "\n"


def records(lines: Iterable[str], delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Each record, with the number of the line on which it ends. Stops at a cell past all
    reason."""
    if delimiter in _GAPS:
        lines, delimiter = [_with_tabs(line, delimiter) for line in lines], "\t"
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield row, reader.line_num
    except csv.Error:
        return


@dataclass(frozen=True)
class Dialect:
    file: str
    delimiter: str
    width: int


@dataclass(frozen=True)
class Chunk:
    text: bytes  # UTF-8, with \n line ends
    first_line: int
    dialect: Dialect
    request: Request

    def read(self) -> Cells:
        """By Arrow where the rows are regular, which is many times faster; else one by one."""
        for decimals in ([self.request.decimals] if self.request.decimals else []) + [{}]:
            try:
                if (cells := self._read_regular(dict(decimals))) is not None:
                    return cells
            except pa.ArrowInvalid:
                continue
        return self._read_irregular()

    def _read_regular(self, decimals: dict[str, str]) -> Cells | None:
        text, delimiter = self.text, self.dialect.delimiter
        quotes = b'"' in text
        if quotes and (delimiter in _GAPS or delimiter.encode() + b' "' in text):
            return None
        if delimiter in _GAPS:
            text = re.sub(_GAPS[delimiter].encode(), b"\t", text)
            text, delimiter = re.sub(rb"(?m)^[\t ]|[\t ]$", b"", text), "\t"
        mark = next(iter(decimals.values()), ".")
        types = {
            str(place): pa.float64() if decimals.get(name) == mark else pa.string()
            for name, place in self.request.places.items()
        }
        table = arrow_csv.read_csv(
            pa.BufferReader(text),
            arrow_csv.ReadOptions(
                use_threads=False,
                block_size=_PARSE_BYTES,
                column_names=[str(place) for place in range(self.dialect.width)],
            ),
            arrow_csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=quotes, ignore_empty_lines=False
            ),
            arrow_csv.ConvertOptions(
                check_utf8=False,
                column_types=types,
                include_columns=list(types),
                null_values=_COMMON_MISSING,
                decimal_point=mark,
            ),
        )
        # Cells with line breaks shift the line numbers, and may be a quote left open.
        if quotes and len(table) != count_of(b"\n", text):
            return None
        columns = {
            name: one_chunk(table[str(place)]) for name, place in self.request.places.items()
        }
        return self._without_empty_rows(columns)

    def _without_empty_rows(self, columns: dict[str, pa.Array]) -> Cells:
        size = len(next(iter(columns.values())))
        lines = np.arange(self.first_line, self.first_line + size)
        empty = np.ones(size, bool)
        for values in sorted(columns.values(), key=lambda values: values.type == pa.string()):
            if values.type == pa.string():
                empty &= ~to_mask(
                    pc.binary_length(pc.utf8_trim_whitespace(values)).cast(pa.bool_())
                )
            else:
                empty &= to_mask(values.is_null())
            if not empty.any():
                return Cells(columns, lines)
        # A row with something in an unused column is a row of missing values, not an empty one.
        source, padding = self.text.split(b"\n"), b' \t"' + self.dialect.delimiter.encode()
        empty[empty] = [not source[index].strip(padding) for index in np.flatnonzero(empty)]
        keep = from_mask(~empty)
        return Cells({name: values.filter(keep) for name, values in columns.items()}, lines[~empty])

    def _read_irregular(self) -> Cells:
        source = [line + "\n" for line in self.text.decode().split("\n")]
        width, places = self.dialect.width, list(self.request.places.values())
        rows, lines, done = [], [], 0
        short: list[tuple[list[str], int]] = []
        complete: list[str] = []
        for row, end in records(source, self.dialect.delimiter):
            if end > done + 1 and (end == len(source) or self._are_whole_rows(source[done:end])):
                break
            if filled(row):
                self._check_width(row, done, source[done])
                if len(row) < width:
                    short.append((row, done))
                elif not complete:
                    complete = row
                rows.append([row[place] if place < len(row) else "" for place in places])
                lines.append(self.first_line + done)
            done = end
        if done < len(source):
            raise DataError(
                f"{self.dialect.file}, line {self.first_line + done}: a quote opens here and is "
                f"not closed: {quoted(source[done].strip())}. "
                "Close it, or double a quote in a cell."
            )
        # Many short rows are a program's way with empty cells. A rare one may have lost any of its
        # numbers, so the rest may have slid into the wrong columns.
        for row, index in short if complete and len(short) <= max(len(rows) // 50, 1) else ():
            if max(places) < len(row) and looks_like_value(complete[len(row)].strip()):
                raise self._wrong_width(
                    row, index, source[index], "Give it a cell for each column."
                )
        columns = {
            name: from_texts([row[index] for row in rows])
            for index, name in enumerate(self.request.places)
        }
        return Cells(columns, np.array(lines, dtype=np.int64))

    def _are_whole_rows(self, lines: list[str]) -> bool:
        """Whether two stray quotes, such as ditto marks, have joined these lines into one."""
        gaps = {line.count(self.dialect.delimiter) for line in lines}
        return gaps == {self.dialect.width - 1} and self.dialect.width > 1 + (len(lines) == 2)

    def _check_width(self, row: list[str], index: int, line: str) -> None:
        width, spaced = self.dialect.width, self.dialect.delimiter in _GAPS
        if filled(row[width:]):
            fix = "Quote any cell that holds the delimiter, and give every column a header."
        elif spaced and len(row) < width:
            fix = "Between spaces an empty cell can't be placed: write NA in it."
        else:
            return
        raise self._wrong_width(row, index, line, fix)

    def _wrong_width(self, row: list[str], index: int, line: str, fix: str) -> DataError:
        return DataError(
            f"{self.dialect.file}, line {self.first_line + index}: it has {len(row)} cells, but "
            f"the header has {self.dialect.width}: {quoted(line.strip())}. {fix}"
        )
