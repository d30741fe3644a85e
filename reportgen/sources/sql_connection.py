"""A connection that can only read, whose errors show nothing from the environment."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy

from reportgen.errors import ConfigError, DataError, missing_extra
from reportgen.settings.secrets import Secrets

_CONNECT_SECONDS = 30
# Other drivers have no such option, or one that would also cut a long query short.
_TAKE_CONNECT_TIMEOUT = ("psycopg", "psycopg2", "pymysql", "mysqldb", "mariadbconnector")
_READ_ONLY = {
    "sqlite": "PRAGMA query_only = ON",
    "postgresql": "SET TRANSACTION READ ONLY",
    "mysql": "START TRANSACTION READ ONLY",
    "mariadb": "START TRANSACTION READ ONLY",
    "oracle": "SET TRANSACTION READ ONLY",
}
_NO_URL = (
    "data.url is not a database URL that SQLAlchemy knows. Write it as "
    "sqlite:///sales.db or postgresql://user:${PASSWORD}@host/database."
)


class Database:
    def __init__(self, url: str, folder: Path) -> None:
        self._secrets = Secrets("data.url")
        try:
            self._url = _located(sqlalchemy.make_url(_expanded(url, self._secrets)), folder)
        except (sqlalchemy.exc.ArgumentError, ValueError):
            raise ConfigError(_NO_URL) from None
        self.backend = self._url.get_backend_name()

    @contextmanager
    def reading(self) -> Iterator[sqlalchemy.Connection]:
        """Leaving without a commit rolls back, on servers with no read-only mode too."""
        try:
            with self._connected() as connection:
                if self.backend in _READ_ONLY:
                    connection.exec_driver_sql(_READ_ONLY[self.backend])
                yield connection
        except (sqlalchemy.exc.SQLAlchemyError, UnicodeError, OSError) as error:
            fix = "Check data.url and data.query; the query may only read."
            raise DataError(
                f"The database refused the query: {self._cause(error)}. {fix}",
                f"The database refused the query. {fix}",  # its own words may quote a cell
            ) from None

    def _connected(self) -> sqlalchemy.Connection:
        try:
            return sqlalchemy.create_engine(
                self._url, poolclass=sqlalchemy.NullPool, connect_args=_options(self._url)
            ).connect()
        except ImportError as error:
            if self._url.get_driver_name() == "psycopg":
                raise missing_extra("Reading from PostgreSQL", "sql") from None
            raise ConfigError(f"data.url needs a driver ({error}). Install it with pip.") from None
        except sqlalchemy.exc.ArgumentError:
            raise ConfigError(_NO_URL) from None
        except UnicodeError:  # its text would show a character of the password
            raise ConfigError("data.url has a character that its driver can't send.") from None
        except (TypeError, ValueError) as error:
            raise ConfigError(
                f"The driver doesn't take data.url as it is ({self._cause(error)}). "
                "Check its user and its options."
            ) from None
        except Exception as error:  # drivers raise errors of their own, besides the standard ones
            raise DataError.quoting_no_row(
                f"Couldn't connect to the database: {self._cause(error)}. "
                "Check data.url, and any variables that it names."
            ) from None

    def _cause(self, error: Exception) -> str:
        original = getattr(error, "orig", None) or error
        fields = next(iter(original.args), None)  # pg8000 passes on the server's, by their letter
        cause = str(fields.get("M") if isinstance(fields, dict) else original)
        # A driver may add the address that a hidden host name resolved to.
        cause = re.sub(r'server at "[^"]*"( \([^)]*\))?, port \d+', "server", cause)
        return self._secrets.hide(cause).strip().partition("\n")[0].rstrip(".")


def _is_duckdb_file(url: sqlalchemy.URL) -> bool:
    """DuckDB also has names such as :memory: and md:sales."""
    name = url.database or ":memory:"
    return url.get_backend_name() == "duckdb" and not re.match(r":|\w{2,}:", name)


def _located(url: sqlalchemy.URL, folder: Path) -> sqlalchemy.URL:
    """A file opens read-only, which also keeps a mistyped path from making an empty database."""
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if not url.database:
        return url
    if _is_duckdb_file(url):
        return url.set(database=str(folder / url.database))
    if url.get_backend_name() != "sqlite":
        return url
    if not ("uri" in url.query and url.database.startswith("file:")):
        url = url.set(database=(folder / url.database).absolute().as_uri())
    return url.update_query_dict({"mode": "ro", "uri": "true"})


def _options(url: sqlalchemy.URL) -> dict[str, Any]:
    if _is_duckdb_file(url):
        return {"read_only": True}
    waits = url.get_driver_name() in _TAKE_CONNECT_TIMEOUT and "connect_timeout" not in url.query
    return {"connect_timeout": _CONNECT_SECONDS} if waits else {}


def _expanded(url: str, secrets: Secrets) -> str:
    """A password is escaped, since it may hold the characters that divide a URL."""
    parts = re.fullmatch(r"(.*://[^:/@]*:)(\$\{\w+\})(@.*)", url)
    if parts is None:
        return secrets.expand(url)
    password = secrets.expand(parts[2], lambda value: quote(os.fsencode(value), safe=""))
    return secrets.expand(parts[1]) + password + secrets.expand(parts[3])
