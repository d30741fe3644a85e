"""Splitting a formula or filter into tokens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from reportgen import limits
from reportgen.errors import quoted
from reportgen.formulas.tree import FormulaError, too_deep

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<word>(?:[^\W\d]|\.(?=[^\W\d]))[\w.]*)
    | `(?P<name>(?:[^`\\]|\\.)+)`
    | "(?P<text>[^"]*)" | '(?P<single>[^']*)'
    | (?P<symbol>\*\*|==|!=|<>|<=|>=|&&|\|\||%in%|[-+*/^:~().,<>=!&|\[\]])
    )""",
    re.VERBOSE,
)
_SYNONYMS = {"**": "^", "<>": "!=", "&&": "&", "||": "|"}


class Token(NamedTuple):
    kind: str  # number, word, name (in backticks), text, symbol or end
    text: str

    def __str__(self) -> str:
        return "the end" if self.kind == "end" else quoted(self.text)


def _scan(source: str) -> Iterator[Token]:
    position = 0
    while position < len(source):
        found = _TOKEN.match(source, position)
        if found is None:
            stray = source[position:].lstrip()[0]
            if stray in "`\"'":
                raise FormulaError(f"a {stray} is not closed. Add the other one.")
            raise FormulaError(
                f"{quoted(stray)} has no meaning here. "
                "Put a column name with such characters in `backticks`."
            )
        kind = found.lastgroup or ""
        text = found[kind]
        if kind == "name":
            text = re.sub(r"\\([`\\])", r"\1", text)
        elif kind == "symbol":
            text = _SYNONYMS.get(text, text)
        yield Token("text" if kind == "single" else kind, text)
        position = found.end()


class Tokens:
    """A cursor over the tokens of one formula or filter."""

    def __init__(self, source: str) -> None:
        if len(source) > limits.FORMULA_CHARACTERS:
            raise FormulaError(
                f"it is longer than {limits.FORMULA_CHARACTERS:,} characters. "
                "Use . to stand for all other columns."
            )
        self._tokens = [*_scan(source.strip()), Token("end", "")]
        self._position = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._position + ahead, len(self._tokens) - 1)]

    def next(self) -> Token:
        token = self.peek()
        self._position += 1
        return token

    def at(self, *spellings: str, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token.kind in ("symbol", "word") and token.text.lower() in spellings

    def accept(self, *spellings: str) -> str | None:
        return self.next().text.lower() if self.at(*spellings) else None

    def expect(self, symbol: str) -> None:
        if not self.accept(symbol):
            raise self.unexpected(quoted(symbol))

    def expect_end(self) -> None:
        if self.peek().kind != "end":
            raise self.unexpected("an operator")

    def unexpected(self, wanted: str) -> FormulaError:
        token, previous = self.peek(), self.peek(-1) if self._position else None
        after = f" after {previous}" if previous else ""
        two_words = previous and {token.kind, previous.kind} <= {"word", "number"}
        hint = " Put a column name with spaces in `backticks`." if two_words else ""
        return FormulaError(f"expected {wanted}{after}, but found {token}.{hint}")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        # Each level costs several Python frames, so this is stricter than the tree's own depth.
        if self._depth > limits.EXPRESSION_NESTING // 2:
            raise too_deep()
        yield
        self._depth -= 1
