"""Cutting a chunk of delimited text into cells."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from reportgen.errors import DataError, quoted
from reportgen.sources.arrow import from_texts, one_chunk, to_mask
from reportgen.sources.asides import GAPS_EXAMINED, ROWS_AFTER_GAP, Asides
from reportgen.sources.grid import filled
from reportgen.sources.records import GAPS, count_of, records, shifted_row
from reportgen.sources.source import Cells, Request, caption_places
from reportgen.sources.spellings import looks_like_value
from reportgen.sources.text_files import NAME_ENCODING

_PARSE_BYTES = 500_000  # at a time, which stays in the cache; a longer row is read the slow way
_PARSE_BYTES_A_COLUMN = 3_000  # so that each gets a few hundred cells at a time
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NULL", "?", "-"]
# Signs and lone accents that the Latin encodings all spell alike are safe to use.
_BEYOND_ASCII = "[^\\x00-\\x7f€£°\u00a0–—‘’“”áâäçéëíîóôöúüßÁÄÇÉÖÜ]|[À-ÿ]{2}"


@dataclass(frozen=True)
class Dialect:
    file: str
    delimiter: str
    asides: Asides
    is_encoding_unsure: bool
    first_line: int  # below the header

    @property
    def width(self) -> int:
        return len(self.asides.header)


@dataclass(frozen=True)
class Chunk:
    text: bytes  # UTF-8, with \n line ends
    first_line: int
    dialect: Dialect
    request: Request

    @cached_property
    def _caption_places(self) -> list[int]:
        """A total's label may also stand under a first column of years or dates."""
        figures = set(self.dialect.asides.figures) - {0, 1}
        return caption_places(self.request, set(range(self.dialect.width)) - figures)

    def read(self) -> Cells:
        """By Arrow where the rows are regular, which is many times faster; else one by one."""
        cells = self._by_arrow()
        if cells is None or self._may_have_asides(cells):
            text, asides = self._without_asides()
            if asides:
                rest = replace(self, text=text)
                cells = replace(rest._by_arrow() or rest._read_irregular(), note_rows=asides)
            elif cells is None:
                cells = self._read_irregular()
        if self.dialect.is_encoding_unsure:
            self._refuse_garbled(cells)
        return cells

    def _by_arrow(self) -> Cells | None:
        for decimals in ([self.request.decimals] if self.request.decimals else []) + [{}]:
            try:
                if (cells := self._read_regular(dict(decimals))) is not None:
                    return cells
            except pa.ArrowInvalid:
                continue
        return None

    def _may_have_asides(self, cells: Cells) -> bool:
        """A quick look, which spares a clean chunk the search line by line."""
        asides = self.dialect.asides
        if cells.lines is None or not len(cells):
            return False
        has_gaps = cells.lines[-1] - self.first_line >= len(cells)
        if has_gaps or (asides.mark and asides.mark.encode() in self.text):
            return True
        # A title, padded to the table's width.
        padding = (self.dialect.delimiter * (self.dialect.width - 1) + "\n").encode()
        if self.dialect.width > 2 and _has_blanks(cells) and padding in self.text:
            return True
        # A header again, or another table's, has words under the figures.
        figures = set(asides.figures)
        under = [
            values for name, values in cells.columns.items() if self.request.places[name] in figures
        ]
        return all(
            values.type == pa.string()
            and to_mask(pc.match_substring_regex(values, r"^\s*\pL")).any()
            for values in under
        )

    def _without_asides(self) -> tuple[bytes, int]:
        """With their lines emptied, so that the others keep their numbers, and their count."""
        asides, delimiter = self.dialect.asides, self.dialect.delimiter
        lines = self.text.decode().split("\n")
        marked = [
            bool(asides.mark and line.lstrip(' \t"').startswith(asides.mark)) for line in lines
        ]
        quotes = (0 if line.startswith(asides.mark or "\0") else line.count('"') for line in lines)
        starts = [
            i for i, n in enumerate(accumulate(quotes, initial=0)) if n % 2 == 0 and i < len(lines)
        ]

        def row(index: int) -> list[str]:
            return next(records([lines[index] + "\n"], delimiter), ([], 0))[0]

        name = max(asides.header, key=len).split(" ")[0]
        emptied = {
            i for i in starts if marked[i] and asides.is_comment(row(i), self.first_line + i)
        }
        padding, gaps, last = ' \t"' + delimiter, 0, -1
        for index in starts:
            if index in emptied:
                continue
            bare = lines[index].strip(padding)
            has_cells = delimiter[0] in bare or "\t" in bare
            is_one_quote = (
                lines[index][:1] == '"' == lines[index].rstrip(delimiter)[-1:] and '"' not in bare
            )
            if not bare or ((is_one_quote or not has_cells) and self.dialect.width > 1):
                if index == last + 1 and (gaps := gaps + 1) <= GAPS_EXAMINED:
                    after = [
                        i for i in range(index, len(lines))[:ROWS_AFTER_GAP] if i not in emptied
                    ]
                    numbers = [self.first_line + i for i in after]
                    rows, end = list(map(row, after)), self.first_line + last
                    asides.refuse_second_table(rows, numbers, end)
                    if end >= self.dialect.first_line:
                        asides.refuse_title(rows, numbers, end)
                continue
            last = index
            if name in bare.casefold() and asides.repeats_header(row(index)):
                emptied.add(index)
        kept = ("" if index in emptied else line for index, line in enumerate(lines))
        return "\n".join(kept).encode(), len(emptied)

    def _refuse_garbled(self, cells: Cells) -> None:
        texts = [from_texts(list(cells.columns)), *cells.columns.values()]
        for values in texts:
            if pa.types.is_floating(values.type):
                continue
            if (found := to_mask(pc.match_substring_regex(values, _BEYOND_ASCII))).any():
                cause = f"{self.dialect.file} is in an encoding that can't be told for sure"
                cell = quoted(values[int(found.argmax())].as_py())
                raise DataError(
                    f"{cause}, so {cell} may be garbled. {NAME_ENCODING}",
                    summary=f"{cause}. {NAME_ENCODING}",
                )

    def _read_regular(self, decimals: dict[str, str]) -> Cells | None:
        text, delimiter = self.text, self.dialect.delimiter
        quotes = b'"' in text
        if quotes and (delimiter in GAPS or (b" " in text and delimiter.encode() + b' "' in text)):
            return None
        if delimiter in GAPS:
            text = re.sub(GAPS[delimiter].encode(), b"\t", text)
            text, delimiter = re.sub(rb"(?m)^[\t ]|[\t ]$", b"", text), "\t"
        mark = next(iter(decimals.values()), ".")
        types = {str(place): pa.string() for place in self._caption_places} | {
            str(place): pa.float64() if decimals.get(name) == mark else pa.string()
            for name, place in self.request.places.items()
        }
        table = arrow_csv.read_csv(
            pa.BufferReader(text),
            arrow_csv.ReadOptions(
                use_threads=False,
                block_size=max(_PARSE_BYTES, _PARSE_BYTES_A_COLUMN * len(types)),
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
        captions = {
            int(place): one_chunk(table[place]) for place in types if types[place] == pa.string()
        }
        return self._without_empty_rows(columns, captions)

    def _without_empty_rows(
        self, columns: dict[str, pa.Array], captions: dict[int, pa.Array]
    ) -> Cells:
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
                return Cells(columns, lines, captions)
        # A row with something in an unused column is a row of missing values, not an empty one.
        source, padding = self.text.split(b"\n"), b' \t"' + self.dialect.delimiter.encode()
        empty[empty] = [not source[index].strip(padding) for index in np.flatnonzero(empty)]
        return Cells(columns, lines, captions).only(~empty)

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
                rows.append(row)
                lines.append(self.first_line + done)
            done = end
        if done < len(source):
            raise DataError(
                f"{self.dialect.file}, line {self.first_line + done}: a quote opens here and is "
                f"not closed: {quoted(source[done].strip())}. "
                "Close it, or double a quote in a cell.",
                f"{self.dialect.file}: a quote is not closed.",
            )
        # Many short rows are a program's way with empty cells. A rare one may have lost any of its
        # numbers, so the rest may have slid into the wrong columns.
        for row, index in short if complete and len(short) <= max(len(rows) // 50, 1) else ():
            if max(places) < len(row) and looks_like_value(complete[len(row)].strip()):
                raise self._wrong_width(
                    row, index, source[index], "Give it a cell for each column."
                )
        if (shifted := shifted_row(rows, width, self.dialect.delimiter)) is not None:
            line = lines[shifted]
            raise DataError(
                f"{self.dialect.file}, line {line}: it has a cell more than other rows: "
                f"{quoted(source[line - self.first_line].strip())}. "
                "Quote any cell that holds the delimiter, such as 1,200, and give each row a cell "
                "for each column.",
                f"{self.dialect.file}, line {line}: it has a cell more than other rows.",
            )
        texts = {
            place: from_texts([row[place] if place < len(row) else "" for row in rows])
            for place in {*places, *self._caption_places}
        }
        columns = {name: texts[place] for name, place in self.request.places.items()}
        return Cells(columns, np.array(lines, dtype=np.int64), texts)

    def _are_whole_rows(self, lines: list[str]) -> bool:
        """Whether two stray quotes, such as ditto marks, have joined these lines into one."""
        gaps = {line.count(self.dialect.delimiter) for line in lines}
        return gaps == {self.dialect.width - 1} and self.dialect.width > 1 + (len(lines) == 2)

    def _check_width(self, row: list[str], index: int, line: str) -> None:
        width, spaced = self.dialect.width, self.dialect.delimiter in GAPS
        if filled(row[width:]):
            fix = (
                "Quote any cell that holds the delimiter, and give every column a header. See "
                "data.row_names, data.comment and data.last_line if that is not the cause."
            )
        elif spaced and len(row) < width:
            fix = "Between spaces an empty cell can't be placed: write NA in it."
        else:
            return
        raise self._wrong_width(row, index, line, fix)

    def _wrong_width(self, row: list[str], index: int, line: str, fix: str) -> DataError:
        return DataError(
            f"{self.dialect.file}, line {self.first_line + index}: it has {len(row)} cells, but "
            f"the header has {self.dialect.width}: {quoted(line.strip())}. {fix}",
            f"{self.dialect.file}: a row has another number of cells than the header.",
        )


def _has_blanks(cells: Cells) -> bool:
    return all(
        values.null_count for values in cells.columns.values() if values.type == pa.float64()
    )
