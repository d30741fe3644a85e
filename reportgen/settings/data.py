"""Where the data comes from, and how it is read."""

import codecs
from typing import Any, ClassVar, Literal, Self

from pydantic import (
    PositiveInt,
    field_validator,
    model_validator,
)

from reportgen.settings.base import Settings, Text, Texts
from reportgen.settings.secrets import has_literal_password


class Data(Settings):
    path: Text | None = None
    """A file, a glob of files with the same columns, or a folder of Parquet files."""
    sheet: Text | None = None
    """The workbook's sheet. Default: the visible one that has the columns."""
    encoding: Text | None = None
    """The text encoding, such as `cp1252`. Default: detected."""
    delimiter: Text | None = None
    """One character, `tab` or `space`. Default: the one that yields the columns."""
    header_line: PositiveInt | None = None
    """The line, or the sheet's row, that holds the header. Default: the one with the columns."""
    last_line: PositiveInt | None = None
    """The line, or the sheet's row, on which the table ends. Default: the last."""
    comment: Text | None = None
    """What a comment line starts with, or `none`. Default: `#`, on a line that can't be a row."""
    names: Texts | None = None
    """The columns' names from left to right, for a file that has no usable header."""
    row_names: bool | None = None
    """Whether each row starts with a name that has no header. Default: as the cells show."""
    totals: Texts | None = None
    """Further labels of rows that are totals; `*` is any text. `[]` says that there are none."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Default: the one that the cells show."""
    date_format: Text | None = None
    """A strptime format, such as `%d/%m/%Y`. Default: the one that the cells show."""
    missing: Texts | None = None
    """Further codes for a missing value, such as -200. `[]` says that there are none."""
    flags: Texts | None = None
    """Marks that may follow a number and are ignored, such as the `p` of `125 p`."""
    level_order: Literal["declared", "alphabetical"] = "declared"
    """`alphabetical` ignores the order that `levels` or the source gives a category."""
    url: Text | None = None
    """A SQLAlchemy database URL. `${NAME}` reads the environment."""
    query: Text | None = None
    """One SELECT statement, run read-only."""

    # Whether 32-bit floats and decimals are just cast, as for a report of the first release.
    casts_to_doubles: ClassVar[bool] = False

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
        if self.last_line and self.last_line <= (self.header_line or 0):
            raise ValueError("last_line must come after header_line.")
        if bool(self.url) != bool(self.query):
            raise ValueError("url and query go together. Give both.")
        return self


def path_alone(value: Any) -> Any:
    return {"path": value} if isinstance(value, str) else value
