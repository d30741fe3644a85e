"""Opening data files, hashing the bytes as they are read, and the limit on unpacking."""

import hashlib
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from reportgen import limits
from reportgen.errors import DataError


class HashingReader(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.digest = hashlib.sha256()
        self.consumed = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._file.readinto(buffer)  # type: ignore[attr-defined]
        self.digest.update(memoryview(buffer)[:size])
        self.consumed += size
        return size


@contextmanager
def reading(path: Path, *damage: type[BaseException]) -> Iterator[None]:
    """Turn a failure to read `path`, or one of its reader's `damage` errors, into ours."""
    expected: tuple[type[BaseException], ...] = (OSError, EOFError, zlib.error, *damage)
    try:
        yield
    except expected as error:
        cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
        raise DataError(
            f"{path.name} can't be read ({cause[:200]}). "
            "Check that it is whole, readable, and of the kind that its name says.",
            f"{path.name} can't be read. Check that it is whole and readable.",
        ) from error


def file_sha256(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_unpacked(path: Path, unpacked: float) -> None:
    allowed = max(
        limits.COMPRESSION_RATIO_FROM_BYTES, limits.COMPRESSION_RATIO * path.stat().st_size
    )
    if unpacked > allowed:
        raise DataError.quoting_no_row(
            f"{path.name} unpacks to about {unpacked / 1e6:,.0f} MB, more than "
            f"{limits.COMPRESSION_RATIO} times its size, which is the limit. "
            "If it is sound, give the data as a plain CSV file."
        )


@dataclass(frozen=True)
class FileStamp:
    """What any write to a file changes."""

    path: Path
    state: tuple[int, ...]

    @classmethod
    def of(cls, path: Path) -> "FileStamp":
        try:
            found = path.stat()
        except OSError:
            return cls(path.absolute(), ())
        return cls(
            path.absolute(), (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        )


@contextmanager
def unchanged(stamps: Iterable[FileStamp | None]) -> Iterator[None]:
    """A file is read more than once, so a write meanwhile would mix two versions of it. That also
    outranks any fault that the mixture seemed to have."""

    def confirm() -> None:
        for stamp in stamps:
            if stamp and stamp != FileStamp.of(stamp.path):
                raise DataError.quoting_no_row(
                    f"{stamp.path.name} changed while it was being read. "
                    "Run again once whatever writes it has finished."
                )

    try:
        yield
    except DataError:
        confirm()
        raise
    confirm()
