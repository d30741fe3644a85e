"""Reading dates from text, as days since 1970."""

import math
import re
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.reading.durations import captured_numbers
from reportgen.reading.numbers import containing, matching
from reportgen.sources.arrow import from_mask, from_numbers, to_mask, to_numpy

DAY_FIRST, MONTH_FIRST = "day_first", "month_first"
CENTURY_TURN = 50  # 49 is 2049, and 50 is 1950
EXCEL_EPOCH = -25_569  # the day that a spreadsheet numbers 0

_EPOCH = datetime(1970, 1, 1)
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_Y, _M, _D = "(?P<year>[0-9]{4})", "(?P<month>[0-9]{1,2})", "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_ANY_YEAR, _NAME, _GAP = "'?(?P<year>[0-9]{4}|[0-9]{2})", r"(?P<name>[a-z]{3,9})\.?", "[-/., ]*"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_FROM_MINUTE = (
    r"(?P<minute>[0-9]{2})(?:[:.](?P<second>[0-9]{2}(?:\.[0-9]+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt|(?P<zone>[-+][0-9]{2}(?::?[0-9]{2})?))?"
)
_TIME = f"(?:(?:t|,? +)(?P<hour>[0-9]{{1,2}})[:.]{_FROM_MINUTE})?"
_FORMS = [
    f"{_Y}[-/.] ?{_M}[-/.] ?{_D}",
    f"(?P<one>[0-9]{{1,2}})[-/](?P<two>[0-9]{{1,2}})[-/]{_ANY_YEAR}",
    rf"{_D}\. ?{_M}\. ?{_ANY_YEAR}",
    f"{_Y}年{_M}月(?:{_D}日)?",
    f"{_Y}[-/m]{_M}",
    f"{_M}[-/]{_Y}",
    rf"(?P<month>[0-9]{{2}})\.{_Y}",
    f"{_D}{_GAP}{_NAME}{_GAP}{_ANY_YEAR}",
    f"{_NAME}{_GAP}{_ANY_YEAR}",
    f"{_NAME}{_GAP}{_D}[-/, ]+{_ANY_YEAR}",
    f"{_Y}{_GAP}{_NAME}(?:{_GAP}{_D})?",
    f"{_Y}{_GAP}q(?P<quarter>[1-4])",
    f"q(?P<quarter>[1-4]){_GAP}{_Y}",
    f"{_Y}(?P<month>[0-9]{{2}})(?P<day>[0-9]{{2}})?",
]
_ISO = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?)?"
# What may be a date, for Arrow to pick out before Python looks at each.
DATE_LIKE = "(?i)" + re.sub(r"\?P<\w+>", "?:", f"{_WEEKDAY}(?:{'|'.join(_FORMS)})")
_BEFORE_COLON = "(?i)^(?P<day>.{5,30}?)(?:t|,? +)(?P<hour>[0-9]{1,2})$"
_AFTER_COLON = f"(?i)^{_FROM_MINUTE}$"


def _days(moment: datetime) -> float:
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return (moment - _EPOCH) / timedelta(days=1)


@lru_cache(maxsize=50_000)
def readings_of(cell: str) -> tuple[float, float]:
    """A cell's date if the day comes first, and if the month does; NaN where it is none."""
    if len(cell) < 50:
        for form in _FORMS:
            if found := re.fullmatch(_WEEKDAY + form + _TIME, cell.lower()):
                parts = found.groupdict()
                if "one" not in parts:
                    return (_build(parts),) * 2
                one, two = parts["one"], parts["two"]
                day_first = _build(parts | {"day": one, "month": two})
                return day_first, _build(parts | {"day": two, "month": one})
    return math.nan, math.nan


def _zone_minutes(written: str | None) -> int:
    zone = (written or "+00").replace(":", "")
    return int(zone[0] + "1") * (60 * int(zone[1:3]) + int(zone[3:] or 0))


