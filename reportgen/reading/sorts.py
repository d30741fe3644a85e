"""The sorts of cell: numbers by their decimal mark, dates by their order, and words."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from reportgen.arrays import Array
from reportgen.reading.cells import (
    is_among,
)
from reportgen.reading.dates import (
    DATE_LIKE,
    DAY_FIRST,
    MONTH_FIRST,
    DaysAndTimes,
    day_format,
    read_dates,
)
from reportgen.reading.durations import DURATION, WORDED_DURATION
from reportgen.reading.numbers import (
    CODE,
    INTEGER,
    SCALES,
    containing,
    matching,
)
from reportgen.sources.arrow import from_mask
from reportgen.sources.spellings import MISSING, NUMBER, SPACE

NUMBERS = ("integer", "code", ".", ",", "either_mark", "typed")
DATES = ("date", DAY_FIRST, MONTH_FIRST, "either_order")
WORDS = ("word", "quantity", "scaled", "duration")
_SORTS = ("", "missing", *NUMBERS, *DATES, *WORDS)
_QUANTITY = r"[<>~≈≤≥]? ?-?[0-9][0-9,]*(?:\.[0-9]+)? ?[^0-9]{0,8}"  # such as 12 kg, or <5
SCALE = f"{SPACE}?(?:{'|'.join(SCALES)})"
MOST_DATES_TRIED = 20_000


class CellSorts:
    """Gives each cell the first sort that fits it."""

    def __init__(self, text: pa.Array, codes: Collection[str], date_format: str | None) -> None:
        self._text, self._sorts = text, np.zeros(len(text), np.int8)
        self.split, self.is_date = DaysAndTimes(text[:0]), np.zeros(0, bool)
        if codes:
            self._sorts[is_among(text, codes)] = _SORTS.index("missing")
        # Most columns are settled by the first two patterns, which are cheap to compile.
        self._mark("integer", INTEGER)
        # No number is written 03.2024, so the 11.2024 beside it is a month too.
        if any(re.fullmatch(r"0[1-9]\.(?:19|20)[0-9]{2}", cell) for cell in text[:20].to_pylist()):
            self._mark("date", r"(?:0[1-9]|1[0-2])\.(?:19|20)[0-9]{2}")
        self._mark(".", r"-?(?:[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})|0\.[0-9]+)")
        self._mark("either_mark", r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
        self._mark("missing", MISSING.pattern)
        self._mark("code", CODE)
        self._mark("word", "[^-0-9]*")
        if self.are("").any():
            point, comma = matching(text, NUMBER["."]), matching(text, NUMBER[","])
            self._set("integer", point & ~containing(text, "[.,]"))
            self._set("either_mark", point & comma)
            self._set(".", point)
            self._set(",", comma)
        self._mark_dates(date_format)
        self._mark("duration", re.sub(r"\?P<\w+>", "?:", DURATION))
        self._mark("duration", WORDED_DURATION)
        self._mark("scaled", f"(?:{NUMBER['.']}|{NUMBER[',']}){SCALE}")
        self._mark("quantity", _QUANTITY)
        self._set("word", np.ones(len(text), bool))

    def are(self, *sorts: str) -> Array:
        return np.array([sort in sorts for sort in _SORTS]).take(self._sorts)

    def cells(self, *sorts: str) -> pa.Array:
        return self._text.filter(from_mask(self.are(*sorts)))

    def present(self) -> list[str]:
        return [_SORTS[code] for code in np.unique(self._sorts) if _SORTS[code] != "missing"]

    def _set(self, sort: str, found: Array) -> None:
        self._sorts[(self._sorts == 0) & found] = _SORTS.index(sort)

    def _mark(self, sort: str, pattern: str) -> None:
        if not self._sorts.all():
            self._set(sort, matching(self._text, pattern))

    def _mark_dates(self, date_format: str | None) -> None:
        if self._sorts.all():
            return
        tried = self.are("") & matching(self._text, f"{DATE_LIKE}(?:[T ,].*)?")
        if date_format:
            tried[np.flatnonzero(self.are(""))[:MOST_DATES_TRIED]] = True
        if not tried.any():
            return
        cells = self._text.filter(from_mask(tried))
        self.split = DaysAndTimes(cells)
        day_first, month_first = self.split.read(DAY_FIRST), self.split.read(MONTH_FIRST)
        settled = day_first == month_first
        if date_format:
            for spelling in {date_format, day_format(date_format)}:
                settled |= ~np.isnan(read_dates(cells, spelling))
        by_day, by_month = ~np.isnan(day_first), ~np.isnan(month_first)
        self.is_date = settled | by_day | by_month
        self._sorts[tried] = np.select(
            [settled, by_day & by_month, by_day, by_month],
            [_SORTS.index(sort) for sort in ("date", "either_order", DAY_FIRST, MONTH_FIRST)],
        )
