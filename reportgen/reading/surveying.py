"""Looking over a source's cells, to learn how to read them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from reportgen.blocks.local import in_order
from reportgen.reading.binding import Binding
from reportgen.reading.captions import rows_labelled
from reportgen.reading.kinds import Ambiguous
from reportgen.reading.parsing import TotalLabels
from reportgen.reading.readings import Precedent, Reading, choose_readings
from reportgen.reading.tallies import CellTally, tally_cells
from reportgen.sources.source import Piece, Request, Scan, Source

_MORE_ROWS = 50_000  # enough minutes to pass the 12th of a month, which shows the dates' order


class Coverage(Enum):
    """Which rows decide how the columns are read."""

    FIRST_ROWS = auto()
    MORE_ROWS = auto()
    ALL_ROWS = auto()


def _covered(table: Source, request: Request, coverage: Coverage) -> Iterable[Piece]:
    if coverage is Coverage.FIRST_ROWS:
        return [table.head(request)]
    pieces = Scan(table, request).pieces()
    return pieces if coverage is Coverage.ALL_ROWS else [next(pieces).read().part(0, _MORE_ROWS)]


def tally_columns(
    tables: Sequence[Source],
    requests: Sequence[Request],
    names: Sequence[str],
    binding: Binding,
    coverage: Coverage,
    totals: TotalLabels = frozenset(),
) -> dict[str, CellTally]:
    options, all_rows = binding.config.data, coverage is Coverage.ALL_ROWS
    totals |= {(None, label) for label in options.totals or ()}

    def tally(piece: Piece) -> list[CellTally]:
        cells = piece.read()
        columns = (cells.only(~rows_labelled(cells, totals)) if totals else cells).columns
        return [tally_cells(columns[name], options) for name in names]

    total = [CellTally() for _ in names]
    for table, request in zip(tables if all_rows else tables[:1], requests, strict=False):
        for found in in_order(tally, _covered(table, request, coverage), threads=2):
            total = [sofar + more for sofar, more in zip(total, found, strict=True)]
    return dict(zip(names, total, strict=True))


def readings_for(
    tables: Sequence[Source],
    requests: Sequence[Request],
    names: Sequence[str],
    binding: Binding,
    coverage: Coverage,
    precedent: Precedent | None = None,
    totals: TotalLabels = frozenset(),
) -> dict[str, Reading]:
    """Raises `Ambiguous` where the rows covered aren't enough."""
    for table, request in zip(tables, requests, strict=True):
        # A file saved in another way can't borrow the first one's decimal mark.
        if table.layout.delimiter != tables[0].layout.delimiter:
            own = tally_columns([table], [request], names, binding, coverage, totals)
            choose_readings(own, binding, table, precedent)
    tallies = tally_columns(tables, requests, names, binding, coverage, totals)
    try:
        readings = choose_readings(tallies, binding, tables[0], precedent)
    except Ambiguous:
        if coverage is not Coverage.FIRST_ROWS or tables[0].layout.format != "text":
            raise
        return readings_for(tables, requests, names, binding, Coverage.MORE_ROWS, precedent, totals)
    if coverage is not Coverage.ALL_ROWS and any(r.is_provisional for r in readings.values()):
        raise Ambiguous("The first rows don't settle how the columns are read.")
    return readings


def with_decimals(request: Request, readings: Mapping[str, Reading], id: str | None) -> Request:
    decimals = {
        name: reading.decimal
        for name, reading in readings.items()
        if reading.decimal and reading.has_decimals and name != id
    }
    return replace(request, decimals=decimals)
