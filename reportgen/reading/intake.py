"""Reading every row of the source once, into typed blocks."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks, Engine
from reportgen.blocks.local import LocalEngine, in_order
from reportgen.errors import ConfigError, DataError, listing, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.fingerprints import column_sha256
from reportgen.reading.parsing import Parsed, Parser
from reportgen.reading.readings import Ambiguous, Reading, choose_readings
from reportgen.reading.tallies import CellTally, tally_cells
from reportgen.reading.totals import FIRST, LAST, adds_up
from reportgen.reading.vocabulary import Vocabulary, recoding, refuse_case_twins, spellings
from reportgen.results.data import Layout, SourceFile
from reportgen.settings.columns import ColumnType
from reportgen.sources.source import Piece, Receipt, Request, Scan, Source

Progress = Callable[[str], None]
_MOST_LABELS = 10 * limits.CATEGORY_LEVELS  # before filters, which may leave fewer


@dataclass(frozen=True)
class Intake:
    """All rows as read, numbered from 1 across the files."""

    name: str
    blocks: Blocks
    rows: int
    totals_rows: int
    vocabulary: Vocabulary
    files: list[SourceFile]
    sha256: str
    column_sha256: dict[str, str]  # empty on a cluster, from which no rows come back
    layout: Layout


class Coverage(Enum):
    """Which rows decide how the columns are read."""

    FIRST_ROWS = auto()
    ALL_ROWS = auto()


class _Misfit(Exception):
    """A later cell doesn't fit what the first rows suggested."""


def tally_columns(
    tables: Sequence[Source],
    requests: Sequence[Request],
    names: Sequence[str],
    binding: Binding,
    coverage: Coverage,
) -> dict[str, CellTally]:
    options, all_rows = binding.config.data, coverage is Coverage.ALL_ROWS

    def tally(piece: Piece) -> list[CellTally]:
        columns = piece.read().columns
        return [
            tally_cells(columns[name], options.missing or (), options.date_format) for name in names
        ]

    total = [CellTally() for _ in names]
    for table, request in zip(tables if all_rows else tables[:1], requests, strict=False):
        pieces = Scan(table, request).pieces() if all_rows else [table.head(request)]
        for found in in_order(tally, pieces, threads=2):
            total = [sofar + more for sofar, more in zip(total, found, strict=True)]
    return dict(zip(names, total, strict=True))


def readings_for(
    tables: Sequence[Source],
    requests: Sequence[Request],
    binding: Binding,
    coverage: Coverage,
    kinds: Mapping[str, ColumnType] | None = None,
    usual: Layout | None = None,
) -> dict[str, Reading]:
    names = list(binding.typed if kinds is None else kinds)
    for table, request in zip(tables, requests, strict=True):
        # A file saved in another way can't borrow the first one's decimal mark.
        if table.layout.delimiter != tables[0].layout.delimiter:
            own = tally_columns([table], [request], names, binding, coverage)
            choose_readings(own, binding, table, kinds)
    tallies = tally_columns(tables, requests, names, binding, coverage)
    return choose_readings(tallies, binding, tables[0], kinds, usual=usual)


def with_decimals(request: Request, readings: Mapping[str, Reading], id: str | None) -> Request:
    decimals = {
        name: reading.decimal
        for name, reading in readings.items()
        if reading.decimal and reading.has_decimals and name != id
    }
    return replace(request, decimals=decimals)


def read_rows(
    binding: Binding, tables: Sequence[Source], engine: Engine, progress: Progress
) -> Intake:
    """Types are guessed from the first rows. If any later cell disagrees, all cells decide."""
    if not isinstance(engine, LocalEngine) and tables[0].layout.format not in ("text", "parquet"):
        raise ConfigError(
            "--scheduler works on CSV or Parquet files that the workers can read. Leave it out."
        )
    requests = [binding.request(table) for table in tables]
    with suppress(Ambiguous, _Misfit):
        return _read(binding, tables, requests, engine, progress, coverage=Coverage.FIRST_ROWS)
    progress("Checking the spelling of every cell")
    return _read(binding, tables, requests, engine, progress, coverage=Coverage.ALL_ROWS)


def _read(
    binding: Binding,
    tables: Sequence[Source],
    requests: Sequence[Request],
    engine: Engine,
    progress: Progress,
    coverage: Coverage,
) -> Intake:
    readings = readings_for(tables, requests, binding, coverage)
    name = tables[0].name if len(tables) == 1 else f"{tables[0].name} and the files after it"
    labels: dict[str, set[str]] = {n: set() for n, r in readings.items() if r.kind == "category"}
    rows = 0

    def watch(parsed: Parsed) -> None:
        nonlocal rows
        if parsed.strays and coverage is Coverage.FIRST_ROWS:
            raise _Misfit
        for column, found in parsed.labels.items():
            labels[column].update(found)
            if column in binding.predictors and len(labels[column]) > _MOST_LABELS:
                raise too_many_levels(name, column)
        rows += parsed.rows
        progress(f"Reading rows: {rows:,}")

    parser = Parser(readings, binding.roles.get("id"), tuple(binding.config.data.missing or ()))
    scans = [
        Scan(table, with_decimals(request, readings, parser.id))
        for table, request in zip(tables, requests, strict=True)
    ]
    blocks, read = engine.load(scans, parser, watch)
    for pieces, receipt in read:
        _refuse_strays(pieces, receipt, readings)
    _refuse_mixed_units([parsed for pieces, _ in read for parsed in pieces], name)

    levels, recodings = _shared_codes(
        labels, [p for pieces, _ in read for p in pieces], binding, name
    )
    starts, sizes, files, totals_rows = [], [], [], 0
    for pieces, receipt in read:
        skipped, counts = _without_sums(pieces, receipt, binding)
        starts += skipped
        sizes += counts
        totals_rows += receipt.totals_rows
        files.append(SourceFile(name=receipt.name, sha256=receipt.sha256, rows=sum(counts)))
    if not sum(sizes):
        raise DataError(f"{name} has a header but no rows of data.")
    blocks = blocks.view(_numbered, starts, sizes, np.cumsum([0, *sizes[:-1]]).tolist(), recodings)
    vocabulary = Vocabulary(
        {column: reading.kind for column, reading in readings.items()},
        levels,
        frozenset(column for column, reading in readings.items() if reading.zoned),
    )
    layout = _layout(
        tables[0].layout, readings, binding, sum(receipt.note_rows for _, receipt in read)
    )
    hashes = column_sha256(blocks, vocabulary) if isinstance(engine, LocalEngine) else {}
    return Intake(
        name,
        blocks,
        sum(sizes),
        totals_rows,
        vocabulary,
        files,
        combined_sha256(files, hashes),
        hashes,
        layout,
    )


