"""A zip that holds one file of data."""

import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from reportgen.errors import DataError, listing, quoted
from reportgen.sources.files import check_unpacked, reading

_COMPANIONS = ("readme", "license", "licence", "metadata")


def _member(path: Path, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [
        entry
        for entry in archive.infolist()
        if not (entry.is_dir() or PurePosixPath(entry.filename).name.startswith("."))
    ]
    data = [e for e in files if not PurePosixPath(e.filename).name.lower().startswith(_COMPANIONS)]
    if len(data or files) != 1:
        names = listing([quoted(entry.filename) for entry in files], most=5)
        raise DataError.quoting_no_row(
            f"{path.name} holds {names or 'nothing'}, and only a zip of one table can be read. "
            "Unzip it, and name a file or a glob."
        )
    (entry,) = data or files
    check_unpacked(path, entry.file_size)
    return entry


@contextmanager
def only_member(path: Path) -> Iterator[IO[bytes]]:
    with reading(path, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        entry = _member(path, archive)
        with reading(path, RuntimeError):  # a password, or a method that Python lacks
            stream = archive.open(entry)
        with stream:
            yield stream


def member_suffix(path: Path) -> str:
    with only_member(path) as stream:
        return PurePosixPath(stream.name).suffix.lower()


class Unzipped:
    """A copy of the member, for readers that need a file. It goes when this object does."""

    def __init__(self, path: Path) -> None:
        with only_member(path) as stream:
            folder = tempfile.mkdtemp()
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            self.path = Path(folder, path.stem + PurePosixPath(stream.name).suffix)
            with self.path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
