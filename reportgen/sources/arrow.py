"""Between Arrow, NumPy and Python values.

Arrow's own conversions import pandas, which costs a small job a quarter of a second.
"""

from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.arrays import Array
from reportgen.sources.spellings import MISSING, looks_like_value

LARGEST_EXACT = 2**53  # past it, a double can't tell whole numbers apart


def to_mask(flags: pa.Array) -> Array:
    """Null is false."""
    if flags.null_count or not len(flags):
        return to_numpy(flags.cast(pa.uint8()), 0).astype(bool)
    bits = np.unpackbits(np.frombuffer(flags.buffers()[1], np.uint8), bitorder="little")
    return bits[flags.offset : flags.offset + len(flags)].view(bool)


def to_numpy(values: pa.Array, fill: float) -> Array:
    if not values.null_count:
        return np.from_dlpack(values)
    present = np.from_dlpack(values.drop_null())
    filled = np.full(len(values), fill, present.dtype)
    filled[to_mask(values.is_valid())] = present
    return filled


def from_mask(flags: Array) -> pa.Array:
    bits = pa.py_buffer(np.packbits(flags, bitorder="little"))
    return pa.Array.from_buffers(pa.bool_(), len(flags), [None, bits])


def from_numbers(values: Array) -> pa.Array:
    """NaN becomes null."""
    known = from_mask(~np.isnan(values)).buffers()[1]
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [known, data])


def from_texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def cell_text(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, Decimal) and value.is_finite() and value == int(value):
        return str(int(value))
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e17 else repr(float(value))
    return str(value).removesuffix(" 00:00:00")


def from_values(values: Sequence[Any]) -> pa.Array:
    """Python values as one array: typed where they agree, text where they are mixed."""
    kinds = set(map(type, values)) - {type(None)}
    if (
        kinds
        and kinds <= {int, float, Decimal}
        and kinds != {int}
        and not _has_long_whole(values, kinds)
    ):
        return pa.array(np.array(values, dtype=float))
    if timedelta in kinds and kinds <= {timedelta, time}:
        # A spreadsheet's reader gives a duration under a day as a time.
        return pa.array([_as_duration(v) if isinstance(v, time) else v for v in values])
    if kinds == {date} or (kinds == {int} and all(abs(value or 0) < 2**63 for value in values)):
        return pa.array(values)
    texts = [cell_text(value) for value in values]
    typed = {value.strip() for value in values if isinstance(value, str)}
    if float in kinds and all(looks_like_value(cell) or MISSING.fullmatch(cell) for cell in typed):
        commas = any("," in cell for cell in typed)
        texts = [
            _without_mark(text)
            if isinstance(value, float) and (commas or text[-4:-3] == ".")
            else text
            for value, text in zip(values, texts, strict=True)
        ]
    return from_texts(texts)


def _has_long_whole(values: Sequence[Any], kinds: set[type]) -> bool:
    return kinds != {float} and any(
        isinstance(value, int | Decimal)
        and value == value
        and not -LARGEST_EXACT <= value <= LARGEST_EXACT
        for value in values
    )


def _as_duration(clock: time) -> timedelta:
    seconds = 3600 * clock.hour + 60 * clock.minute + clock.second
    return timedelta(seconds=seconds, microseconds=clock.microsecond)


def is_text(kind: pa.DataType) -> bool:
    stored = kind.value_type if pa.types.is_dictionary(kind) else kind
    return bool(stored in (pa.string(), pa.large_string(), pa.string_view()))


def _without_mark(number: str) -> str:
    """1.234 as 1234e-3, which reads the same whatever decimal mark the text beside it has."""
    if "." not in number:
        return number
    sign, digits, exponent = Decimal(number).as_tuple()
    return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"


def one_chunk(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    if not isinstance(values, pa.ChunkedArray):
        return values
    if values.num_chunks == 0:
        return pa.nulls(0, values.type)
    return values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