def _build(parts: dict[str, str]) -> float:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < CENTURY_TURN else 1900
    if "quarter" in parts:
        month = 3 * int(parts["quarter"]) - 2
    else:
        month = _MONTHS.get(parts["name"], 0) if "name" in parts else int(parts["month"])
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    minutes = _zone_minutes(parts["zone"])
    shift = timedelta(minutes=-minutes, seconds=float(parts["second"] or 0))
    try:
        day = datetime(year, month, int(parts.get("day") or 1), hour, int(parts["minute"] or 0))
        return _days(day + shift) if 1000 <= year < 3000 else math.nan
    except (ValueError, OverflowError):
        return math.nan


def read_date(cell: str, order: str | None = None) -> float:
    """`order` is DAY_FIRST, MONTH_FIRST, a strptime format, or None to accept only plain cases."""
    if order is not None and "%" in order:
        try:
            # A spreadsheet drops the zero that 01022024 starts with.
            padded = f"0{cell}"
            lost_zero = cell.isdecimal() and is_spelled_as(padded, order)
            moment = datetime.strptime(padded if lost_zero else cell, order)
            if "%y" in order and moment.year >= 2000 + CENTURY_TURN:
                moment = moment.replace(year=moment.year - 100)
            return _days(moment)
        except (ValueError, OverflowError, re.error):
            # The format settles the ambiguous columns; others may still be spelled plainly.
            order = None
    day_first, month_first = readings_of(cell)
    if order is None:
        return day_first if day_first == month_first else math.nan
    return day_first if order == DAY_FIRST else month_first


def short_year(cell: str) -> int | None:
    """The two digits that were taken for the year, if it was not written in full."""
    found = re.fullmatch(f"(?:(?![0-9]{{4}}).)*?(?<![0-9])([0-9]{{2}}){_TIME}", cell.lower())
    return int(found[1]) if found else None


def zone_of(cell: str) -> str | None:
    """The zone that ends a time, as it is written."""
    found = re.search(r"(?i):[0-9.]+ ?(?:[ap]m ?)?(z|utc|gmt|[-+][0-9]{2}(?::?[0-9]{2})?)$", cell)
    return found and found[1]


def is_spelled_as(cell: str, date_format: str) -> bool:
    """Strictly, since strptime alone finds a date in most runs of digits."""
    try:
        moment = datetime.strptime(cell, date_format)
    except (ValueError, re.error):
        return False
    return 1800 <= moment.year < 2200 and moment.strftime(date_format) == cell


class DaysAndTimes:
    """Cells cut at their first colon. Few differ on either side of it, so each is read once."""

    def __init__(self, text: pa.Array) -> None:
        self.days, self.zones = text, list[str]()
        self.microseconds = self.offsets = np.zeros(len(text))  # the offsets are in minutes
        if not len(text) or not (timed := to_mask(pc.match_substring(text, ":"))).any():
            return
        sides = pc.split_pattern(text.filter(from_mask(timed)), ":", max_splits=1).flatten()
        before, at = _extracted(sides, timed, 0, _BEFORE_COLON)
        after, then = _extracted(sides, timed, 1, _AFTER_COLON)

        def each(values: Array, places: Array) -> Array:
            return np.asarray(np.append(values, np.nan)[places])

        hour, half = each(captured_numbers(before, "hour"), at), pc.struct_field(after, "half")
        afternoon = each(np.where(containing(half, "."), containing(half, "[pP]"), np.nan), then)
        hour = np.where(np.isnan(afternoon), hour, hour % 12 + 12 * afternoon)
        minute, second = (each(captured_numbers(after, g), then) for g in ("minute", "second"))
        zones = pc.struct_field(after, "zone").dictionary_encode()
        self.zones = zones.dictionary.to_pylist()
        ahead = np.array([*map(_zone_minutes, self.zones), 0])[to_numpy(zones.indices, -1)]
        is_time = (hour < 24) & (minute < 60)
        self.offsets = np.where(is_time, each(ahead, then), 0)
        since_midnight = (60 * hour + minute - self.offsets) * 60e6 + np.round(second * 1e6)
        self.microseconds = np.where(is_time, since_midnight, 0)
        days = pc.struct_field(before, "day").take(from_numbers(np.maximum(at, 0)))
        self.days = days if is_time.all() else pc.if_else(from_mask(is_time), days, text)

    def read(self, order: str | None) -> Array:
        days = _read_each(self.days, order and day_format(order))
        return np.asarray((np.round(days * 86_400e6) + self.microseconds) / 86_400e6)


