"""A file of text, plain or packed, in its encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from reportgen import limits
from reportgen.errors import DataError
from reportgen.sources.archives import only_member
from reportgen.sources.files import HashingReader, check_unpacked, file_sha256, reading

UNPACKERS: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_HEAD_BYTES = 4_000_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LEGACY = ("cp1252", "cp1250", "cp1251", "gb18030", "cp932", "cp949")
# Accents are few among the letters of Latin text, so the confidence in them runs lower.
_LEAST_CONFIDENCE = {"cp1252": 0.002, "cp1250": 0.025}
_USUAL_CONFIDENCE = 0.04
_NUMBERS = re.compile(rb"(?<=[,;\t\n])[-0-9.,;\t]+")


class UnsureEncoding(DataError):
    """The text may be in another encoding than the one that it was read in."""


class TextStream:
    """One reading of a `TextFile`."""

    def __init__(self, path: Path, text: IO[str], raw: HashingReader | None) -> None:
        self._path, self._text, self._raw = path, text, raw
        self._unpacked = 0

    def line(self) -> str:
        line = self._text.readline(limits.LINE_BYTES)
        if len(line) >= limits.LINE_BYTES:
            raise DataError.quoting_no_row(
                f"{self._path.name} has a line of over {limits.LINE_BYTES:,} characters, the "
                "limit. Check that it is a table with one row per line."
            )
        return line

    def read(self, size: int) -> str:
        text = self._text.read(size)
        self._unpacked += len(text)
        if self._raw and self._unpacked > 2 * size:
            share = self._raw.consumed / max(self._path.stat().st_size, 1)
            check_unpacked(self._path, self._unpacked / share)
        return text

    def sha256(self) -> str:
        """Of the whole file, however much of it has been read."""
        if self._raw is None:
            return file_sha256(self._path)
        while self._raw.read(1_000_000):
            pass
        return self._raw.digest.hexdigest()


class TextFile:
    def __init__(self, path: Path, encoding: str | None, names: Collection[str] = ()) -> None:
        """`names` are expected in the text."""
        self.path = path.absolute()
        self.encoding, self.is_guess = encoding or "", False
        if not encoding:
            with self._bytes() as (stream, _):
                self.encoding, self.is_guess = _detect_encoding(stream.read(_HEAD_BYTES), names)

    @property
    def encoding_name(self) -> str:
        return self.encoding.lower().removesuffix("-sig")

    @contextmanager
    def _bytes(self) -> Iterator[tuple[IO[bytes], HashingReader | None]]:
        suffix = self.path.suffix.lower()
        with reading(self.path, lzma.LZMAError, zipfile.BadZipFile), ExitStack() as stack:
            if suffix == ".zip":
                yield stack.enter_context(only_member(self.path)), None
            else:
                raw = HashingReader(stack.enter_context(self.path.open("rb", buffering=0)))
                stream = io.BufferedReader(raw)
                yield UNPACKERS[suffix](stream) if suffix in UNPACKERS else stream, raw

    @contextmanager
    def opened(self) -> Iterator[TextStream]:
        try:
            with self._bytes() as (stream, raw):
                # What a mere default can't decode stops the run only if it is used.
                text = io.TextIOWrapper(stream, self.encoding, "replace" if self.is_guess else None)
                yield TextStream(self.path, text, raw)
        except UnicodeError as error:
            raise UnsureEncoding.quoting_no_row(
                f"{self.path.name} is not {self.encoding} text throughout ({error}). "
                + NAME_ENCODING
            ) from None


NAME_ENCODING = (
    "Save it as UTF-8, or name its encoding in data.encoding: cp1252 (Western), cp1250 (Central "
    "European), cp1251 (Cyrillic), gb18030 or big5 (Chinese), cp932 (Japanese), cp949 (Korean) "
    "or another."
)


def _detect_encoding(start: bytes, names: Collection[str]) -> tuple[str, bool]:
    """With whether it is only the default. Numbers would dilute the confidence."""
    import chardet

    # Plain ASCII has nothing to tell, and chardet would only look for its language.
    words = start * (b"\0" in start) if start.isascii() else _NUMBERS.sub(b"", start)
    found = chardet.detect(
        words,
        max_bytes=len(words) or 1,
        include_encodings=_UNICODE + _LEGACY,
        no_match_encoding="utf-8",
    )
    # A plain start may go on in UTF-8, of which ASCII is a part.
    name = (found["encoding"] or "ascii").replace("ascii", "utf-8")
    least = _LEAST_CONFIDENCE.get(codecs.lookup(name).name, _USUAL_CONFIDENCE)
    is_confirmed = any(
        n.encode(name, "xmlcharrefreplace") in start for n in names if not n.isascii()
    )
    return (name, False) if found["confidence"] >= least or is_confirmed else ("Windows-1252", True)
