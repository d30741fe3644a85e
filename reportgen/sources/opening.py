"""From the config's `data` to open tables."""

import glob
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from reportgen.errors import DataError, did_you_mean
from reportgen.settings.data import Data
from reportgen.sources.source import Source
from reportgen.sources.statistical import FORMATS, StatisticalFile

# Readers are imported when they are needed, since each brings a library with it.


def open_tables(
    options: Data,
    folder: Path,
    wanted: Collection[str],
    override: object = None,
    values: Mapping[str, Any] | None = None,
) -> list[Source]:
    """`override` is a path or a DataFrame that takes the place of the config's source."""
    if isinstance(override, str | os.PathLike):
        paths = find_files(os.fspath(override), Path())
    elif isinstance(override, Source):
        return [override]
    elif override is not None:
        from reportgen.sources.frame import Frame

        return [Frame(override)]
    elif options.url and options.query:
        from reportgen.sources.sql import Query

        return [Query(options.url, options.query, values or {}, folder)]
    else:
        paths = find_files(options.path or "", folder)
    return [_reader(path)(path, wanted, options) for path in paths]


def find_files(pattern: str, folder: Path) -> list[Path]:
    """A path that exists is taken literally, whatever characters it has."""
    try:
        path = folder / Path(pattern).expanduser()
        if path.is_dir():
            raise DataError(f"{path} is a folder. Name a file, or a glob such as {path}/*.csv.")
        if path.exists():
            return [path]
        matches = glob.glob(str(Path(pattern).expanduser()), root_dir=folder, recursive=True)  # noqa: PTH207
        # Excel leaves a lock file, ~$name, beside an open workbook.
        found = [folder / name for name in sorted(matches) if not Path(name).name.startswith("~$")]
        if files := [file for file in found if file.is_file()]:
            return files
        nearby = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{pattern[:200]!r} can't be opened ({error}). Check the path.") from None
    hint = did_you_mean(path.name, nearby) or " Paths in a config are relative to the config."
    raise DataError(f"There is no file {os.path.normpath(path)}.{hint}")


def _reader(path: Path) -> Callable[[Path, Collection[str], Data], Source]:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
        from reportgen.sources.workbook import Workbook

        return Workbook
    if suffix in (".parquet", ".pq"):
        from reportgen.sources.parquet import ParquetFile

        return ParquetFile
    if suffix in FORMATS:
        return StatisticalFile
    from reportgen.sources.delimited import DelimitedFile

    return DelimitedFile
