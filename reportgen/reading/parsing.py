"""Typing one piece of a source."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.reading.dates import EXCEL_EPOCH, date_text, read_dates, timestamp_days
from reportgen.reading.numbers import (
    CODE,
    as_number,
    matching,
    number_text,
    read_numbers,
    units_shown,
)
from reportgen.reading.readings import Reading
from reportgen.reading.tallies import (
    as_text,
    is_date,
    is_numeric,
    stands_for_missing,
    with_plain_digits,
)
from reportgen.sources.arrow import to_numpy
from reportgen.sources.source import Cells, Piece

_EXAMPLES = 8
_LONGEST_ID = 200


@dataclass
class Strays:
    """Cells that don't fit their column's type."""

    places: Array  # in the piece
    cells: list[str]  # the first few
    lines: list[int]


@dataclass
class Parsed:
    """What typing a piece found. Its category codes count into its own `labels`."""

    rows: int
    labels: dict[str, list[str]] = field(default_factory=dict)
    strays: dict[str, Strays] = field(default_factory=dict)
    units: dict[str, dict[str, str]] = field(default_factory=dict)
    sums: dict[str, tuple[float, int]] = field(default_factory=dict)  # total, non-zero cells
    ends: dict[str, tuple[float, float]] = field(default_factory=dict)  # first and last cell


@dataclass(frozen=True)
class Parser:
    readings: Mapping[str, Reading]
    id: str | None
    missing: tuple[str, ...]

    @property
    def _missing_numbers(self) -> list[float]:
        return [code for code in map(as_number, self.missing) if code is not None]

    def __call__(self, piece: Piece) -> tuple[Block, Parsed]:
        cells = piece.read()
        parsed = Parsed(len(cells))
        columns = {}
        for name, reading in self.readings.items():
            if reading.kind == "category":
                columns[name], parsed.labels[name] = self._category(cells.columns[name])
            else:
                columns[name] = self._measured(name, cells, parsed)
        ids = self._ids(cells, columns)
        return Block(np.arange(1, len(cells) + 1), columns, ids), parsed

    def _category(self, values: pa.Array) -> tuple[Array, list[str]]:
        coded = values if pa.types.is_dictionary(values.type) else _encoded(values)
        codes = self._missing_numbers
        labels = [
            ""
            if label is None or label in self.missing or (codes and as_number(label) in codes)
            else unicodedata.normalize("NFC", label)
            for label in as_text(coded.dictionary).to_pylist()
        ]
        return to_numpy(coded.indices.cast(pa.int32()), -1), labels

    def _measured(self, name: str, cells: Cells, parsed: Parsed) -> Array:
        source, reading = cells.columns[name], self.readings[name]
        if reading.kind == "number" and is_numeric(source):
            values = to_numpy(source.cast(pa.float64(), safe=False), np.nan)
            stray = np.isinf(values)
        elif reading.kind == "date" and is_date(source):
            values = timestamp_days(source)
            stray = np.zeros(len(values), bool)
        else:
            values, stray = self._from_text(name, with_plain_digits(as_text(source)), parsed)
        if stray.any():
            places = np.flatnonzero(stray)
            lines = [] if cells.lines is None else cells.lines[places[:_EXAMPLES]].tolist()
            examples = [str(source[int(place)].as_py()).strip() for place in places[:_EXAMPLES]]
            parsed.strays[name] = Strays(places, examples, lines)
            values = np.where(stray, np.nan, values)
        if reading.kind == "number" and len(values):
            if codes := self._missing_numbers:
                values = np.where(np.isin(values, codes), np.nan, values)
            known = values[~np.isnan(values)] if np.isnan(values.sum()) else values
            parsed.sums[name] = float(known.sum()), int(np.count_nonzero(known))
            parsed.ends[name] = float(values[0]), float(values[-1])
        return values

    def _from_text(self, name: str, text: pa.Array, parsed: Parsed) -> tuple[Array, Array]:
        reading = self.readings[name]
        if reading.kind == "date":
            values = read_dates(text, reading.date_order)
            if np.isnan(values).any():
                serial = matching(text, r"[0-9]{5}(?:\.[0-9]+)?")
                values[serial] = read_numbers(text, ".")[serial] + EXCEL_EPOCH
        else:
            values = read_numbers(text, reading.decimal)
            parsed.units[name] = units_shown(text, values)
        stray = ~np.isfinite(values)
        if stray.any():
            stray &= ~stands_for_missing(text, self.missing)
        if reading.may_be_codes:
            stray |= matching(text, CODE)
        return values, stray

    def _ids(self, cells: Cells, columns: Mapping[str, Array]) -> Array | None:
        if self.id not in cells.columns:
            return None
        assert self.id is not None
        if self.id in self.readings and self.readings[self.id].kind != "category":
            # By its value, so that a row's name doesn't depend on how the file spells it.
            spell = date_text if self.readings[self.id].kind == "date" else number_text
            values, codes = np.unique(columns[self.id], return_inverse=True)
            names = [b"" if value != value else spell(value).encode() for value in values.tolist()]
            return np.array(names, dtype="S")[codes]
        text = pc.utf8_slice_codeunits(as_text(cells.columns[self.id]), 0, _LONGEST_ID)
        return np.array([cell or b"" for cell in text.cast(pa.large_binary()).to_pylist()], "S")


def _encoded(values: pa.Array) -> pa.Array:
    plain = is_numeric(values) or values.type in (pa.string(), pa.large_string())
    return (values if plain else as_text(values)).dictionary_encode()
