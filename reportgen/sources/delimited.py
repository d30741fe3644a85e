"""Delimited text: its header, then its chunks."""

from collections.abc import Collection, Iterator
from pathlib import Path

from reportgen.errors import DataError
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.asides import Asides, comment_mark
from reportgen.sources.chunks import Chunk, Dialect
from reportgen.sources.grid import HEADER_SEARCH_ROWS, filled, folded
from reportgen.sources.records import CACHED_BYTES, count_of, records
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source
from reportgen.sources.tail import TAIL_ROWS, find_tail
from reportgen.sources.text_files import NAME_ENCODING, TextFile, TextStream, UnsureEncoding
from reportgen.sources.text_layout import best_cut

CHUNK_CHARACTERS = 6_000_000
_COLUMNS_A_CHUNK, _LARGEST_SCALE = 400, 4
_SEARCH_CHARACTERS = 100_000
_LONGEST_PREAMBLE = 10_000  # lines of comments above the header


class DelimitedFile(Source):
    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self.name, self._options = path.name, options
        self._file = TextFile(path, options.encoding, wanted)
        above, lines = self._first_lines()
        cut = best_cut(lines, wanted, options)
        if cut.header is None:
            where = f" on line {options.header_line}" if options.header_line else ""
            raise DataError.quoting_no_row(
                f"{self.name} is empty{where}. It needs a header row and rows of data."
            )
        cut.refuse_doubt(self.name)
        self.header = cut.header.names
        self.is_encoding_unsure = self._is_encoding_unsure(wanted)
        asides = Asides.of(self.name, self.header, cut.body(), options)
        self._skipped_lines = above + cut.ends[cut.header.body]
        self._dialect = Dialect(
            self.name, cut.delimiter, asides, self.is_encoding_unsure, self._skipped_lines + 1
        )
        self.text_sample = list(zip(*cut.body(), strict=False))[:200]
        self.layout = Layout(
            format="text",
            encoding=self._file.encoding_name,
            delimiter=cut.delimiter[0],
            header_line=None if options.names else above + cut.ends[cut.header.row] + 1,
            subheader_rows=cut.header.subheaders,
        )

    def _is_encoding_unsure(self, wanted: Collection[str]) -> bool:
        """A name that the config spells as the header does confirms the guess."""
        beyond_ascii = {folded(name) for name in wanted if not name.isascii()}
        if not self._file.is_guess or beyond_ascii & set(map(folded, self.header)):
            return False
        if beyond_ascii:
            raise UnsureEncoding.quoting_no_row(
                f"{self.name} is in an encoding that can't be told for sure. {NAME_ENCODING}"
            )
        return True

    def _first_lines(self) -> tuple[int, list[str]]:
        """How many lines are passed over, and those after them among which the header is."""
        lines: list[str] = []
        above, size, options = 0, 0, self._options
        mark = comment_mark(options) if not options.header_line else None
        with self._file.opened() as text:
            while above + 1 < (options.header_line or 0) and text.line():
                above += 1
            while len(lines) < HEADER_SEARCH_ROWS and (
                size < _SEARCH_CHARACTERS or len(lines) < 12
            ):
                if above + len(lines) == options.last_line or not (line := text.line()):
                    break
                lines.append(line)
                size += len(line)
                is_preamble = len(lines) == HEADER_SEARCH_ROWS // 2 and above < _LONGEST_PREAMBLE
                if (
                    is_preamble
                    and mark
                    and all(
                        one.startswith(mark + " ") or one.strip() in ("", mark) for one in lines
                    )
                ):
                    above, lines, size = above + len(lines) - 20, lines[-20:], 0
        if any("\0" in line for line in lines):
            raise DataError.quoting_no_row(
                f"{self.name} is not delimited text. Give it the extension of its real format, "
                "or name its encoding in data.encoding."
            )
        return above, lines

    def head(self, request: Request) -> Cells:
        size = min(50 * HEAD_ROWS * len(self.header) // 5, CHUNK_CHARACTERS)
        return next(self._chunks(request, Receipt(self.name), size)).read()

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Chunk]:
        # Each column of a chunk has a fixed cost, which a few hundred rows would not repay.
        scale = min(1 + len(request.places) // _COLUMNS_A_CHUNK, _LARGEST_SCALE)
        return self._chunks(request, receipt, scale * CHUNK_CHARACTERS)

    def _chunks(self, request: Request, receipt: Receipt, size: int) -> Iterator[Chunk]:
        with self._file.opened() as text:
            for _ in range(self._skipped_lines):
                text.line()
            line = self._skipped_lines + 1
            pending = self._next_chunk(text, size, line)
            following_line = line + count_of(b"\n", pending)
            # A short remainder joins the chunk before it, so that one chunk holds the whole tail.
            while len(following := self._next_chunk(text, size, following_line)) >= size:
                yield Chunk(pending, line, self._dialect, request)
                line, pending = following_line, following
                following_line += count_of(b"\n", pending)
            receipt.sha256 = text.sha256()
            yield Chunk(
                self._without_tail(pending + following, receipt), line, self._dialect, request
            )

    def _next_chunk(self, text: TextStream, size: int, first_line: int) -> bytes:
        """About `size` characters, ending with a whole record."""
        sizes = (min(CACHED_BYTES, size - done) for done in range(0, size, CACHED_BYTES))
        parts = [*(text.read(part).encode() for part in sizes), text.line().encode()]
        quotes = sum(count_of(b'"', part) for part in parts)
        # A quote that no nearby line closes is an inch mark, not a cell with line breaks.
        while quotes % 2 and parts[-1] and len(parts) < 1_000:
            parts.append(text.line().encode())
            quotes += parts[-1].count(b'"')
        chunk = b"".join(parts)
        if self._options.last_line is None:
            return chunk
        left = max(self._options.last_line - first_line + 1, 0)
        return b"".join(chunk.splitlines(keepends=True)[:left])

    def _without_tail(self, chunk: bytes, receipt: Receipt) -> bytes:
        padding = b" \t\n\x1a" + self._dialect.delimiter.encode()
        end = chunk.find(b"\n", len(chunk.rstrip(padding)))
        above = end = len(chunk) if end < 0 else end
        for _ in range(TAIL_ROWS):
            above = chunk.rfind(b"\n", 0, max(above, 0))
        lines = chunk[above + 1 : end].split(b"\n")
        # The first of these lines may be the end of a cell with line breaks.
        broken = [index for index, line in enumerate(lines) if line.count(b'"') % 2]
        start = broken[0] + 1 if len(broken) % 2 else 0
        last = [line.decode() + "\n" for line in lines[start:]]
        *cut, (closing, _) = list(records([*last, "\n"], self._dialect.delimiter)) or [([], 0)]
        if filled(closing) or (cut and cut[-1][1] < len(last)):
            return chunk  # with a quote left open, which reading it reports
        tail = find_tail([row for row, _ in cut], len(self.header), self._options)
        receipt.totals_rows, receipt.note_rows = tail.totals, tail.notes
        kept = [0, *(end for _, end in cut)][len(cut) - tail.rows]
        size = above + 1 + sum(len(line) + 1 for line in lines[: start + kept])
        return chunk[:size].ljust(size, b"\n")  # the last line may have had no end