def _without_sums(
    pieces: Sequence[Parsed], receipt: Receipt, binding: Binding
) -> tuple[list[int], list[int]]:
    """Where each piece's data starts, and its number of rows. Counts a total in `receipt`."""
    starts, counts = [0] * len(pieces), [parsed.rows for parsed in pieces]
    for end in (FIRST,) if receipt.totals_rows else (LAST, FIRST):
        if adds_up(pieces, end, binding.responses):
            receipt.totals_rows += 1
            holder = np.flatnonzero(counts)[end]
            starts[holder] = int(end == FIRST)
            counts[holder] -= 1
            break
    return starts, counts


def combined_sha256(files: Sequence[SourceFile], columns: Mapping[str, str]) -> str:
    """One file's own hash; otherwise the hash of the files' or the columns' hashes, a line each."""
    hashes = [file.sha256 for file in files if file.sha256]
    if len(hashes) == 1:
        return hashes[0]
    lines = "".join(f"{digest}\n" for digest in hashes or columns.values())
    return hashlib.sha256(lines.encode()).hexdigest()


def recoded(block: Block, recodings: Mapping[str, Array]) -> Block:
    shared = {name: lookup[block[name]] for name, lookup in recodings.items()}
    return replace(block, columns=block.columns | shared)


def _numbered(
    block: Block, start: int, size: int, before: int, recodings: Mapping[str, Array]
) -> Block:
    kept = block if size == len(block) else block.take(slice(start, start + size))
    return replace(recoded(kept, recodings), rows=kept.rows + before - start)


def _shared_codes(
    labels: Mapping[str, set[str]], pieces: Sequence[Parsed], binding: Binding, file: str
) -> tuple[dict[str, list[str]], list[dict[str, Array]]]:
    levels = {}
    recodings: list[dict[str, Array]] = [{} for _ in pieces]
    for name, found in labels.items():
        declared = binding.setting(name).levels
        spelling = spellings(found, declared)
        levels[name] = sorted(set(spelling.values()))
        refuse_case_twins(name, levels[name], declared, file)
        codes = {level: code for code, level in enumerate(levels[name])}
        for lookups, parsed in zip(recodings, pieces, strict=True):
            lookups[name] = recoding(parsed.labels[name], spelling, codes)
    return levels, recodings


def too_many_levels(file: str, column: str) -> DataError:
    return DataError(
        f"{file}: {column} has more than {limits.CATEGORY_LEVELS:,} levels, the limit for a "
        "predictor. If it names the rows, make it the id and take it out of the formula."
    )


def _refuse_strays(
    pieces: Sequence[Parsed], receipt: Receipt, readings: Mapping[str, Reading]
) -> None:
    problems = []
    for name, reading in readings.items():
        before, count, shown = 0, 0, []
        for parsed in pieces:
            if strays := parsed.strays.get(name):
                count += len(strays.places)
                for index, cell in enumerate(strays.cells):
                    line = f" (line {strays.lines[index]})" if strays.lines else ""
                    shown.append(f"{quoted(cell)} in row {before + strays.places[index] + 1}{line}")
            before += parsed.rows
        if count:
            mark = f' with "{reading.decimal}" for decimals' if reading.decimal == "," else ""
            problems.append(
                f"{receipt.name}: {name} is read as {reading.kind}s{mark}, but has "
                f"{listing(shown, count, most=5)}. Correct the data, list what means 'no value' in "
                f"data.missing, or set columns.{name}.type if it is of another type."
            )
    if problems:
        raise DataError("\n".join(problems[:20]))


def _refuse_mixed_units(pieces: Sequence[Parsed], file: str) -> None:
    shown: dict[str, dict[str, str]] = {}
    for parsed in pieces:
        for name, units in parsed.units.items():
            shown[name] = units | shown.get(name, {})
    for name, units in shown.items():
        signs = [cell for sign, cell in units.items() if sign or "%" in units]
        if len(signs) > 1:
            raise DataError(
                f"{file}: {name} mixes units: {listing(list(map(quoted, signs)))}. "
                "Write all its cells in one unit."
            )


def _layout(
    layout: Layout, readings: Mapping[str, Reading], binding: Binding, notes: int
) -> Layout:
    marks = (reading.decimal for reading in readings.values())
    orders = (reading.date_order for reading in readings.values())
    found = {
        "decimal": next(filter(None, marks), None),
        "date_order": next(filter(None, orders), None),
        "missing_codes": binding.config.data.missing or [],
        "note_rows": notes,
    }
    return layout.model_copy(update=found)
