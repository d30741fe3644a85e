"""One read-only query through SQLAlchemy."""

import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from reportgen.errors import ConfigError, DataError, missing_extra
from reportgen.results.data import Layout
from reportgen.settings.secrets import Secrets
from reportgen.sources.arrow import from_values
from reportgen.sources.source import HEAD_ROWS, Cells, Receipt, Request, Source
from reportgen.sources.typed import without_total

if TYPE_CHECKING:
    from sqlalchemy import URL

_BATCH_ROWS = 20_000
_CONNECT_SECONDS = 30
_READ_ONLY = {
    "sqlite": "PRAGMA query_only = ON",
    "postgresql": "SET TRANSACTION READ ONLY",
    "mysql": "START TRANSACTION READ ONLY",
    "mariadb": "START TRANSACTION READ ONLY",
    "oracle": "SET TRANSACTION READ ONLY",
}
_QUOTED_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)

Batch = Sequence[Sequence[Any]]


class Query(Source):
    def __init__(
        self, url: str, query: str, values: Mapping[str, str | float], folder: Path
    ) -> None:
        self.name, self._folder = "query", folder
        self._url, self._query, self._values = url, _one_select(query), values
        for name in re.findall(r"(?<![:\w\\]):(\w+)(?!:)", self._query):
            if name not in values:
                raise ConfigError(
                    f"data.query uses :{name}, which is not declared. Add it to params."
                )
        self.layout = Layout(format="sql")
        # The first execution gives the header and the head, and then serves the first scan.
        self._open: Generator[Batch, None, None] | None = self._batches()
        self._first = next(self._open)

    def _batches(self) -> Generator[Batch, None, None]:
        try:
            import sqlalchemy
        except ImportError:
            raise missing_extra("Reading from a database", "sql") from None
        secrets, connected = Secrets("data.url"), False
        try:
            url = self._located(sqlalchemy.make_url(_expanded(self._url, secrets)))
            backend = url.get_backend_name()
            waits = backend in ("postgresql", "mysql") and "connect_timeout" not in url.query
            timeout = {"connect_timeout": _CONNECT_SECONDS} if waits else {}
            engine = sqlalchemy.create_engine(
                url, poolclass=sqlalchemy.NullPool, connect_args=timeout
            )
            # Leaving without a commit rolls back, on servers with no read-only mode too.
            with engine.connect() as connection:
                connected = True
                if backend in _READ_ONLY:
                    connection.exec_driver_sql(_READ_ONLY[backend])
                # PostgreSQL gives text the type that the query needs; others must be told.
                values = {
                    k: str(v) if backend == "postgresql" else v for k, v in self._values.items()
                }
                streaming = connection.execution_options(yield_per=_BATCH_ROWS)
                with streaming.execute(sqlalchemy.text(self._query), values) as result:
                    self.header = list(result.keys())
                    yield result.fetchmany(_BATCH_ROWS)
                    yield from result.partitions(_BATCH_ROWS)
        except ImportError as error:
            if "psycopg" in str(error):
                raise missing_extra("Reading from PostgreSQL", "sql") from None
            raise ConfigError(f"data.url needs a driver ({error}). Install it with pip.") from None
        except (sqlalchemy.exc.ArgumentError, ValueError):
            raise ConfigError(
                "data.url is not a database URL that SQLAlchemy knows. Write it as "
                "sqlite:///sales.db or postgresql://user:${PASSWORD}@host/database."
            ) from None
        except sqlalchemy.exc.SQLAlchemyError as error:
            cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
            # A driver may add the address that a hidden host name resolved to.
            cause = re.sub(r'server at "[^"]*"( \([^)]*\))?, port \d+', "server", cause)
            cause = secrets.hide(cause).rstrip(".")
            if not connected:
                raise DataError(
                    f"Couldn't connect to the database: {cause}. "
                    "Check data.url, and any variables that it names."
                ) from None
            raise DataError(
                f"The database refused the query: {cause}. "
                "Check data.url and data.query; the query may only read."
            ) from None

    def _located(self, url: "URL") -> "URL":
        if url.drivername in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite" or not url.database or "uri" in url.query:
            return url
        # Read-only mode also keeps a mistyped path from making an empty database.
        file = (self._folder / url.database).absolute().as_uri()
        return url.set(database=file, query={"mode": "ro", "uri": "true"})

    def _cells(self, rows: Batch, request: Request) -> Cells:
        columns = list(zip(*rows, strict=True)) or [()] * len(self.header)
        return Cells({name: from_values(columns[place]) for name, place in request.places.items()})

    def head(self, request: Request) -> Cells:
        return self._cells(self._first[:HEAD_ROWS], request)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Cells]:
        batches = self._batches() if self._open is None else chain([self._first], self._open)
        self._open = None
        return without_total((self._cells(rows, request) for rows in batches), receipt)

    def close(self) -> None:
        if self._open is not None:
            self._open.close()


def _expanded(url: str, secrets: Secrets) -> str:
    """A password is escaped, since it may hold the characters that divide a URL."""
    parts = re.fullmatch(r"(.*://[^:/@]*:)(\$\{\w+\})(@.*)", url)
    if parts is None:
        return secrets.expand(url)
    password = secrets.expand(parts[2], lambda value: quote(value, safe=""))
    return secrets.expand(parts[1]) + password + secrets.expand(parts[3])


def _one_select(query: str) -> str:
    statement = query.strip().rstrip("; \n")
    bare = _QUOTED_OR_COMMENT.sub(" ", statement).strip().rstrip("; \n")
    if ";" in bare or not re.match(r"(?i)[\s(]*(select|with|values|table)\b", bare):
        raise ConfigError("data.query must be one SELECT statement: reportgen only reads.")
    # A colon in quoted text or a comment is not a parameter.
    return _QUOTED_OR_COMMENT.sub(lambda part: part[0].replace(":", r"\:"), statement)
