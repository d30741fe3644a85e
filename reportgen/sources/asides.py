"""What stands among a table's rows and is not one: comments, the header again, another table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.errors import DataError, quoted
from reportgen.settings.data import Data
from reportgen.sources.grid import Row, filled, folded, value_places
from reportgen.sources.spellings import MISSING, PLACEHOLDER, TOTAL, label_shape, looks_like_value

NO_COMMENTS = "none"
GAPS_EXAMINED = 300  # in a file with an empty line after every row, the rest are like these
ROWS_AFTER_GAP = 8
_ROWS_TO_A_CODE = 5  # labels of one shape, such as S1 to S5
_TITLE = re.compile(r"(?i).*[:：]|(table|tabelle|tableau|表) ?[0-9一二三四五].*")


def comment_mark(options: Data) -> str | None:
    return None if options.comment == NO_COMMENTS else options.comment or "#"


@dataclass(frozen=True)
class Asides:
    file: str
    header: tuple[str, ...]  # folded
    figures: tuple[int, ...]  # the columns of numbers or dates
    mark: str | None  # what a comment starts with
    is_declared: bool
    labels: tuple[str, ...]  # the first cells of the first rows

    @classmethod
    def of(cls, file: str, header: Row, first_rows: Sequence[Row], options: Data) -> "Asides":
        rows = [row for row in first_rows if filled(row)]
        mark = comment_mark(options)
        if not options.comment and 2 * sum(row[0].startswith("#") for row in rows) > len(rows):
            # Rows named #1, #2 and so on, unless they are a block of remarks.
            full = [row for row in rows if row[0].startswith("#") and len(filled(row)) > 1]
            mark = None if 2 * len(full) > len(rows) else mark
        figures = value_places([row for row in rows if not row[0].startswith(mark or "\0")])
        labels = tuple(row[0].strip() for row in rows if len(filled(row)) > 1)
        names = tuple(map(folded, header))
        return cls(file, names, tuple(figures), mark, bool(options.comment), labels)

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

    def refuse_title(self, rows: Sequence[Row], lines: Sequence[int], end: int) -> None:
        """As `refuse_second_table`, for one with a title and no header. There are rows above."""
        shown = [(row, line) for row, line in zip(rows, lines, strict=True) if filled(row)]
        below = [(row, line) for row, line in shown if len(filled(row)) > 1]
        if (self.is_declared and not self.mark) or not below or shown[0] == below[0]:
            return
        (title, line), (first, start) = shown[0], below[0]
        if not any(map(looks_like_value, self._under_figures(first))):
            return
        # In some files an empty line follows every row.
        has_gap = start - end - 1 > shown.index(below[0])
        is_apart = has_gap and (len(below) < 2 or below[1][1] == start + 1)
        if self._is_title(title, [row for row, _ in below], is_apart):
            cause = f"{self.file} seems to have a second table, with a title on line {line}"
            fix = (
                f"Set data.last_line: {end} to read the first, or data.header_line: {start - 1} "
                "and data.names to read that one. If it is all one table, set data.comment: none."
            )
            raise DataError(
                f"{cause}, {quoted(filled(title)[0])}, and no header. {fix}", f"{cause}. {fix}"
            )

    def _is_title(self, row: Row, below: Sequence[Row], is_apart: bool) -> bool:
        """A lone cell may also be the name of a row whose figures are missing."""
        text, following = filled(row)[0], tuple(cells[0].strip() for cells in below)
        shapes = {label_shape(label) for label in self.labels}
        if MISSING.fullmatch(text) or TOTAL.fullmatch(text) or text in (*self.labels, *following):
            return False
        if looks_like_value(text) and self._under_figures(row):
            return is_apart and len(row) < len(below[0])
        if label_shape(text) in shapes:
            return False
        if is_apart or _TITLE.fullmatch(text):
            return True
        if len(self.header) < 3 or not row[0].strip():
            return False
        is_unpadded = len(row) == 1 and all(len(cells) == len(self.header) for cells in below)
        among_codes = _ROWS_TO_A_CODE * len(shapes) <= len(set(self.labels))
        starts_again = following[:2] == self.labels[:2] and len(set(following[:2])) == 2
        return is_unpadded or among_codes or starts_again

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
