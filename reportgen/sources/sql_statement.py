"""Telling a query's code from its quoted text and comments, which each database writes its way."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from reportgen.errors import ConfigError

_PLAIN = r"""'[^']*'|"[^"]*"|--[^\r\n]*"""
_BACKTICKS = r"`[^`]*`"
_BRACKETS = r"\[(?:[^\]]|\]\])*\]"
_ESCAPED = r"{0}(?:[^{0}\\]|\\.|{0}{0})*{0}"
_DOLLARS = r"(?<![\w$])\$(?P<tag>(?:[^\W\d]\w*)?)\$.*?\$(?P=tag)\$"
_ORACLE = r"(?<!\w)[nN]?[qQ]'(?:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|(?P<mark>\S).*?(?P=mark))'"
_COMMENT_MARK = re.compile(r"/\*|\*/")
_READS = re.compile(r"[\s(]*(select|with|values|table)\b", re.IGNORECASE)
# MySQL needs no space between a number and a keyword.
_WRITES = re.compile(r"(?<![\w.$:@])into\b|into\s+(outfile|dumpfile)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Quoting:
    pattern: str  # of quoted text, quoted names and one-line comments
    nests_comments: bool = False
    runs_comments: bool = False  # MySQL's /*! ... */


_POSTGRESQL = Quoting(
    "|".join([r"(?<![\w$])[eE]" + _ESCAPED.format("'"), _DOLLARS, _PLAIN]), nests_comments=True
)
_QUOTING = {
    "postgresql": _POSTGRESQL,
    "duckdb": _POSTGRESQL,
    "sqlite": Quoting(f"{_PLAIN}|{_BACKTICKS}|{_BRACKETS}"),
    "mssql": Quoting(f"{_PLAIN}|{_BRACKETS}", nests_comments=True),
    "oracle": Quoting(f"{_ORACLE}|{_PLAIN}"),
}
MYSQL = ("mysql", "mariadb")


def quoting_of(backend: str, sql_mode: Collection[str] = ()) -> Quoting:
    """MySQL's `sql_mode` decides where a backslash escapes a quote."""
    if backend not in MYSQL:
        return _QUOTING.get(backend, Quoting(_PLAIN))
    plain = {"'": "NO_BACKSLASH_ESCAPES" in sql_mode}
    plain['"'] = plain["'"] or "ANSI_QUOTES" in sql_mode
    texts = [f"{mark}[^{mark}]*{mark}" if plain[mark] else _ESCAPED.format(mark) for mark in plain]
    comment = r"(?:#|--(?=[\x00-\x20\x7f]|\Z))[^\n]*"
    return Quoting("|".join([*texts, _BACKTICKS, comment]), runs_comments=True)


def _parts(query: str, quoting: Quoting) -> Iterator[tuple[str, bool]]:
    """Each stretch of the query, and whether it is code."""
    opening, done = re.compile(rf"{quoting.pattern}|/\*", re.DOTALL), 0
    while found := opening.search(query, done):
        end = _comment_end(query, found.end(), quoting) if found[0] == "/*" else found.end()
        yield query[done : found.start()], True
        yield query[found.start() : end], False
        done = end
    yield query[done:], True


def _comment_end(query: str, start: int, quoting: Quoting) -> int:
    if quoting.runs_comments and query.startswith(("!", "M!"), start):
        raise ConfigError(
            "data.query has a comment that starts with /*!, which the server would run as code. "
            "Write it out, or remove it: reportgen only reads."
        )
    if not quoting.nests_comments:
        return len(query) if (end := query.find("*/", start)) < 0 else end + 2
    depth = 1
    for mark in _COMMENT_MARK.finditer(query, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return len(query)


def one_select(query: str, quoting: Quoting) -> str:
    """The query for SQLAlchemy's `text()`, in which only code has parameters."""
    parts = list(_parts(query, quoting))
    code = "".join(text if is_code else " " for text, is_code in parts)
    statement, _, rest = code.partition(";")
    if rest.replace(";", "").strip() or not _READS.match(statement):
        raise ConfigError("data.query must be one SELECT statement: reportgen only reads.")
    if _WRITES.search(statement):
        raise ConfigError(
            "data.query has INTO, which writes a table or a file. Remove it: reportgen only reads."
        )
    kept = []
    for text, is_code in parts:
        if not is_code:
            kept.append(text.replace(":", r"\:"))
            continue
        before, end, _ = text.partition(";")
        # SQLAlchemy would end the name a letter early in :least::numeric.
        kept.append(re.sub(r"(?<=\w)::", " ::", before))
        if end:
            break
    return "".join(kept).strip()
