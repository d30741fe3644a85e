"""Numbers as the reader sees them. A minus is a hyphen, so that they can be searched and pasted."""

import math
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

YEARS = (1000, 2200)
UNDEFINED = "–"


def number(value: float | None, digits: int = 4) -> str:
    """To `digits` significant digits, keeping every digit before the point."""
    if value is None:
        return UNDEFINED
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if not -5 < int(exponent) < 10:
        return f"{mantissa}e{int(exponent)}"
    return f"{value:,.{max(digits - 1 - int(exponent), 0)}f}"


def short(value: float | None, digits: int = 4, may_be_year: bool = True) -> str:
    """A data value, without a trailing 0 that would claim a precision it doesn't have."""
    text = number(value, digits)
    if value is not None and YEARS[0] <= value <= YEARS[1] and may_be_year:
        text = text.replace(",", "")
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def are_years(least: float | None, greatest: float | None) -> bool:
    return YEARS[0] <= (least or 0) and (greatest or 0) <= YEARS[1]


def digits_apart(low: float | None, high: float | None) -> int:
    """Enough significant digits to tell the ends of a narrow interval apart."""
    if low is None or high is None or low == high:
        return 4
    return min(max(4, math.ceil(math.log10(max(abs(low), abs(high)) / abs(high - low))) + 2), 12)


def fixed(value: float | None, places: int = 2) -> str:
    """To `places` decimals, or more where those would show a false 0 or 1."""
    if value is None:
        return UNDEFINED
    if abs(value) >= 1e7:
        return number(value)
    if abs(value) < 0.5 * 10**-places:
        return "0" if abs(value) < 1e-12 else number(value, 1)
    while places < 12 and 1 - abs(value) > 1e-13 and round(abs(value), places) == 1:
        places += 1
    return f"{value:,.{places}f}"


def percent(share: float | None, places: int = 1) -> str:
    if share is None:
        return UNDEFINED
    if share in (0, 1):
        return f"{share:.0%}"
    if abs(share) < 0.5 * 10 ** -(places + 2):
        return f"<{10**-places:.{places}f}%"
    while places < 6 and share < 1 and round(100 * share, places) == 100:
        places += 1
    return f"{share:,.{places}%}"


def level(confidence: float) -> str:
    return f"{100 * confidence:.10g}%"


def degrees(df: float | None) -> str:
    """Of freedom. Three digits of a fractional number are enough to recompute a p-value."""
    return UNDEFINED if df is None else f"{df:.0f}" if df >= 100 else f"{df:.3g}"


def p_cell(p_value: float | None) -> str:
    if p_value is None:
        return UNDEFINED
    if p_value < 1e-4:
        return "<0.0001"
    if p_value > 0.995:
        return ">0.99"
    digits = 2
    # More digits where two would land on the usual threshold.
    while digits < 6 and float(number(p_value, digits)) == 0.05:
        digits += 1
    return number(p_value, digits)


def p_text(p_value: float | None) -> str:
    cell = p_cell(p_value)
    sign, digits = (cell[0], cell[1:]) if cell[0] in "<>" else ("=", cell)
    return f"p\u00a0{sign}\u00a0{digits}"


def date(days: float | None) -> str:
    try:
        return (
            UNDEFINED
            if days is None
            else (datetime(1970, 1, 1) + timedelta(days)).date().isoformat()
        )
    except OverflowError:
        return number(days)


def _share(value: float | None) -> str:
    return percent(value, 0 if (value or 0) > 0.1 else 1)


def _ratio(value: float | None) -> str:
    return fixed(value) if (value or 0) < 100 else number(value, 3)


# What a locale may ask of a slot, as in {size:fixed}.
FORMS: dict[str, Callable[[float | None], str]] = {
    "general": lambda value: UNDEFINED if value is None else f"{value:g}",
    "number": number,
    "short": short,
    "whole": lambda value: UNDEFINED if value is None else f"{value:,.0f}",
    "fixed": fixed,
    "fixed4": partial(fixed, places=4),
    "ratio": _ratio,
    "percent": partial(percent, places=0),
    "share": _share,
    "level": lambda value: UNDEFINED if value is None else level(value),
    "p": p_text,
}


def last_place(estimate: float, low: float | None, high: float | None) -> int:
    """The power of ten of the last digit that an interval supports. At least two digits stay."""
    if low is None or high is None or not high > low:
        return math.floor(math.log10(float(f"{abs(estimate):.2g}") or 1)) - 1
    size = abs(estimate) if low * high > 0 and estimate else max(-low, high)
    leading = math.floor(math.log10(size))
    return max(min(math.floor(math.log10((high - low) / 2.5)), leading - 1), leading - 5)


def to_place(value: float, place: int) -> str:
    """What isn't zero never becomes it."""
    if not round(value, -place):
        return short(value, 1)
    if not -7 < place < 12:
        return number(value, max(math.floor(math.log10(abs(value))) - place + 1, 1))
    return f"{round(value, -place):,.{max(-place, 0)}f}"
