"""Where the data comes from, and how it is read."""

import codecs
from typing import Any, Literal, Self

from pydantic import (
    field_validator,
    model_validator,
)

from reportgen.settings.base import Settings, Text, Texts
from reportgen.settings.secrets import has_literal_password


class Data(Settings):
    path: Text | None = None
    """A file, or a glob of files with the same columns."""
    sheet: Text | None = None
    """The workbook's sheet. Default: the one that has the columns."""
    encoding: Text | None = None
    """The text encoding. Default: detected among UTF-8, UTF-16, GB18030 and Windows-1252."""
    delimiter: Text | None = None
    """One character, `tab` or `space`. Default: the one that yields the columns."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Default: the one that the cells show."""
    date_format: Text | None = None
    """A strptime format, such as `%d/%m/%Y`. Default: the one that the cells show."""
    missing: Texts | None = None
    """Further codes for a missing value, such as -200. `[]` says that there are none."""
    url: Text | None = None
    """A SQLAlchemy database URL. `${NAME}` reads the environment."""
    query: Text | None = None
    """One SELECT statement, run read-only."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "".encode(codecs.lookup(name).name)
        except (LookupError, ValueError):
            raise ValueError("it is not a known encoding. Try utf-8, cp1252 or gb18030.") from None
        return name

    @field_validator("url")
    @classmethod
    def _no_password(cls, url: str) -> str:
        if has_literal_password(url):
            raise ValueError("it holds a password. Write ${NAME}, and set NAME in the environment.")
        return url

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, text: str) -> str:
        mark = {"tab": "\t", "\\t": "\t", "space": " ", "whitespace": " "}.get(text.lower(), text)
        if len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0':
            raise ValueError("it must be one character, such as ';', or the word tab or space.")
        return mark

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.path and self.url:
            raise ValueError("it has both a path and a url. Keep one.")
        if bool(self.url) != bool(self.query):
            raise ValueError("url and query go together. Give both.")
        return self


def path_alone(value: Any) -> Any:
    return {"path": value} if isinstance(value, str) else value