def _extracted(sides: pa.Array, timed: Array, side: int, pattern: str) -> tuple[pa.Array, Array]:
    """The pattern's groups in each distinct text on that side, and each cell's place there."""
    coded = sides.take(from_numbers(np.arange(side, len(sides), 2))).dictionary_encode()
    places = np.full(len(timed), -1)
    places[timed] = to_numpy(coded.indices, -1)
    return pc.extract_regex(coded.dictionary, pattern), places


def day_format(order: str) -> str:
    """Without a time that ends it."""
    return re.sub(
        r"(?<=.)(?:T|,? +)%[HI][:.]%M(?:[:.]%S(?:\.%f)?)? ?(?:%p)? ?(?:%[zZ]|Z)?$", "", order
    )


def _read_each(text: pa.Array, order: str | None) -> Array:
    coded = text.dictionary_encode()
    distinct = [read_date(cell, order) for cell in coded.dictionary.to_pylist()]
    return np.asarray(np.array([*distinct, np.nan])[to_numpy(coded.indices, -1)])


def read_dates(text: pa.Array, order: str | None) -> Array:
    values = np.full(len(text), np.nan)
    iso = matching(text, _ISO) & ("%" not in (order or ""))
    try:
        values[iso] = timestamp_days(text.filter(from_mask(iso)).cast(pa.timestamp("s")))
    except pa.ArrowInvalid:
        iso[:] = False
    if not iso.all():
        values[~iso] = DaysAndTimes(text.filter(from_mask(~iso))).read(order)
    if (left := np.isnan(values) & to_mask(text.is_valid())).any():
        values[left] = _read_each(text.filter(from_mask(left)), order)
    return values


def offset_minutes(values: pa.Array) -> Array:
    """How far each time, typed or written, is ahead of UTC."""
    if pa.types.is_timestamp(values.type) and values.type.tz:
        ahead = timestamp_days(pc.local_timestamp(values)) - timestamp_days(values)
        return np.asarray(np.nan_to_num(np.round(ahead * 1_440)))
    is_written = values.type in (pa.string(), pa.large_string())
    if is_written and containing(values, r":[0-9.]+ ?(?i:[ap]m ?)?[-+][0-9:]{2,5}\s*$").any():
        return DaysAndTimes(pc.utf8_trim_whitespace(values)).offsets
    return np.zeros(len(values))


def on_local_clocks(days: Array, minutes: Array) -> Array:
    """By way of microseconds, so that midnight stays a whole day."""
    return np.asarray((np.round(days * 86_400e6) + minutes * 60e6) / 86_400e6)


def timestamp_days(values: pa.Array) -> Array:
    if not pa.types.is_timestamp(values.type):
        values = values.cast(pa.timestamp("s"))
    per_day = 86_400 * {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[values.type.unit]
    return to_numpy(values.cast(pa.int64()).cast(pa.float64(), safe=False), np.nan) / per_day


def date_text(days: float, exact: bool = False) -> str:
    try:
        moment = _EPOCH + timedelta(seconds=round(days * 86_400, 6 if exact else 0))
    except (OverflowError, ValueError):
        return f"{days:g}"
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def zoned_text(days: float, minutes: int) -> str:
    """A moment as its own clocks showed it, with their offset."""
    zone = timezone(timedelta(minutes=minutes))
    moment = _EPOCH.replace(tzinfo=UTC) + timedelta(seconds=round(days * 86_400, 6))
    return moment.astimezone(zone).isoformat(" ")
