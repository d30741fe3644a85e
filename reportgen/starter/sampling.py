"""Reading the start of a file whose columns no config has named yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block, concatenate
from reportgen.config.loading import load_config
from reportgen.errors import ConfigError, DataError, did_you_mean, listing, quoted
from reportgen.formulas.tree import quote_name
from reportgen.reading.binding import HeaderIndex, bind, unnamed
from reportgen.reading.intake import Coverage, recoded, tally_columns
from reportgen.reading.parsing import Parser
from reportgen.reading.readings import Reading, choose_readings
from reportgen.reading.totals import LAST, adds_up
from reportgen.reading.vocabulary import recoding
from reportgen.rows.profiles import Extent
from reportgen.sources.grid import folded
from reportgen.sources.opening import open_tables
from reportgen.sources.source import Request, Scan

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
    spellings: dict[str, list[str]]  # for categories whose levels differ in case: the commonest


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
    request = Request(places, binding.numbers)
    tallies = tally_columns([table], [request], list(places), binding, Coverage.ALL_ROWS)
    refused: dict[str, DataError] = {}
    readings = choose_readings(tallies, binding, table, refused=refused)
    if response in refused:
        raise DataError(f"{refused[response]} init takes that as --decimal or --date-format.")
    unusable |= {name: str(error).partition(": ")[2] for name, error in refused.items()}

    columns, strays = _read(Scan(table, request), readings)
    if response in strays:
        raise DataError(
            f"{table.name}: "
            f"the response must be numbers, but {response} has {quoted(strays[response])}."
        )
    unusable |= {
        name: f"it has {quoted(cell)} among its {readings[name].kind}s"
        for name, cell in strays.items()
    }
    usable = {name: seen for name, seen in columns.items() if name not in strays}
    codes = _blank_codes(list(usable.values()))
    spellings = {name: found for name, seen in usable.items() if (found := _merge_cases(seen))}
    return FileSample(usable.pop(response), list(usable.values()), unusable, codes, spellings)


def _read(
    scan: Scan, readings: Mapping[str, Reading]
) -> tuple[dict[str, SampledColumn], dict[str, str]]:
    """The first rows' values, and a stray cell from each column that has one anywhere."""
    parser, blocks, pieces = Parser(readings, None, ()), list[Block](), []
    labels: dict[str, dict[str, int]] = {
        name: {} for name, r in readings.items() if r.kind == "category"
    }
    for piece in scan.pieces():
        block, parsed = parser(piece)
        pieces.append(parsed)
        if sum(map(len, blocks)) * len(readings) < _ENOUGH_CELLS:
            for name, found in parsed.labels.items():
                for label in filter(None, found):
                    labels[name].setdefault(label, len(labels[name]))
            lookups = {
                n: recoding(found, {x: x for x in found}, labels[n])
                for n, found in parsed.labels.items()
            }
            blocks.append(recoded(block, lookups))
    rows = concatenate(blocks)
    if len(blocks) == len(pieces) and adds_up(pieces, LAST, ()):
        rows = rows.take(slice(-1))
    columns = {
        name: SampledColumn(
            name,
            reading.kind,
            np.where(rows.missing(name), np.nan, rows[name]),
            list(labels.get(name, ())),
        )
        for name, reading in readings.items()
    }
    return columns, {
        name: found.cells[0] for parsed in reversed(pieces) for name, found in parsed.strays.items()
    }


def _blank_codes(columns: list[SampledColumn]) -> list[float]:
    numeric = [seen for seen in columns if seen.kind == "number"]
    codes = sorted({code for seen in numeric for code in Extent.of(seen.known).suspect_codes()})
    for seen in numeric:
        seen.values[np.isin(seen.values, codes)] = np.nan
    return codes


def _merge_cases(seen: SampledColumn) -> list[str]:
    counts = (
        np.bincount(seen.known.astype(int), minlength=len(seen.labels))
        if seen.labels
        else np.zeros(0)
    )
    commonest: dict[str, int] = {}
    for code in np.argsort(-counts, kind="stable").tolist():
        commonest.setdefault(folded(seen.labels[code]), code)
    if len(commonest) == len(seen.labels):
        return []
    merged = np.array([*(commonest[folded(label)] for label in seen.labels), np.nan])
    seen.values = merged[np.nan_to_num(seen.values, nan=-1).astype(int)]
    return sorted(seen.labels[code] for code in commonest.values())
