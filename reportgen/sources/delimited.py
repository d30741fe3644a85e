"""Delimited text, plain or gzipped: its encoding, delimiter and header, then its chunks."""

import gzip
import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, cast

import chardet

from reportgen import limits
from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.files import HashingReader, check_unpacked, reading
from reportgen.sources.grid import (
    HEADER_SEARCH_ROWS,
    TAIL_ROWS,
    Header,
    filled,
    find_header,
    find_tail,
)
from reportgen.sources.records import ALIGNED, SPACES, Chunk, Dialect, count_of, records
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source

CHUNK_CHARACTERS = 6_000_000
_HEAD_BYTES = 4_000_000
_SEARCH_CHARACTERS = 100_000
_DELIMITERS = (",", ";", "\t", "|", SPACES, ALIGNED)
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
)


class DelimitedFile(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._path = path.name, path.absolute()
        with self._bytes() as (stream, _):
            start = stream.read(_HEAD_BYTES)
        self._encoding = options.encoding or _detect_encoding(start)
        lines = self._first_lines()
        delimiters = [options.delimiter] if options.delimiter else _DELIMITERS
        if options.delimiter == SPACES:
            delimiters = [SPACES, ALIGNED]
        # One column with decimal commas shows no semicolon.
        marks = "".join(lines).replace(",", ",;")
        found = [_Attempt(lines, mark, wanted) for mark in delimiters if mark in marks]
        best = max(found or [_Attempt(lines, delimiters[0], wanted)], key=_Attempt.merit)
        if best.header is None:
            raise DataError(f"{self.name} is empty. It needs a header row and rows of data.")
        self.header = best.header.names
        self._dialect = Dialect(self.name, best.delimiter, len(self.header))
        self._skipped_lines = best.ends[best.header.body - 1]
        self.text_sample = list(zip(*best.body(), strict=False))[:200]
        self.layout = Layout(
            format="text",
            encoding=self._encoding.lower().removesuffix("-sig"),
            delimiter=best.delimiter[0],
            header_line=([0, *best.ends][best.header.row]) + 1,
            subheader_rows=best.header.subheaders,
        )

    @contextmanager
    def _bytes(self) -> Iterator[tuple[IO[bytes], HashingReader]]:
        with reading(self._path), self._path.open("rb", buffering=0) as file:
            raw = HashingReader(file)
            stream = io.BufferedReader(raw)
            packed = self._path.suffix.lower() == ".gz"
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream) if packed else stream), raw

    @contextmanager
    def _text(self) -> Iterator[tuple[IO[str], HashingReader]]:
        try:
            with self._bytes() as (stream, raw):
                yield io.TextIOWrapper(stream, self._encoding), raw
        except UnicodeError as error:
            raise DataError(
                f"{self.name} is not {self._encoding} text throughout ({error}). "
                "Name its encoding in data.encoding, such as cp1252 or gb18030."
            ) from None

    def _line(self, text: IO[str]) -> str:
        line = text.readline(limits.LINE_BYTES)
        if len(line) >= limits.LINE_BYTES:
            raise DataError(
                f"{self.name} has a line of over {limits.LINE_BYTES:,} characters, the limit. "
                "Check that it is a table with one row per line."
            )
        return line

    def _first_lines(self) -> list[str]:
        lines: list[str] = []
        size = 0
        with self._text() as (text, _):
            while len(lines) < HEADER_SEARCH_ROWS and (
                size < _SEARCH_CHARACTERS or len(lines) < 12
            ):
                if not (line := self._line(text)):
                    break
                lines.append(line)
                size += len(line)
        if any("\0" in line for line in lines):
            raise DataError(
                f"{self.name} is not delimited text. Give it the extension of its real format, "
                "or name its encoding in data.encoding."
            )
        return lines

    def head(self, request: Request) -> Cells:
        size = min(50 * HEAD_ROWS * len(self.header) // 5, CHUNK_CHARACTERS)
        return next(self._chunks(request, Receipt(self.name), size)).read()

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Chunk]:
        return self._chunks(request, receipt, CHUNK_CHARACTERS)

    def _chunks(self, request: Request, receipt: Receipt, size: int) -> Iterator[Chunk]:
        with self._text() as (text, raw):
            for _ in range(self._skipped_lines):
                self._line(text)
            line, unpacked = self._skipped_lines + 1, 0
            pending = self._next_chunk(text, size)
            # A short remainder joins the chunk before it, so that one chunk holds the whole tail.
            while len(following := self._next_chunk(text, size)) >= size:
                unpacked += len(pending)
                check_unpacked(self._path, unpacked / raw.consumed * self._path.stat().st_size)
                yield Chunk(pending, line, self._dialect, request)
                line += count_of(b"\n", pending)
                pending = following
            receipt.sha256 = raw.digest.hexdigest()
            yield Chunk(
                self._without_tail(pending + following, receipt), line, self._dialect, request
            )

    def _next_chunk(self, text: IO[str], size: int) -> bytes:
        """About `size` characters, ending with a whole record."""
        parts = [text.read(size).encode(), self._line(text).encode()]
        quotes = sum(count_of(b'"', part) for part in parts)
        # A quote that no nearby line closes is an inch mark, not a cell with line breaks.
        while quotes % 2 and parts[-1] and len(parts) < 1_000:
            parts.append(self._line(text).encode())
            quotes += parts[-1].count(b'"')
        return b"".join(parts)

    def _without_tail(self, chunk: bytes, receipt: Receipt) -> bytes:
        padding = b" \t\n\x1a" + self._dialect.delimiter.encode()
        end = chunk.find(b"\n", len(chunk.rstrip(padding)))
        lines = (chunk if end < 0 else chunk[:end]).rsplit(b"\n", TAIL_ROWS)
        start = max(len(lines) - TAIL_ROWS, 0)
        # The first of these lines may be the end of a cell with line breaks.
        broken = [index for index in range(start, len(lines)) if lines[index].count(b'"') % 2]
        start = broken[0] + 1 if len(broken) % 2 else start
        last = [line.decode() + "\n" for line in lines[start:]]
        *cut, (closing, _) = list(records([*last, "\n"], self._dialect.delimiter)) or [([], 0)]
        if filled(closing) or (cut and cut[-1][1] < len(last)):
            return chunk  # with a quote left open, which reading it reports
        tail = find_tail([row for row, _ in cut], len(self.header))
        receipt.totals_rows, receipt.note_rows = tail.totals, tail.notes
        kept = [0, *(end for _, end in cut)][len(cut) - tail.rows]
        return b"\n".join([*lines[: start + kept], b""])


