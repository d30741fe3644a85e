"""What a column's cells show about its type and spelling."""

import math
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.reading.dates import (
    DAY_FIRST,
    MONTH_FIRST,
    is_spelled_as,
    read_date,
    readings_of,
    short_year,
    zone_of,
)
from reportgen.reading.numbers import CODE, INTEGER, containing, matching
from reportgen.sources.arrow import from_mask, from_texts, to_mask, to_numpy
from reportgen.sources.source import cell_text
from reportgen.sources.spellings import MISSING, NUMBER

NUMBERS = ("integer", "code", ".", ",", "either_mark", "typed")
DATES = ("date", DAY_FIRST, MONTH_FIRST, "either_order")
WORDS = ("word", "quantity")
_QUANTITY = r"[<>~≈≤≥]? ?-?[0-9][0-9,]*(?:\.[0-9]+)? ?[^0-9]{0,8}"  # such as 12 kg, or <5
_MOST_DATES_TRIED = 20_000


@dataclass
class CellTally:
    """Cells by sort. A "." or "," cell is a number only with that decimal mark."""

    cells: Counter[str] = field(default_factory=Counter)
    distinct: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)
    short_years: frozenset[int] = frozenset()
    zoned: bool = False  # its times are in a zone other than UTC

    def __add__(self, other: "CellTally") -> "CellTally":
        examples = other.examples | self.examples
        return CellTally(
            self.cells + other.cells,
            self.distinct | other.distinct,
            examples,
            self.short_years | other.short_years,
            self.zoned or other.zoned,
        )

    def count(self, *sorts: str) -> int:
        return sum(self.cells[sort] for sort in sorts)

    def variety(self, *sorts: str) -> int:
        return sum(self.distinct[sort] for sort in sorts)

    def commoner(self, one: str, other: str) -> str | None:
        if not self.count(one, other):
            return None
        return one if self.cells[one] >= self.cells[other] else other


def is_numeric(values: pa.Array) -> bool:
    kind = values.type
    return bool(
        pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
    )


def is_date(values: pa.Array) -> bool:
    return bool(pa.types.is_date(values.type) or pa.types.is_timestamp(values.type))


def as_text(values: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    if pa.types.is_integer(values.type):
        return values.cast(pa.string())
    if values.type in (pa.string(), pa.large_string()):
        return pc.utf8_trim_whitespace(values)
    return pc.utf8_trim_whitespace(from_texts([cell_text(cell) for cell in values.to_pylist()]))


def with_plain_digits(text: pa.Array) -> pa.Array:
    """Chinese input methods type digits and points at full width."""
    if to_mask(pc.string_is_ascii(text).drop_null()).all() or not containing(text, "[０-９]").any():
        return text
    return pc.utf8_normalize(text, "NFKC")


def stands_for_missing(text: pa.Array, codes: Collection[str]) -> Array:
    blank: Array = matching(text, MISSING.pattern) | to_mask(text.is_null())
    return blank | is_among(text, codes) if codes else blank


def is_among(text: pa.Array, words: Collection[str]) -> Array:
    return to_mask(pc.is_in(text, from_texts(list(words)).cast(text.type)))


def tally_cells(
    values: pa.Array, codes: Collection[str] = (), date_format: str | None = None
) -> CellTally:
    present = len(values) - values.null_count
    if is_date(values) or (date_format and _all_spelled_as(values, codes, date_format)):
        zone = getattr(values.type, "tz", None) or "UTC"
        return CellTally(Counter(date=present), zoned=zone not in ("UTC", "Etc/UTC", "+00:00"))
    if is_numeric(values):
        first = values[:3].drop_null().to_pylist() if pa.types.is_integer(values.type) else []
        return CellTally(Counter(typed=present), examples={"typed": list(map(str, first))})
    if pa.types.is_dictionary(values.type):
        return CellTally(Counter(word=present))
    counted = pc.value_counts(with_plain_digits(as_text(values)).drop_null())
    text, counts = counted.field("values"), to_numpy(counted.field("counts"), 0)
    sorts = _sorts(text, codes, date_format)
    tally = CellTally()
    for sort in set(sorts.tolist()) - {"missing"}:
        found = np.flatnonzero(sorts == sort)
        tally.cells[sort], tally.distinct[sort] = int(counts[found].sum()), len(found)
        tally.examples[sort] = [text[int(index)].as_py() for index in found[:3]]
    if tally.count(*DATES):
        dates = text.filter(from_mask(np.isin(sorts, DATES) & ~containing(text, "[0-9]{4}")))
        years = map(short_year, dates[:_MOST_DATES_TRIED].to_pylist())
        tally.short_years = frozenset(year for year in years if year is not None)
        zones = (zone_of(cell) or "" for cell in text[:_MOST_DATES_TRIED].to_pylist())
        tally.zoned = any(re.search("[1-9]", zone) for zone in zones)
    return tally


def _all_spelled_as(values: pa.Array, codes: Collection[str], date_format: str) -> bool:
    """Dates such as 20240315 or 03.2024 are numbers too, so only a whole column can tell."""

    def fits(part: pa.Array) -> bool:
        text = as_text(part).unique()
        cells = text.filter(from_mask(~stands_for_missing(text, codes)))[:_MOST_DATES_TRIED]
        return len(cells) > 0 and all(
            is_spelled_as(cell, date_format) or is_spelled_as(f"0{cell}", date_format)
            for cell in cells.to_pylist()
        )

    return fits(values[:50]) and fits(values)


def _sorts(text: pa.Array, codes: Collection[str], date_format: str | None) -> Array:
    sorts = np.full(len(text), "", object)

    def mark(sort: str, found: Array) -> bool:
        sorts[(sorts == "") & found] = sort
        return bool((sorts != "").all())

    # Most columns are settled by the first two patterns, which are cheap to compile.
    if codes:
        mark("missing", is_among(text, codes))
    if mark("integer", matching(text, INTEGER)):
        return sorts
    # No number is written 03.2024, so the 11.2024 beside it is a month too.
    if any(re.fullmatch(r"0[1-9]\.(?:19|20)[0-9]{2}", cell) for cell in text[:20].to_pylist()):
        mark("date", matching(text, r"(?:0[1-9]|1[0-2])\.(?:19|20)[0-9]{2}"))
    if mark(".", matching(text, r"-?(?:[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,})|0\.[0-9]+)")):
        return sorts
    mark("missing", stands_for_missing(text, ()))
    mark("code", matching(text, CODE))
    digits = containing(text, "[0-9]")
    if mark("word", ~digits & ~containing(text, "-")):
        return sorts
    point, comma = matching(text, NUMBER["."]), matching(text, NUMBER[","])
    mark("integer", point & ~containing(text, "[.,]"))
    mark("either_mark", point & comma)
    mark(".", point)
    mark(",", comma)
    for index in np.flatnonzero((sorts == "") & digits)[:_MOST_DATES_TRIED]:
        sorts[index] = _date_sort(text[int(index)].as_py(), date_format)
    if np.isin(sorts, DATES).sum() == _MOST_DATES_TRIED:
        mark("date", digits)
    mark("quantity", matching(text, _QUANTITY))
    mark("word", np.ones(len(text), bool))
    return sorts


def _date_sort(cell: str, date_format: str | None) -> str:
    if date_format and not math.isnan(read_date(cell, date_format)):
        return "date"
    day_first, month_first = readings_of(cell)
    if math.isnan(day_first):
        return "" if math.isnan(month_first) else MONTH_FIRST
    if math.isnan(month_first):
        return DAY_FIRST
    return "date" if day_first == month_first else "either_order"
