"""What a column's cells show about its type and spelling."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.reading.cells import (
    as_doubles,
    as_text,
    is_date,
    is_numeric,
    stands_for_missing,
    with_plain_digits,
)
from reportgen.reading.dates import (
    DaysAndTimes,
    is_spelled_as,
    short_year,
    timestamp_days,
)
from reportgen.reading.durations import is_duration
from reportgen.reading.numbers import (
    are_single,
    as_typed,
    containing,
    matching,
    without_flags,
)
from reportgen.reading.sorts import DATES, MOST_DATES_TRIED, NUMBERS, SCALE, CellSorts
from reportgen.settings.data import Data
from reportgen.sources.arrow import LARGEST_EXACT, from_mask, from_numbers, to_numpy
from reportgen.sources.spellings import CURRENCY

_YEAR_AND_PART = r"(?:18|19|20)[0-9]{2}\.[0-9]{1,2}"
_SERIAL_DAYS = 30_000, 60_000  # as a spreadsheet counts them, from 1982 to 2064
# What single cells may show beyond their sort: the sorts to look in, and the pattern.
_SIGNS = {
    "iso_early": (DATES, "[0-9]{4}-[0-9]{2}-(?:0[1-9]|1[0-2])(?: .*)?"),
    "iso_late": (DATES, "[0-9]{4}-[0-9]{2}-(?:1[3-9]|[23][0-9])(?: .*)?"),
    "slashed_early": (DATES, "(?:(?:0?[1-9]|1[0-2])[-/.]){2}[0-9]{2}.*"),
    "slashed_late": (DATES, "(?:[0-9]{1,2}[-/.])?(?:1[3-9]|[23][0-9])[-/.][0-9]{1,2}[-/.0-9].*"),
    "thousands": (("scaled",), ".*[Kk万亿]"),
    "millions": (("scaled",), ".*(?:[MB]|n)"),
    "scaled_fraction": (("scaled",), f".*(?:[.,][0-9]|{CURRENCY}).*"),
    "scaled_money": (("scaled",), f".*{CURRENCY}.*"),
    "two_part": (("duration",), "[^:]*:[^:.]*"),
    "off_the_hour": (
        ("duration",),
        r".*(?:[a-zA-Z]|:[0-9]+:(?:[1-9].|.[1-9])|\.).*|[^:]*:(?:[1245].|.[1-9]).*",
    ),
}


@dataclass
class CellTally:
    """Cells by sort. A "." or "," cell is a number only with that decimal mark."""

    cells: Counter[str] = field(default_factory=Counter)
    distinct: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)
    short_years: frozenset[int] = frozenset()
    zoned: bool = False  # its times are in a zone other than UTC
    # A cell for each of _SIGNS that some cell shows, and these, of numbers:
    #   long: past 2^53            single, double: a float's precision   twins: 1.1 beside 1.10
    #   not_year: unlike 2020.1    not_serial: unlike a count of days    bands, not_bands: as 25-
    #   mangled: as 1.2E+17
    signs: dict[str, str] = field(default_factory=dict)
    year_parts: frozenset[str] = frozenset()  # what follows the point in cells such as 2020.1

    def __add__(self, other: "CellTally") -> "CellTally":
        examples = other.examples | self.examples
        return CellTally(
            self.cells + other.cells,
            self.distinct | other.distinct,
            examples,
            self.short_years | other.short_years,
            self.zoned or other.zoned,
            other.signs | self.signs,
            self.year_parts | other.year_parts,
        )

    def count(self, *sorts: str) -> int:
        return sum(self.cells[sort] for sort in sorts)

    def variety(self, *sorts: str) -> int:
        return sum(self.distinct[sort] for sort in sorts)

    def commoner(self, one: str, other: str) -> str | None:
        if not self.count(one, other):
            return None
        return one if self.cells[one] >= self.cells[other] else other


def tally_cells(values: pa.Array, options: Data) -> CellTally:
    present, codes = len(values) - values.null_count, options.missing or ()
    if is_date(values):
        return _tally_typed_dates(values)
    if options.date_format and _all_spelled_as(values, codes, options.date_format):
        return CellTally(Counter(date=present), signs=_date_signs(as_text(values)))
    if is_duration(values):
        return CellTally(Counter(duration=present), signs={"typed_duration": ""})
    if is_numeric(values):
        return _tally_typed_numbers(values)
    if pa.types.is_dictionary(values.type):
        return CellTally(Counter(word=present))
    cells = without_flags(with_plain_digits(as_text(values)), options.flags or ())
    cells, zones = cells.drop_null(), list[str]()
    if any(re.search("[0-9][T ,]+[0-9]+:[0-9]", cell) for cell in cells[:20].to_pylist()):
        # Their times say nothing about how to read them, and would make each one distinct.
        split = DaysAndTimes(cells)
        cells, zones = split.days, split.zones
    counted = pc.value_counts(cells)
    text, counts = counted.field("values"), to_numpy(counted.field("counts"), 0)
    sorts, tally = CellSorts(text, codes, options.date_format), CellTally()
    for sort in sorts.present():
        found = np.flatnonzero(sorts.are(sort))
        tally.cells[sort], tally.distinct[sort] = int(counts[found].sum()), len(found)
        tally.examples[sort] = [text[int(index)].as_py() for index in found[:3]]
    for sign, (among, pattern) in _SIGNS.items():
        if tally.count(*among) and (cell := _first(sorts.cells(*among), pattern)):
            tally.signs[sign] = cell
    if tally.count(*NUMBERS):
        _note_numbers(sorts.cells(*NUMBERS), tally)
    if tally.count("scaled"):
        # Their digits show the decimal mark as well as any.
        bare = pc.replace_substring_regex(sorts.cells("scaled"), f"{SCALE}$", "")
        marks = CellSorts(bare, (), None).present()
        tally.signs |= {f"scaled {mark}": "" for mark in (".", ",") if mark in marks}
    if tally.count(*DATES):
        days = sorts.split.days.filter(from_mask(sorts.is_date)).unique()
        short = days.filter(from_mask(~containing(days, "[0-9]{4}")))
        years = map(short_year, short[:MOST_DATES_TRIED].to_pylist())
        tally.short_years = frozenset(year for year in years if year is not None)
        tally.zoned = any(re.search("[1-9]", zone) for zone in [*zones, *sorts.split.zones])
    return tally


def _first(text: pa.Array, pattern: str) -> str | None:
    found = matching(text, pattern)
    return text[int(found.argmax())].as_py() if found.any() else None


def _date_signs(text: pa.Array) -> dict[str, str]:
    found = {sign: _first(text, form) for sign, (among, form) in _SIGNS.items() if among == DATES}
    return {sign: cell for sign, cell in found.items() if cell}


def _tally_typed_dates(values: pa.Array) -> CellTally:
    known = values.drop_null()
    days = np.floor(timestamp_days(known)).astype(np.int64).astype("M8[D]")
    is_late = (days - days.astype("M8[M]")).astype(int) >= 12
    parts = {"iso_early": days[~is_late], "iso_late": days[is_late]}
    zone = getattr(values.type, "tz", None) or "UTC"
    return CellTally(
        Counter(date=len(known)),
        zoned=zone not in ("UTC", "Etc/UTC", "+00:00"),
        signs={sign: str(found[0]) for sign, found in parts.items() if len(found)},
    )


def _tally_typed_numbers(values: pa.Array) -> CellTally:
    known = values.drop_null()
    tally = CellTally(Counter(typed=len(known)))
    numbers = to_numpy(as_doubles(known), np.nan)
    numbers = numbers[~np.isnan(numbers)]
    # A database's driver, or a program in between, may have widened them already.
    if not are_single(numbers).all():
        tally.signs["double"] = ""
    elif values.type == pa.float32() or any(
        as_typed(x) != x for x in numbers[:200].tolist() if x % 1
    ):
        tally.signs["single"] = ""
    if not len(numbers):
        return tally
    low, high = numbers.min(), numbers.max()
    if not pa.types.is_floating(values.type) and max(high, -low) >= LARGEST_EXACT:
        tally.signs["long"] = as_text(known[int(np.abs(numbers).argmax()) :][:1])[0].as_py()
    distinct = np.unique(numbers) if 1800 < low <= high < 2100 else ()
    if not _SERIAL_DAYS[0] <= low <= high < _SERIAL_DAYS[1]:
        tally.signs["not_serial"] = ""
    if 0 < len(distinct) <= MOST_DATES_TRIED:
        single = "single" in tally.signs
        _note_numbers(as_text(from_numbers(np.asarray(distinct, "f4" if single else "f8"))), tally)
    else:
        tally.signs["not_year"] = ""
    return tally


def _note_numbers(text: pa.Array, tally: CellTally) -> None:
    """`text` has each number once."""

    def are_all(pattern: str) -> bool:
        """The first cell usually says no, and spares Arrow compiling the pattern."""
        return bool(re.fullmatch(pattern, text[0].as_py()) and matching(text, pattern).all())

    tally.signs["bands" if are_all("[0-9]+-") else "not_bands"] = ""
    lengths = to_numpy(pc.binary_length(text), 0)
    if lengths.max() > 6 and (cell := _first(text, r"[1-9][.,][0-9]{1,5}E\+[12][0-9]")):
        tally.signs["mangled"] = cell
    if lengths.max() > 15:
        whole = text.filter(from_mask((lengths > 15) & matching(text, "-?[0-9]{16,100}")))
        cells = (cell.as_py() for cell in whole)
        if long := next((cell for cell in cells if abs(int(cell)) > LARGEST_EXACT), None):
            tally.signs["long"] = long
    if not are_all(r"[345][0-9]{4}(?:[.,][0-9]+)?"):
        tally.signs["not_serial"] = ""
    if not tally.count(".", "typed"):
        tally.signs["not_year"] = ""
        return
    padded = text.filter(from_mask(matching(text, r"[0-9]+\.[1-9]0")))
    if len(padded):
        shorter = pc.utf8_slice_codeunits(padded, 0, -1)
        if twins := shorter.filter(pc.is_in(shorter, text))[:1].to_pylist():
            tally.signs["twins"] = twins[0]
    if are_all(_YEAR_AND_PART):
        tally.year_parts = frozenset(cell[5:] for cell in text.to_pylist())
        tally.signs["year_part"] = text[0].as_py()
    else:
        tally.signs["not_year"] = ""


def _all_spelled_as(values: pa.Array, codes: Collection[str], date_format: str) -> bool:
    """Dates such as 20240315 or 03.2024 are numbers too, so only a whole column can tell."""

    def fits(part: pa.Array) -> bool:
        text = as_text(part).unique()
        cells = text.filter(from_mask(~stands_for_missing(text, codes)))[:MOST_DATES_TRIED]
        return len(cells) > 0 and all(
            is_spelled_as(cell, date_format) or is_spelled_as(f"0{cell}", date_format)
            for cell in cells.to_pylist()
        )

    return fits(values[:50]) and fits(values)
