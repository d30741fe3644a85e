"""Reading numbers from text, with Arrow's kernels so that large columns stay fast."""

import re
from collections.abc import Collection
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.sources.arrow import from_mask, to_mask, to_numpy
from reportgen.sources.spellings import ACCOUNTING_ZERO, CURRENCY, MINUS, NUMBER, SPACE

INTEGER = "-?(?:0|[1-9][0-9]*)"
CODE = "0[0-9]+"  # a leading zero marks an identifier
_SHORT_TEXT = 2_000  # bytes, which Python searches before Arrow has compiled the pattern
SCALES = {"[Kk]": 3, "万": 4, "MM|[Mm]n?": 6, "亿": 8, "B|[Bb]n": 9, "T|[Tt]n": 12}


def matching(text: pa.Array, pattern: str) -> Array:
    return to_mask(pc.match_substring_regex(text, f"^(?:{pattern})$"))


def containing(text: pa.Array, pattern: str) -> Array:
    return to_mask(pc.match_substring_regex(text, pattern))


def contains_anywhere(text: pa.Array, pattern: str) -> bool:
    """One search through all cells joined, which costs far less than one for each. A match may
    span two cells, so it only tells where a closer look is due."""
    text = text.cast(pa.large_string())
    _, offsets, data = text.buffers()
    if data is None or not len(text):
        return False
    ends = np.frombuffer(offsets, np.int64)[[text.offset, text.offset + len(text)]]
    if ends[1] - ends[0] < _SHORT_TEXT:
        return (
            re.search(pattern, data[ends[0] : ends[1]].to_pybytes().decode(errors="replace"))
            is not None
        )
    joined = pa.Array.from_buffers(pa.large_string(), 1, [None, pa.py_buffer(ends), data])
    return bool(containing(joined, pattern)[0])


def without_flags(text: pa.Array, flags: Collection[str]) -> pa.Array:
    """Statistical offices mark a figure as provisional or estimated: 125 p, 125 (e), : c."""
    if not flags:
        return text
    flag = "|".join(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", flag) for flag in flags)
    return pc.replace_substring_regex(text, rf"([0-9:%]) *(?:[(\[]?(?:{flag})[)\]]?,? *)+$", r"\1")


def read_scaled(text: pa.Array, decimal: str | None) -> Array:
    """Numbers that may end in K, M or the like. As an exponent, 1.2M is exactly 1,200,000."""
    values = read_numbers(text, decimal)
    for suffix, power in SCALES.items():
        found = np.isnan(values) & containing(text, f"[0-9]{SPACE}?(?:{suffix})$")
        if found.any():
            bare = pc.replace_substring_regex(text.filter(from_mask(found)), f"(?:{suffix})$", "")
            sizes = read_numbers(pc.utf8_trim_whitespace(bare), decimal).tolist()
            values[found] = [float(Decimal(repr(size)).scaleb(power)) for size in sizes]
    return values


def read_numbers(text: pa.Array, decimal: str | None) -> Array:
    """NaN where a cell is no number. With no `decimal`, that includes any cell with a mark."""
    values = np.full(len(text), np.nan)
    fraction = f"(?:{re.escape(decimal)}[0-9]+)?" if decimal else ""
    plain = matching(text, f"-?[0-9]+{fraction}")
    values[plain] = _cast(text if plain.all() else text.filter(from_mask(plain)), decimal)
    if not plain.all():
        rest = text.filter(from_mask(~plain))
        valid = matching(rest, NUMBER[decimal or "."])
        if decimal is None:
            valid &= ~containing(rest, "[.,]")
        dressed = np.flatnonzero(~plain)[valid]
        values[dressed] = _cast(_undressed(rest.filter(from_mask(valid)), decimal), decimal)
    return values


def _undressed(text: pa.Array, decimal: str | None) -> pa.Array:
    group = r"\." if decimal == "," else ","
    steps = [
        (f"^(?:{ACCOUNTING_ZERO})$", "0"),
        (rf"{CURRENCY}|{SPACE}|{group}|['’)]|^\+", ""),
        ("[(−–]", "-"),
        (f"^(.*){MINUS}$", r"-\1"),
        # As an exponent, 12.3% is exactly the number that 0.123 is.
        ("[%％]", "e-2"),
    ]
    for pattern, replacement in steps:
        if containing(text, pattern).any():
            text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def _cast(text: pa.Array, decimal: str | None) -> Array:
    if decimal == ",":
        text = pc.replace_substring(text, ",", ".")
    return to_numpy(text.cast(pa.float64()), np.nan)


def units_shown(text: pa.Array, values: Array) -> dict[str, str]:
    """One cell for each currency or percent sign, and one that can't be a bare fraction."""
    known = ~np.isnan(values)
    signs = f"{CURRENCY}|[%％]"
    signed = known & (contains_anywhere(text, signs) and containing(text, signs))
    bare = np.flatnonzero(~signed & (np.abs(values) > 1))
    shown = {"": text[int(bare[0])].as_py()} if len(bare) else {}
    while signed.any() and len(shown) < 3:
        cell = text[int(signed.argmax())].as_py()
        sign = re.findall(signs, cell)[0]
        shown[sign.replace("％", "%")] = cell
        signed &= ~to_mask(pc.match_substring(text, sign))
    return shown


def number_text(value: float) -> str:
    if value.is_integer():
        return str(int(value)) if abs(value) < 1e17 else repr(value)
    return f"{value:.15g}"


def as_single(value: float) -> float:
    """The 32-bit float that stands for a typed number, widened again."""
    return float(np.float32(value)) if abs(value) < 1e38 else value


def to_singles(values: Array) -> Array:
    with np.errstate(over="ignore"):
        return values.astype(np.float32).astype(float)


def are_single(values: Array) -> Array:
    return np.asarray((to_singles(values) == values) | np.isnan(values))


def as_typed(single: float) -> float:
    """The shortest number that a 32-bit float stands for."""
    return float(str(np.float32(single))) if as_single(single) == single else single


def as_number(text: str) -> float | None:
    """A number as a config gives it."""
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        return None
    return value if np.isfinite(value) else None


def as_exact_number(text: str) -> float | None:
    """A whole number keeps every digit, and so equals only itself."""
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,100}\s*", text) else as_number(text)
