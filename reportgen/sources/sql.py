"""One read-only query through SQLAlchemy."""

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen.errors import ConfigError, missing_extra
from reportgen.results.data import Layout
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source
from reportgen.sources.sql_statement import MYSQL, one_select, quoting_of
from reportgen.sources.typed import cells_of_rows

if TYPE_CHECKING:
    from sqlalchemy import TextClause

_BATCH_ROWS = 20_000

Batch = Sequence[Sequence[Any]]


class Query(Source):
    def __init__(
        self, url: str, query: str, values: Mapping[str, str | float], folder: Path
    ) -> None:
        try:
            from reportgen.sources.sql_connection import Database
        except ImportError:
            raise missing_extra("Reading from a database", "sql") from None
        self.name, self._database = "query", Database(url, folder)
        self._query, self._values = query, values
        self._statement()  # a wrong query is told before any server is asked
        self.layout = Layout(format="sql")
        # The first execution gives the header and the head, and then serves the first scan.
        self._open: Generator[Batch, None, None] | None = self._batches()
        self._first = next(self._open)

    def _statement(self, sql_mode: Collection[str] = ()) -> "TextClause":
        from sqlalchemy import text

        statement = text(one_select(self._query, quoting_of(self._database.backend, sql_mode)))
        for name in statement.compile().params:
            if name not in self._values:
                raise ConfigError(
                    f"data.query uses :{name}, which is not declared. Add it to params."
                )
        return statement

    def _batches(self) -> Generator[Batch, None, None]:
        backend = self._database.backend
        # PostgreSQL gives text the type that the query needs; others must be told.
        values = {k: str(v) if backend == "postgresql" else v for k, v in self._values.items()}
        with self._database.reading() as connection:
            sql_mode = []
            if backend in MYSQL:
                sql_mode = connection.exec_driver_sql("SELECT @@sql_mode").scalar_one().split(",")
            streaming = connection.execution_options(yield_per=_BATCH_ROWS)
            with streaming.execute(self._statement(sql_mode), values) as result:
                self.header = list(result.keys())
                yield result.fetchmany(_BATCH_ROWS)
                yield from result.partitions(_BATCH_ROWS)

    def head(self, request: Request) -> Cells:
        return cells_of_rows(self._first[:HEAD_ROWS], request)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        batches = self._batches() if self._open is None else chain([self._first], self._open)
        self._open = None
        return (cells_of_rows(rows, request) for rows in batches)

    def close(self) -> None:
        if self._open is not None:
            self._open.close()
