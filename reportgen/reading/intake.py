"""Reading every row of the source once, into typed blocks."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen import limits
from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.engine import Blocks, Engine
from reportgen.blocks.local import LocalEngine
from reportgen.errors import ConfigError, DataError
from reportgen.reading.binding import Binding
from reportgen.reading.fingerprints import column_sha256
from reportgen.reading.kinds import Ambiguous
from reportgen.reading.levels import Levels, levels_of, vocabulary_of
from reportgen.reading.parsing import Parsed, Parser, TotalLabels
from reportgen.reading.readings import Reading
from reportgen.reading.strays import refuse_mixed_units, refuse_strays
from reportgen.reading.surveying import Coverage, readings_for, with_decimals
from reportgen.reading.totals import FIRST, LAST, TotalsJudge, adds_up, may_end_with_summary
from reportgen.reading.uses import request_for
from reportgen.reading.vocabulary import Vocabulary, label_codes, recoding
from reportgen.results.data import Layout, SourceFile
from reportgen.sources.files import unchanged
from reportgen.sources.source import Receipt, Request, Scan, Source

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
    doubtful_rows: tuple[int, ...] = ()  # each ends a file, and may sum it up
    many_valued: frozenset[str] = frozenset()  # in a group: responses with more than two in all


@dataclass(frozen=True)
class _Loaded:
    """One pass over all the files."""

    readings: dict[str, Reading]
    blocks: Blocks
    files: list[tuple[list[Parsed], Receipt]]

    @property
    def pieces(self) -> list[Parsed]:
        return [parsed for pieces, _ in self.files for parsed in pieces]


def read_rows(
    binding: Binding, tables: Sequence[Source], engine: Engine, progress: Progress
) -> Intake:
    if not isinstance(engine, LocalEngine) and tables[0].layout.format not in ("text", "parquet"):
        raise ConfigError(
            "--scheduler works on CSV or Parquet files that the workers can read. Leave it out."
        )
    requests = [request_for(binding, table) for table in tables]
    with unchanged([table.stamp for table in tables]):
        loaded = _settled(binding, tables, requests, engine, progress)
        for pieces, receipt in loaded.files:
            refuse_strays(pieces, receipt.name, loaded.readings)
        refuse_mixed_units(loaded.pieces, _name(tables))
        levels = _levels(loaded, binding, tables, requests)
    return _intake(loaded, levels, binding, tables, isinstance(engine, LocalEngine))


def _name(tables: Sequence[Source]) -> str:
    return tables[0].name if len(tables) == 1 else f"{tables[0].name} and the files after it"


def _settled(
    binding: Binding,
    tables: Sequence[Source],
    requests: Sequence[Request],
    engine: Engine,
    progress: Progress,
) -> _Loaded:
    """Types are guessed from the first rows. If any later cell disagrees, all cells decide, and
    if rows turn out to be totals, the reading starts again without them."""
    coverage, totals = Coverage.FIRST_ROWS, TotalLabels()
    while True:
        try:
            readings = readings_for(
                tables, requests, binding.typed, binding, coverage, None, totals
            )
            parser = Parser(readings, binding.roles.get("id"), binding.config.data, totals)
            scans = [
                Scan(table, with_decimals(request, readings, parser.id))
                for table, request in zip(tables, requests, strict=True)
            ]
            watch = _Watch(binding, _name(tables), coverage, progress)
            loaded = _Loaded(readings, *engine.load(scans, parser, watch))
        except Ambiguous:
            if coverage is Coverage.ALL_ROWS:
                raise
            progress("Checking the spelling of every cell")
            coverage = Coverage.ALL_ROWS
            continue
        if not (found := new_totals(loaded.files, binding) - totals):
            return loaded
        totals |= found
        del loaded


def new_totals(files: Sequence[tuple[Sequence[Parsed], Receipt]], binding: Binding) -> TotalLabels:
    """Leaving some out may settle the doubt about others, so that stops only the last pass."""
    verdicts = [TotalsJudge(receipt.name, pieces, binding).labels() for pieces, receipt in files]
    totals = TotalLabels().union(*(sure for sure, _ in verdicts))
    for _, doubts in () if totals else verdicts:
        for _, error in doubts:
            raise error
    return totals


class _Watch:
    """Sees each piece as it is read, so that a pass that is in vain ends early."""

    def __init__(self, binding: Binding, file: str, coverage: Coverage, progress: Progress) -> None:
        self._file, self._coverage, self._progress = file, coverage, progress
        self._labels = {name: set[str]() for name in binding.predictors}
        self._rows = 0

    def __call__(self, parsed: Parsed) -> None:
        if (parsed.strays or parsed.needs_all_rows) and self._coverage is Coverage.FIRST_ROWS:
            raise Ambiguous("A later cell doesn't fit what the first rows suggested.")
        for column in parsed.labels.keys() & self._labels.keys():
            self._labels[column].update(parsed.labels[column])
            if len(self._labels[column]) > _MOST_LABELS:
                raise too_many_levels(self._file, column)
        self._rows += parsed.rows
        self._progress(f"Reading rows: {self._rows:,}")


def _levels(
    loaded: _Loaded, binding: Binding, tables: Sequence[Source], requests: Sequence[Request]
) -> dict[str, Levels]:
    categories = {name: r for name, r in loaded.readings.items() if r.kind == "category"}
    declared = [t.declared_levels(r) for t, r in zip(tables, requests, strict=True) if categories]
    return {
        name: levels_of(
            name,
            set[str]().union(*(parsed.labels[name] for parsed in loaded.pieces)),
            reading,
            [found[name] for found in declared if name in found],
            binding,
            _name(tables),
        )
        for name, reading in categories.items()
    }


def _intake(
    loaded: _Loaded,
    levels: Mapping[str, Levels],
    binding: Binding,
    tables: Sequence[Source],
    is_local: bool,
) -> Intake:
    starts, sizes, files, totals_rows, notes = [], [], [], 0, 0
    doubtful = []
    for pieces, receipt in loaded.files:
        skipped, counts = _without_sums(pieces, receipt, binding)
        starts += skipped
        sizes += counts
        if sum(counts) == sum(p.rows for p in pieces) and may_end_with_summary(pieces):
            doubtful.append(sum(sizes))
        totals_rows += receipt.totals_rows + sum(parsed.totals_rows for parsed in pieces)
        notes += receipt.note_rows + sum(parsed.note_rows for parsed in pieces)
        files.append(SourceFile(name=receipt.name, sha256=receipt.sha256, rows=sum(counts)))
    if not sum(sizes):
        raise DataError.quoting_no_row(f"{_name(tables)} has a header but no rows of data.")
    codes = {n: {label: c for c, label in enumerate(found.labels)} for n, found in levels.items()}
    codes = {name: label_codes(found.spelling, codes[name]) for name, found in levels.items()}
    recodings = [
        {name: recoding(parsed.labels[name], codes[name]) for name in levels}
        for parsed in loaded.pieces
    ]
    before = np.cumsum([0, *sizes[:-1]]).tolist()
    blocks = loaded.blocks.view(_numbered, starts, sizes, before, recodings)
    non_answers = {name: tables[0].non_answers(binding.places[name]) for name in loaded.readings}
    vocabulary = replace(vocabulary_of(loaded.readings, levels), non_answers=non_answers)
    hashes = column_sha256(blocks, vocabulary) if is_local else {}
    return Intake(
        name=_name(tables),
        blocks=blocks,
        rows=sum(sizes),
        totals_rows=totals_rows,
        vocabulary=vocabulary,
        files=files,
        sha256=combined_sha256(files, hashes),
        column_sha256=hashes,
        layout=_layout(tables, loaded.readings, binding, notes),
        doubtful_rows=tuple(doubtful),
    )


def _without_sums(
    pieces: Sequence[Parsed], receipt: Receipt, binding: Binding
) -> tuple[list[int], list[int]]:
    """Where each piece's data starts, and its number of rows. Counts a total in `receipt`."""
    starts, counts = [0] * len(pieces), [parsed.rows for parsed in pieces]
    if binding.config.data.totals == []:
        return starts, counts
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


def too_many_levels(file: str, column: str) -> DataError:
    return DataError.quoting_no_row(
        f"{file}: {column} has more than {limits.CATEGORY_LEVELS:,} levels, the limit for a "
        "predictor. If it names the rows, make it the id and take it out of the formula."
    )


def _layout(
    tables: Sequence[Source], readings: Mapping[str, Reading], binding: Binding, notes: int
) -> Layout:
    marks = (reading.decimal for reading in readings.values())
    orders = (reading.date_order for reading in readings.values())
    found = {
        "decimal": next(filter(None, marks), None),
        "date_order": next(filter(None, orders), None),
        "missing_codes": binding.config.data.missing or [],
        "note_rows": notes,
        "hidden_rows": sum(table.layout.hidden_rows for table in tables),
    }
    return tables[0].layout.model_copy(update=found)
