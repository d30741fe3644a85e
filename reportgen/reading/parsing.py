"""Typing one piece of a source."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Array
from reportgen.blocks.block import Block, id_array
from reportgen.formulas.evaluation import local_time
from reportgen.reading.captions import Captioned, CaptionKind, captioned_rows, rows_labelled, weigh
from reportgen.reading.cells import (
    as_doubles,
    as_text,
    is_date,
    is_numeric,
    stands_for_missing,
    with_plain_digits,
)
from reportgen.reading.dates import (
    EXCEL_EPOCH,
    date_text,
    offset_minutes,
    on_local_clocks,
    read_dates,
    timestamp_days,
)
from reportgen.reading.durations import is_duration, read_seconds, typed_seconds
from reportgen.reading.last_row import Ending, ends_with_own_label
from reportgen.reading.numbers import (
    CODE,
    are_single,
    as_exact_number,
    as_number,
    as_single,
    as_typed,
    matching,
    number_text,
    read_numbers,
    read_scaled,
    to_singles,
    units_shown,
    without_flags,
)
from reportgen.reading.readings import Reading
from reportgen.settings.data import Data
from reportgen.sources.arrow import LARGEST_EXACT, to_mask, to_numpy
from reportgen.sources.source import Cells, Piece

TotalLabels = frozenset[tuple[int | None, str]]  # as `rows_labelled` takes them

_EXAMPLES = 8
# Outside a workbook, a lower count of days may be from Stata's 1960 or Unix's 1970. This is 1982.
_LEAST_SERIAL = 30_000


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
    # The first and the last cell, each with the one next to it.
    ends: dict[str, tuple[tuple[float, float], ...]] = field(default_factory=dict)
    endings: dict[str, Ending] = field(default_factory=dict)
    ends_with_own_label: bool = False
    captioned: dict[CaptionKind, Captioned] = field(default_factory=dict)
    totals_rows: int = 0  # left out by their label
    note_rows: int = 0
    untyped: dict[str, pa.Array] = field(default_factory=dict)  # requested, but with no reading
    needs_all_rows: bool = False  # it has a zone or a precision that the first rows hadn't


@dataclass(frozen=True)
class Parser:
    readings: Mapping[str, Reading]
    id: str | None
    options: Data
    totals: TotalLabels = frozenset()  # those found so far, besides what the options list

    @property
    def _missing(self) -> list[str]:
        return self.options.missing or []

    @property
    def _missing_numbers(self) -> list[float]:
        return [code for code in map(as_number, self._missing) if code is not None]

    def __call__(self, piece: Piece) -> tuple[Block, Parsed]:
        cells = read = piece.read()
        if totals := self.totals | {(None, label) for label in self.options.totals or ()}:
            cells = read.only(~rows_labelled(read, totals))
        parsed = Parsed(len(cells), totals_rows=len(read) - len(cells), note_rows=read.note_rows)
        columns = {}
        for name, reading in self.readings.items():
            if reading.kind == "category":
                columns[name], parsed.labels[name] = self._category(cells.columns[name], reading)
            else:
                columns[name] = self._measured(name, cells, parsed)
            if reading.kind == "date":
                offsets = offset_minutes(cells.columns[name])
                parsed.needs_all_rows |= not reading.zoned and bool(offsets.any())
                if reading.zoned:
                    columns[local_time(name)] = on_local_clocks(columns[name], offsets)
        if self.options.totals != [] and (found := captioned_rows(cells)):
            weigh(found, cells, {name: columns[name] for name in parsed.sums})
            for rows in found.values():
                strays = [s for s in parsed.strays.values() if rows.labels & set(s.cells)]
                rows.shown["among_figures"] = len(rows.places) * bool(strays)
            parsed.captioned = found
        unread = (name for name in cells.columns if name not in self.readings and name != self.id)
        parsed.untyped = {name: cells.columns[name] for name in unread}
        parsed.ends_with_own_label = ends_with_own_label(cells.captions.values())
        ids = self._ids(cells, columns)
        return Block(np.arange(1, len(cells) + 1), columns, ids), parsed

    def _category(self, values: pa.Array, reading: Reading) -> tuple[Array, list[str]]:
        coded = values if pa.types.is_dictionary(values.type) else _encoded(values)
        codes = to_numpy(coded.indices.cast(pa.int32()), -1)
        text = as_text(coded.dictionary)
        labels = [label or "" for label in text.to_pylist()]
        if not to_mask(pc.string_is_ascii(text).drop_null()).all():
            labels = [unicodedata.normalize("NFC", label) for label in labels]
        blank = np.ones(len(labels) + 1, bool)
        blank[codes] = False  # a typed category may define levels that no row has
        if reading.is_numerals:
            blank[:-1] |= stands_for_missing(text, ())
        if missing := set(self._missing):
            numbers = set(map(as_exact_number, missing)) - {None}
            coded_out = [x in missing or as_exact_number(x) in numbers for x in labels]
            blank[:-1] |= np.array(coded_out, bool)
        for place in np.flatnonzero(blank[:-1]):
            labels[place] = ""
        return codes, labels

    def _measured(self, name: str, cells: Cells, parsed: Parsed) -> Array:
        source, reading = cells.columns[name], self.readings[name]
        is_other_precision = source.type == pa.float32() and not reading.is_single
        if reading.kind == "number" and is_numeric(source):
            typed = source.cast(pa.string()) if is_other_precision else source
            values = to_numpy(as_doubles(typed), np.nan)
            stray = np.isinf(values)
        elif reading.kind == "number" and is_duration(source):
            values = typed_seconds(source) / (reading.unit_seconds or 1)
            stray = np.zeros(len(values), bool)
        elif reading.kind == "date" and is_date(source):
            values = timestamp_days(source)
            stray = np.zeros(len(values), bool)
        else:
            text = without_flags(with_plain_digits(as_text(source)), self.options.flags or ())
            values, stray = self._from_text(name, text, parsed)
        if reading.becomes_single:
            values = to_singles(values)
        elif reading.is_single and source.type != pa.float32():
            parsed.needs_all_rows |= not are_single(values).all()
        if reading.must_be_exact and (large := np.abs(values) >= LARGEST_EXACT).any():
            stray |= (
                large
                & matching(as_text(source), "-?[0-9]{16,}")
                & (not pa.types.is_floating(source.type))
            )
        if stray.any():
            places = np.flatnonzero(stray)
            lines = [] if cells.lines is None else cells.lines[places[:_EXAMPLES]].tolist()
            examples = [str(source[int(place)].as_py()).strip() for place in places[:_EXAMPLES]]
            parsed.strays[name] = Strays(places, examples, lines)
            values = np.where(stray, np.nan, values)
        if reading.kind == "number" and len(values):
            if codes := self._missing_numbers:
                codes = list(map(as_single, codes)) if reading.is_single else codes
                values = np.where(np.isin(values, codes), np.nan, values)
            known = values[~np.isnan(values)] if np.isnan(values.sum()) else values
            parsed.sums[name] = float(known.sum()), int(np.count_nonzero(known))
            first, last = values[:2].tolist(), values[-2:].tolist()
            parsed.ends[name] = (first[0], first[-1]), (last[-1], last[0])
            parsed.endings[name] = Ending.of(values, has_blanks=known is not values)
        return values

    def _from_text(self, name: str, text: pa.Array, parsed: Parsed) -> tuple[Array, Array]:
        reading = self.readings[name]
        if reading.kind == "date":
            if reading.has_padded_months:
                text = pc.replace_substring_regex(text, r"\.1$", ".10")
            values = read_dates(text, reading.date_order)
            if np.isnan(values).any():
                counts = read_numbers(text, ".")
                serial = matching(text, r"[0-9]{5}(?:\.[0-9]+)?") & np.isnan(values)
                serial &= reading.in_workbook | (counts >= _LEAST_SERIAL)
                values[serial] = counts[serial] + EXCEL_EPOCH
        elif reading.unit_seconds:
            values = read_seconds(text, reading.unit_seconds) / reading.unit_seconds
        else:
            values = (read_scaled if reading.is_scaled else read_numbers)(text, reading.decimal)
            parsed.units[name] = units_shown(text, values)
        stray = ~np.isfinite(values)
        if stray.any():
            stray &= ~stands_for_missing(text, self._missing)
        if reading.may_be_codes:
            stray |= matching(text, CODE)
        return values, stray

    def _ids(self, cells: Cells, columns: Mapping[str, Array]) -> Array | None:
        if self.id not in cells.columns:
            return None
        assert self.id is not None
        if self.id in self.readings and self.readings[self.id].kind != "category":
            # By its value, so that a row's name doesn't depend on how the file spells it.
            reading = self.readings[self.id]
            spell = date_text if reading.kind == "date" else number_text
            values, codes = np.unique(columns[self.id], return_inverse=True)
            shown = map(as_typed, values.tolist()) if reading.is_single else values.tolist()
            return id_array([b"" if x != x else spell(x).encode() for x in shown])[codes]
        text = as_text(cells.columns[self.id]).cast(pa.large_binary())
        return id_array([cell or b"" for cell in text.to_pylist()])


def _encoded(values: pa.Array) -> pa.Array:
    plain = (is_numeric(values) and values.type != pa.float16()) or values.type in (
        pa.string(),
        pa.large_string(),
    )
    return (values if plain else as_text(values)).dictionary_encode()
