"""What stands among a table's rows and is not one: comments, the header again, another table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.errors import DataError, quoted
from reportgen.settings.data import Data
from reportgen.sources.grid import Row, filled, folded, value_places
from reportgen.sources.spellings import MISSING, PLACEHOLDER, looks_like_value

NO_COMMENTS = "none"
GAPS_EXAMINED = 300  # in a file with an empty line after every row, the rest are like these
ROWS_AFTER_GAP = 8


def comment_mark(options: Data) -> str | None:
    return None if options.comment == NO_COMMENTS else options.comment or "#"


@dataclass(frozen=True)
class Asides:
    file: str
    header: tuple[str, ...]  # folded
    figures: tuple[int, ...]  # the columns of numbers or dates
    mark: str | None  # what a comment starts with
    is_declared: bool

    @classmethod
    def of(cls, file: str, header: Row, first_rows: Sequence[Row], options: Data) -> "Asides":
        rows = [row for row in first_rows if filled(row)]
        mark = comment_mark(options)
        if not options.comment and 2 * sum(row[0].startswith("#") for row in rows) > len(rows):
            # Rows named #1, #2 and so on, unless they are a block of remarks.
            full = [row for row in rows if row[0].startswith("#") and len(filled(row)) > 1]
            mark = None if 2 * len(full) > len(rows) else mark
        figures = value_places([row for row in rows if not row[0].startswith(mark or "\0")])
        return cls(file, tuple(map(folded, header)), tuple(figures), mark, bool(options.comment))

    def is_comment(self, row: Row, line: int) -> bool:
        first = row[0].lstrip() if row else ""
        if not (self.mark and first.startswith(self.mark)):
            return False
        if self.is_declared:
            return True
        if MISSING.fullmatch(first.strip()) and first.strip("# "):
            return False  # a spreadsheet's error
        is_set_off = re.match(r"#+(\s|$)", first) is not None
        if not any(map(looks_like_value, self._under_figures(row[1:], 1))):
            return is_set_off or 0 in self.figures or len(row) < len(self.header)
        if len(row) < len(self.header) and is_set_off:
            return True
        if is_set_off or 0 in self.figures:
            raise DataError(
                f"{self.file}, line {line}: {quoted(first)} starts like a comment, but has a row's "
                'cells. Set data.comment: "#" to leave such lines out, or none to read them.',
                f"{self.file}, line {line}: it starts like a comment, but has a row's cells.",
            )
        return False

    def _under_figures(self, cells: Row, first: int = 0) -> list[str]:
        return filled([cells[p - first] for p in self.figures if 0 <= p - first < len(cells)])

    def repeats_header(self, row: Row) -> bool:
        names = [name for name in self.header if name]
        return len(names) > 1 and [folded(cell) for cell in filled(row)] == names

    def refuse_second_table(self, rows: Sequence[Row], lines: Sequence[int], end: int) -> None:
        """`rows` follow an empty line or a title, above which the table may `end`."""
        wide = [place for place, row in enumerate(rows) if len(filled(row)) > 1]
        if len(wide) < 2 or not self._is_header(rows[wide[0]], rows[wide[1]]):
            return
        line = lines[wide[0]]
        raise DataError.quoting_no_row(
            f"{self.file} has a second table, with its header on line {line}. Set data.last_line: "
            f"{end} to read the first, or data.header_line: {line} to read that one. If they are "
            "parts of one table, join them under one header."
        )

    def _is_header(self, row: Row, below: Row) -> bool:
        cells = filled(row)
        if self.repeats_header(row):
            return True
        if not any(map(looks_like_value, filled(below))):
            return False
        years = [int(cell) for cell in cells if re.fullmatch("(19|20)[0-9]{2}", cell)]
        if len(years) >= max(len(cells) - 1, 2):
            return years == list(range(years[0], years[0] + len(years)))
        words = [
            cell
            for cell in self._under_figures(row)
            if not (MISSING.fullmatch(cell) or PLACEHOLDER.fullmatch(cell))
        ]
        no_figures = not any(re.match(r"\W*[0-9]", cell) for cell in cells)
        return no_figures and len(set(words)) == len(words) > 0
