"""Lines of delimited text as records."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

SPACES = " "  # any run of spaces
ALIGNED = "  "  # two or more, so that a cell may hold single ones
CACHED_BYTES = 400_000  # of text, which stays in the processor's cache while it is worked on
GAPS = {SPACES: r"[ \t]+", ALIGNED: r" *\t *| {2,}"}


def count_of(byte: bytes, text: bytes) -> int:
    """Several times as fast as bytes.count, and lets other threads run."""
    codes = np.frombuffer(text, np.uint8)
    starts = range(0, len(text), CACHED_BYTES) if byte in text else ()
    return sum(int(np.count_nonzero(codes[at : at + CACHED_BYTES] == ord(byte))) for at in starts)


def _with_tabs(line: str, delimiter: str) -> str:
    return re.sub(rf'("[^"]*")|{GAPS[delimiter]}', lambda gap: gap[1] or "\t", line.strip()) + "\n"


def records(lines: Iterable[str], delimiter: str) -> Iterator[tuple[list[str], int]]:
    """Each record, with the number of the line on which it ends. Stops at a cell past all
    reason."""
    if delimiter in GAPS:
        lines, delimiter = [_with_tabs(line, delimiter) for line in lines], "\t"
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield row, reader.line_num
    except csv.Error:
        return


_THOUSANDS = re.compile(r"[^\w.]*[1-9][0-9]{0,2}\n[0-9]{3}(\.[0-9]+)?\W*")


def shifted_row(rows: Sequence[Sequence[str]], width: int, delimiter: str) -> int | None:
    """Among rows of unequal length, one in which a delimiter without quotes has split a cell and
    pushed the rest into an empty last column."""
    lengths = Counter(map(len, rows))
    if len(lengths) < 2:
        return None
    longest = max(lengths)
    long = [index for index, row in enumerate(rows) if len(row) == longest][:200]
    others = [row for row in rows if len(row) == longest - 1][:200]
    if not others:
        return None

    def splits(row: Sequence[str]) -> set[int]:
        pairs = enumerate(pairwise(row)) if delimiter == "," else ()
        return {place for place, pair in pairs if _THOUSANDS.fullmatch("\n".join(pair))}

    # Two real columns may look like one number too, but then they do so in the other rows.
    usual = Counter(place for row in others for place in splits(row))
    odd = [{p for p in splits(rows[index]) if 2 * usual[p] <= len(others)} for index in long]
    if longest <= width:
        return long[0] if all(odd) and len(others) > 2 else None
    ends_empty = 2 * sum(not row[-1].strip() for row in others) > len(others)
    if ends_empty and all(rows[index][width - 1].strip() for index in long):
        return long[0]
    return next((index for index, found in zip(long, odd, strict=True) if found), None)
