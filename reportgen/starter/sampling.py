"""Reading the start of a file whose columns no config has named yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.blocks.local import in_order
from reportgen.config.loading import load_config
from reportgen.errors import ConfigError, DataError, did_you_mean, listing, quoted
from reportgen.formulas.tree import quote_name
from reportgen.reading.binder import bind
from reportgen.reading.binding import Binding
from reportgen.reading.header import HeaderIndex, unnamed
from reportgen.reading.intake import new_totals, recoded
from reportgen.reading.numbers import as_typed
from reportgen.reading.parsing import Parsed, Parser, TotalLabels
from reportgen.reading.readings import Reading, choose_readings
from reportgen.reading.strays import refuse_strays
from reportgen.reading.surveying import Coverage, tally_columns, with_decimals
from reportgen.reading.totals import FIRST, LAST, adds_up
from reportgen.reading.vocabulary import BLANK, level_gist
from reportgen.rows.missing_codes import likely_codes
from reportgen.rows.profiles import Extent
from reportgen.sources.files import unchanged
from reportgen.sources.opening import open_tables
from reportgen.sources.source import Request, Scan, Source

_ENOUGH_CELLS = 5_000_000


@dataclass
class SampledColumn:
    """A column of the rows that were looked at. A category's values are codes, NaN where blank."""

    name: str
    kind: str
    values: Array
    labels: list[str] = field(default_factory=list)

    @property
    def known(self) -> Array:
        return np.asarray(self.values[~np.isnan(self.values)])


@dataclass
class FileSample:
    response: SampledColumn
    others: list[SampledColumn]
    unusable: dict[str, str]  # each with the reason
    missing_codes: list[float]
    spellings: dict[str, list[str]]  # for categories whose levels are spelled in several ways
    is_all: bool  # or only the first rows of a large file


def sample_file(data: str, response: str, options: Mapping[str, Any]) -> FileSample:
    config, config_file = load_config(
        {"data": dict(options), "models": {"all": f"{quote_name(response)} ~ ."}}
    )
    config_file.raise_problems()
    tables = open_tables(config.data, Path(), [response], data)
    table, index = tables[0], HeaderIndex(tables[0].header)
    if not index.places(response):
        hint = (
            did_you_mean(response, table.header)
            or f" It has {listing([quoted(n) for n in table.header if n], most=20)}."
        )
        raise ConfigError(f"--response: {table.name} has no column {quoted(response)}.{hint}")
    binding = bind(config, config_file, table)
    unusable = {
        name: "its header is repeated" for name in binding.places if len(index.places(name)) > 1
    }
    places = {
        name: place
        for name, place in binding.places.items()
        if name not in unusable or name == response
    }
    if not table.header[0]:
        places[unnamed(0)] = 0
    for name, place in list(places.items()):
        if name != response and (error := table.unreadable(place)):
            unusable[name] = str(error).partition(": ")[2]
            del places[name]
    with unchanged([table.stamp]):
        found, refused = _settled(
            table, Request(places, binding.numbers, classes=binding.classes), binding
        )
    if response in refused:
        raise DataError(f"{refused[response]} init takes data's keys as options: see --help.")
    unusable |= {name: str(error).partition(": ")[2] for name, error in refused.items()}
    columns = found.columns
    strays = {n: s.cells[0] for parsed in reversed(found.pieces) for n, s in parsed.strays.items()}
    if response in strays:
        refuse_strays(found.pieces, table.name, {response: found.readings[response]})
    unusable |= {
        name: f"it has {quoted(cell)} among its {columns[name].kind}s"
        for name, cell in strays.items()
    }
    usable = {name: seen for name, seen in columns.items() if name not in strays}
    codes = _blank_codes(usable, response) if config.data.missing is None else []
    spellings = {name: kept for name, seen in usable.items() if (kept := _merge_spellings(seen))}
    is_all = sum(parsed.rows for parsed in found.pieces) <= len(columns[response].values) + 1
    own = usable.pop(response)
    return FileSample(own, list(usable.values()), unusable, codes, spellings, is_all)


