"""A column's cells as text."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.reading.numbers import containing, matching
from reportgen.sources.arrow import cell_text, from_texts, to_mask
from reportgen.sources.spellings import MISSING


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
    if values.type == pa.float32():
        values = values.cast(pa.string()).cast(pa.float64())  # 0.1, not 0.10000000149
    if pa.types.is_decimal(values.type):
        return pc.replace_substring_regex(values.cast(pa.string()), r"\.0+$", "")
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


def as_doubles(values: pa.Array) -> pa.Array:
    """Arrow's own cast of a decimal is not the nearest double, but its reading of text is."""
    if pa.types.is_decimal(values.type):
        values = values.cast(pa.string())
    return values if values.type == pa.float64() else values.cast(pa.float64(), safe=False)
