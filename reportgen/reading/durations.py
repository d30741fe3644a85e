"""Reading lengths of time as numbers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.reading.numbers import containing
from reportgen.sources.arrow import from_mask, to_mask, to_numpy

DEFAULT_UNIT = "seconds"
_SECONDS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds 秒",
        60: "min mins minute minutes 分 分钟",
        3_600: "h hr hrs hour hours 时 小时",
        86_400: "d day days 天",
    }.items()
    for spelling in spellings.split()
}
DURATION = (
    r"(?:(?P<days>-?[0-9]+) days?,? \+?)?(?P<sign>-?)"
    r"(?P<first>[0-9]+):(?P<second>[0-5][0-9])(?::(?P<third>[0-5][0-9]))?(?P<fraction>\.[0-9]+)?"
)
_PARTS = {
    "d(?:ays?)?": 86_400,
    "h(?:ours?|rs?)?": 3_600,
    "m(?:in(?:ute)?s?)?": 60,
    "s(?:ec(?:ond)?s?)?": 1,
}
_SIZE = r"[0-9]+(?:\.[0-9]+)?"
_IN_WORDS = "(?i)^(?:PT?)?" + "".join(
    f"(?:(?P<of{seconds}>{_SIZE}) ?{unit}[ ,T]*)?" for unit, seconds in _PARTS.items()
)
# One part alone, as in 45m, may be another unit.
WORDED_DURATION = (
    f"(?i)(?:PT?|{_SIZE} ?(?:{'|'.join(_PARTS)})[ ,]*)(?:{_SIZE} ?(?:{'|'.join(_PARTS)})[ ,T]*)+"
)


def seconds_in(unit: str | None) -> int | None:
    return _SECONDS.get((unit or "").strip().casefold())


def is_duration(values: pa.Array) -> bool:
    return bool(pa.types.is_duration(values.type))


def typed_seconds(values: pa.Array) -> Array:
    per_second = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[values.type.unit]
    return to_numpy(values.cast(pa.int64()).cast(pa.float64(), safe=False), np.nan) / per_second


def captured_numbers(parts: pa.Array, group: str) -> Array:
    """What a group of `extract_regex` holds: 0 where it is empty, NaN where nothing matched."""
    digits = pc.replace_substring_regex(pc.struct_field(parts, group), "^$", "0")
    return to_numpy(digits.cast(pa.float64()), np.nan)


def read_seconds(text: pa.Array, unit_seconds: int) -> Array:
    """12:34 is hours and minutes if the unit is hours or days, and else minutes and seconds."""
    parts = pc.extract_regex(text, f"^{DURATION}$")
    days, first, second, third, fraction = (
        captured_numbers(parts, group) for group in ("days", "first", "second", "third", "fraction")
    )
    has_third, is_negative = (
        to_mask(pc.binary_length(pc.struct_field(parts, group)).cast(pa.bool_()))
        for group in ("third", "sign")
    )
    starts_with_hours = has_third | ((unit_seconds >= 3_600) & (fraction == 0))
    clock = (60 * first + second) * np.where(starts_with_hours, 60, 1) + third + fraction
    seconds = 86_400 * days + np.where(is_negative, -clock, clock)
    if (left := np.isnan(seconds) & containing(text, "[0-9]")).any():
        words = pc.extract_regex(text.filter(from_mask(left)), f"{_IN_WORDS}$")
        seconds[left] = sum(size * captured_numbers(words, f"of{size}") for size in _PARTS.values())
    return np.asarray(seconds)
