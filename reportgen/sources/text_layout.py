"""The delimiter and the header, as the first lines of delimited text show them."""

import re
from collections.abc import Collection
from itertools import islice

from reportgen.errors import DataError, quoted
from reportgen.settings.data import Data
from reportgen.sources.asides import comment_mark
from reportgen.sources.grid import Header, filled, find_header, folded
from reportgen.sources.records import ALIGNED, SPACES, records
from reportgen.sources.spellings import NUMBER, looks_like_value

_DELIMITERS = (",", ";", "\t", "|", SPACES, ALIGNED)
_COUNTER = re.compile(
    r"(?i)|#|[int]|.*(id|no\.?|nr|num|number|name|index|rank|row|obs|case|day|week|month|period"
    r"|year|time|trial|run|sample|subject|序号|编号)"
)
_ROW_LABEL = re.compile(
    r"(?i)\W*|.*(name|label|title|code|key|sku|ref|date|stamp|quarter|country|state|region|city"
    r"|town|county|district|province|area|site|place|location|address|station|store|shop|branch"
    r"|company|firm|brand|product|item|model|make|customer|client|account|order|invoice|user|email"
    r"|employee|person|patient|student|player|team|school|species|gene|symbol|ticker|file|who"
    r"|description|名称?|日期|时间|月份|地区|城市|省份?|国家|店|产品|代码)s?\W*"
)
_REMARKS = re.compile(r"(?i)(notes?|comments?|remarks?|memo|备注)")


class FirstLines:
    """The first lines as one delimiter cuts them."""

    def __init__(
        self, lines: list[str], delimiter: str, wanted: Collection[str], options: Data
    ) -> None:
        self.delimiter, self._lines, self._options = delimiter, lines, options
        cut = list(records(lines, delimiter))
        self._rows = [row for row, _ in cut]
        self.ends = [0, *(end for _, end in cut)]  # the lines before each row
        self._doubt: str | None = None
        self._wanted = set(map(folded, wanted))
        self.header: Header | None = find_header(self._rows, wanted, options)
        if self.header is None or options.names:
            return
        if self._drops_mark(self.header):
            del self._rows[self.header.row][0]
        elif self._has_row_names(self.header):
            self._rows[self.header.row].insert(0, "")
        else:
            return
        self.header = find_header(self._rows, wanted, options)

    def _below(self, header: Header) -> list[list[str]]:
        """Without the last, which may be a note or cut short."""
        rows = [row for row in self._rows[header.body :] if filled(row) and row[0][:1] != "#"]
        return rows[:-1] if len(rows) > 2 else rows

    def _drops_mark(self, header: Header) -> bool:
        """Between spaces, the # before a header would be the name of the first column."""
        row, body = self._rows[header.row], self._below(header)
        if self.delimiter not in (SPACES, ALIGNED) or not (row and re.fullmatch("[#%]+", row[0])):
            return False
        if all(len(cells) == len(row) - 1 for cells in body):
            return True
        if comment_mark(self._options) and not _counts([cells[0] for cells in body]):
            self._doubt = (
                f"its header seems to be the comment {quoted(' '.join(row))}, whose words don't "
                "match the columns one for one. List the columns' names in data.names, or give "
                "the header's line in data.header_line."
            )
        return False

    def _has_row_names(self, header: Header) -> bool:
        """R's write.table starts each row with a quoted or counted name that has no header."""
        if self._options.row_names is not None:
            return self._options.row_names
        body = self._below(header)
        if len(body) < 2 or any(len(row) != len(header.names) + 1 for row in body):
            return False
        names, first = [row[0] for row in body], self._lines[self.ends[header.body]]
        quoted_alone = first.startswith('"') and not re.search(r'.["][-0-9.]+"', first[1:])
        if len(set(names)) < len(names) and any(row[-1] for row in body):
            return False
        quoted_alone &= len(set(names)) == len(names)
        if any(row[-1] for row in body):
            return first.startswith('"') or (self.delimiter != "," and _counts(names))
        # An empty last column looks like a delimiter that ends each line.
        if (
            quoted_alone
            and all(map(str.isdecimal, names))
            and not _COUNTER.fullmatch(header.names[0])
        ):
            return True
        split = any(re.fullmatch("0[0-9]{2}([.][0-9]+)?", cell) for row in body for cell in row[1:])
        numbers_under_remarks = _REMARKS.fullmatch(header.names[-1]) and all(
            looks_like_value(row[-2]) for row in body
        )
        if split and self.delimiter == "," and _all_split(body):
            self._doubt = (
                "each row has one cell more than the header, as if a number such as 1,200 had "
                "lost its quotes. Quote it, or set data.row_names: false if the rows just end "
                "with a comma."
            )
        elif numbers_under_remarks or (
            (quoted_alone or _counts(names) or self._may_be_names(names, header))
            and not _COUNTER.fullmatch(header.names[0])
        ):
            self._doubt = (
                f"each row has one cell more than the header, so {quoted(names[0])} may be a "
                f"row's name or its {header.names[0]}. Set data.row_names to true or false."
            )
        return False

    def _may_be_names(self, cells: list[str], header: Header) -> bool:
        """Whether distinct words or dates stand under a header that doesn't promise them. If they
        were names the last column would be empty, so a config that uses it settles the matter."""
        return (
            len(set(cells)) == len(cells)
            and not any(_is_number(cell.strip()) for cell in cells)
            and not _ROW_LABEL.fullmatch(header.names[0])
            and folded(header.names[-1]) not in self._wanted
            and bool(header.names[-1])
        )

    def merit(self) -> tuple[float, ...]:
        if self.header is None:
            return ()
        matches, several, regularity, width = self.header.merit
        return matches, several, regularity, self.delimiter not in (SPACES, ALIGNED), width

    def body(self) -> list[list[str]]:
        assert self.header is not None
        width = len(self.header.names)
        whole = (row for row in self._rows[self.header.body :] if len(row) >= width)
        return [row[:width] for row in islice(whole, 50)]

    def refuse_doubt(self, file: str) -> None:
        if self._doubt:
            raise DataError(
                f"{file}: {self._doubt}",
                f"{file}: it is unclear which cells belong to which column.",
            )


def _is_number(cell: str) -> bool:
    return any(re.fullmatch(pattern, cell) for pattern in NUMBER.values())


def _counts(cells: list[str]) -> bool:
    start = int(cells[0]) if cells and re.fullmatch("[0-9]{1,9}", cells[0]) else 0
    return cells == [str(start + n) for n in range(len(cells))]


def _all_split(rows: list[list[str]]) -> bool:
    return any(
        all(
            looks_like_value(f"{row[p]},{row[p + 1]}") and re.match(r"\d{3}\b", row[p + 1])
            for row in rows
        )
        for p in range(len(rows[0]) - 1)
    )


def best_cut(lines: list[str], wanted: Collection[str], options: Data) -> FirstLines:
    if options.comment and (mark := comment_mark(options)):
        header = [lines[0].lstrip().removeprefix(mark)] if options.header_line and lines else []
        rest = ["\n" if line.lstrip().startswith(mark) else line for line in lines[len(header) :]]
        lines = header + rest
    delimiters = [options.delimiter] if options.delimiter else list(_DELIMITERS)
    if options.delimiter == SPACES:
        delimiters = [SPACES, ALIGNED]
    # One column with decimal commas shows no semicolon.
    marks = "".join(lines).replace(",", ",;")
    present = [mark for mark in delimiters if mark in marks] or delimiters[:1]
    return max((FirstLines(lines, mark, wanted, options) for mark in present), key=FirstLines.merit)