def _detect_encoding(start: bytes) -> str:
    found = chardet.detect(start, max_bytes=len(start) or 1, include_encodings=_ENCODINGS)
    # A plain start may go on in UTF-8, of which ASCII is a part.
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")


class _Attempt:
    """The first lines as one delimiter cuts them."""

    def __init__(self, lines: list[str], delimiter: str, wanted: Collection[str]) -> None:
        self.delimiter = delimiter
        cut = list(records(lines, delimiter))
        self._rows = [row for row, _ in cut]
        self.ends = [end for _, end in cut]
        self.header: Header | None = find_header(self._rows, wanted)
        if self.header and self._has_row_names(lines, self.header):
            self._rows[self.header.row].insert(0, "")
            self.header = find_header(self._rows, wanted)

    def _has_row_names(self, lines: list[str], header: Header) -> bool:
        """R's write.table starts each row with a quoted or counted name that has no header."""
        body = self._rows[header.row + 1 : -1]
        if len(body) < 2 or any(len(row) != len(header.names) + 1 for row in body):
            return False
        names = [row[0] for row in body]
        quoted = all(lines[end].startswith('"') for end in self.ends[header.row : -2])
        counted = self.delimiter != "," and names == [str(n + 1) for n in range(len(names))]
        return (
            any(row[-1] for row in body) and len(set(names)) == len(names) and (quoted or counted)
        )

    def merit(self) -> tuple[float, ...]:
        if self.header is None:
            return ()
        matches, several, regularity, width = self.header.merit
        return matches, several, regularity, self.delimiter not in (SPACES, ALIGNED), width

    def body(self) -> Iterator[list[str]]:
        assert self.header is not None
        whole = (
            row for row in self._rows[self.header.body :] if len(row) == len(self.header.names)
        )
        return islice(whole, 50)