@dataclass
class _Pass:
    readings: Mapping[str, Reading]
    columns: dict[str, SampledColumn]  # of the first rows
    pieces: list[Parsed]  # of all rows


def _settled(
    table: Source, request: Request, binding: Binding
) -> tuple[_Pass, dict[str, DataError]]:
    """As `run` reads, but a column that can't be read is set aside with its error."""
    names, totals, seen_whole = list(request.places), TotalLabels(), set[str]()
    tallies = tally_columns([table], [request], names, binding, Coverage.FIRST_ROWS)
    unsettled: set[str] = set()
    while True:
        refused: dict[str, DataError] = {}
        readings = choose_readings(tallies, binding, table, refused=refused)
        unsettled |= {*refused, *(name for name, r in readings.items() if r.is_provisional)}
        if again := [name for name in names if name in unsettled - seen_whole]:
            tallies |= tally_columns([table], [request], again, binding, Coverage.ALL_ROWS, totals)
            seen_whole.update(again)
            continue
        scan = Scan(table, with_decimals(request, readings, None))
        found = _read(scan, Parser(readings, None, binding.config.data, totals))
        unsettled |= {name for parsed in found.pieces for name in parsed.strays}
        more = new_totals([(found.pieces, scan.receipt())], binding) - totals
        if not (more or unsettled - seen_whole):
            return found, refused
        totals |= more


def _read(scan: Scan, parser: Parser) -> _Pass:
    readings, blocks, pieces = parser.readings, list[Block](), list[Parsed]()
    labels = {name: dict[str, int]() for name, r in readings.items() if r.kind == "category"}
    for block, parsed in in_order(parser, scan.pieces(), threads=2):
        pieces.append(replace(parsed, labels={}))
        if sum(map(len, blocks)) * len(readings) < _ENOUGH_CELLS:
            lookups = {
                name: np.array(
                    [*(codes.setdefault(x, len(codes)) if x else BLANK for x in found), BLANK]
                )
                for name, found in parsed.labels.items()
                for codes in [labels[name]]
            }
            blocks.append(recoded(block, lookups))
    rows = concatenate(blocks)
    if parser.options.totals != [] and len(blocks) == len(pieces) and adds_up(pieces, LAST, ()):
        rows = rows.take(slice(-1))
    elif parser.options.totals != [] and adds_up(pieces, FIRST, ()):
        rows = rows.take(slice(1, None))
    columns = {
        name: SampledColumn(
            name,
            reading.kind,
            np.where(rows.missing(name), np.nan, rows[name]),
            list(labels.get(name, ())),
        )
        for name, reading in readings.items()
    }
    return _Pass(readings, columns, pieces)


def _blank_codes(columns: Mapping[str, SampledColumn], response: str) -> list[float]:
    numbers = {name: seen.values for name, seen in columns.items() if seen.kind == "number"}
    codes = set[float]()
    for name, values in numbers.items():
        partners = {n: v for n, v in numbers.items() if (n == response) != (name == response)}
        codes.update(likely_codes(name, Extent.of(columns[name].known), values, partners))
    for values in numbers.values():
        values[np.isin(values, list(codes))] = np.nan
    return sorted(set(map(as_typed, codes)))


def _merge_spellings(seen: SampledColumn) -> list[str]:
    gists = list(map(level_gist, seen.labels))
    if len(set(gists)) == len(gists):
        return []
    counts = np.bincount(seen.known.astype(int), minlength=len(seen.labels))
    commonest: dict[str, int] = {}
    for code in np.argsort(-counts, kind="stable").tolist():
        commonest.setdefault(gists[code], code)
    merged = np.array([*(commonest[gist] for gist in gists), np.nan])
    seen.values = merged[np.nan_to_num(seen.values, nan=-1).astype(int)]
    return sorted(seen.labels[code] for code in commonest.values())
