"""Rows written in the config."""

from collections.abc import Iterator, Mapping, Sequence

from reportgen.results.data import Layout
from reportgen.sources.arrow import from_texts
from reportgen.sources.grid import folded
from reportgen.sources.source import Cells, Receipt, Request, Source


class InlineRows(Source):
    def __init__(
        self, name: str, rows: Sequence[Mapping[str, str | None]], columns: Sequence[str]
    ) -> None:
        """Any of `columns` that a row leaves out is blank in it."""
        self.name, self._rows = name, rows
        exact = {key for row in rows for key in row}
        spelled = {folded(key): key for key in exact} | {folded(name): name for name in columns}
        self.header = list(dict.fromkeys([*columns, *sorted(spelled.values())]))
        self.layout = Layout(format="config")

    def _cell(self, row: Mapping[str, str | None], name: str) -> str:
        alike = (
            value
            for key, value in row.items()
            if key not in self.header and folded(key) == folded(name)
        )
        return row.get(name) or next(alike, None) or ""

    def head(self, request: Request) -> Cells:
        return Cells(
            {
                name: from_texts([self._cell(row, self.header[place]) for row in self._rows])
                for name, place in request.places.items()
            }
        )

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        yield self.head(request)
