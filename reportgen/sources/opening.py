"""From the config's `data` to open tables."""

import glob
import os
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from reportgen.errors import DataError, did_you_mean
from reportgen.settings.data import Data
from reportgen.sources.archives import Unzipped, member_suffix
from reportgen.sources.files import FileStamp, file_sha256, unchanged
from reportgen.sources.source import Cells, DeclaredLevels, Piece, Receipt, Request, Source
from reportgen.sources.statistical import FORMATS, StatisticalFile
from reportgen.sources.text_files import UNPACKERS

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
_JSON = (".jsonl", ".ndjson", ".json")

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
        pattern, folder = os.fspath(override), Path()
    elif isinstance(override, Source):
        return [override]
    elif override is not None:
        return [_in_memory(override)]
    elif options.url and options.query:
        from reportgen.sources.sql import Query

        return [Query(options.url, options.query, values or {}, folder)]
    else:
        pattern = options.path or ""
    paths, named = find_files(pattern, folder), folder / Path(pattern).expanduser()
    tables = []
    for path in paths:
        stamp = FileStamp.of(path)
        with unchanged([stamp]):
            if os.path.isdir(named):  # noqa: PTH112, a glob may be too long for a path
                from reportgen.sources.parquet import ParquetFile

                table: Source = ParquetFile(path, wanted, options, named)
            else:
                table = _open_file(path, wanted, options)
        table.stamp = stamp
        tables.append(table)
    return tables


def _in_memory(frame: Any) -> Source:
    if (pandas := sys.modules.get("pandas")) and isinstance(frame, pandas.DataFrame):
        from reportgen.sources.frame import Frame

        return Frame(frame)
    if type(frame).__name__ == "LazyFrame":
        frame = frame.collect()
    if not hasattr(frame, "__arrow_c_stream__") or type(frame).__name__ in (
        "Series",
        "ChunkedArray",
    ):
        raise DataError.quoting_no_row(
            f"data must be a DataFrame or a path, not a {type(frame).__name__}."
        )
    from reportgen.sources.arrow_table import ArrowTable

    return ArrowTable(frame)


def _parquet_parts(folder: Path) -> list[Path]:
    """Writers keep their own records in files and folders that start with _ or a dot."""
    parts = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _PARQUET
        and path.is_file()
        and not any(name.startswith(("_", ".")) for name in path.relative_to(folder).parts)
    )
    if not parts:
        raise DataError.quoting_no_row(
            f"{folder} is a folder with no Parquet files. "
            f"Name a file, or a glob such as {folder}/*.csv."
        )
    return parts


def find_files(pattern: str, folder: Path) -> list[Path]:
    """A path that exists is taken literally, whatever characters it has."""
    try:
        path = folder / Path(pattern).expanduser()
        if path.is_dir():
            return _parquet_parts(path)
        if path.exists():
            return [path]
        matches = glob.glob(str(Path(pattern).expanduser()), root_dir=folder, recursive=True)  # noqa: PTH207
        # Excel leaves a lock file, ~$name, beside an open workbook.
        found = [folder / name for name in sorted(matches) if not Path(name).name.startswith("~$")]
        if files := [file for file in found if file.is_file()]:
            return files
        nearby = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError.quoting_no_row(
            f"{pattern[:200]!r} can't be opened ({error}). Check the path."
        ) from None
    hint = did_you_mean(path.name, nearby) or " Paths in a config are relative to the config."
    raise DataError.quoting_no_row(f"There is no file {os.path.normpath(path)}.{hint}")


def _open_file(path: Path, wanted: Collection[str], options: Data) -> Source:
    suffix = path.suffix.lower()
    if suffix == ".zip":
        suffix = member_suffix(path)
        if suffix in (*_WORKBOOKS, *_PARQUET, *FORMATS):
            return _Zipped(path, wanted, options)
    elif suffix in UNPACKERS and Path(path.stem).suffix.lower() in _JSON:
        suffix = ".json"
    return _reader(suffix)(path, wanted, options)


def _reader(suffix: str) -> Callable[[Path, Collection[str], Data], Source]:
    if suffix in _WORKBOOKS:
        from reportgen.sources.workbook import Workbook

        return Workbook
    if suffix in _PARQUET:
        from reportgen.sources.parquet import ParquetFile

        return ParquetFile
    if suffix in FORMATS:
        return StatisticalFile
    if suffix in _JSON:
        from reportgen.sources.json_lines import JsonFile

        return JsonFile
    from reportgen.sources.delimited import DelimitedFile

    return DelimitedFile


class _Zipped(Source):
    """A zip's member, under the zip's name and hash."""

    def __init__(self, path: Path, wanted: Collection[str], options: Data) -> None:
        self._copy, self._sha256 = Unzipped(path), file_sha256(path)
        self._member = member = _open_file(self._copy.path, wanted, options)
        self.name, self.header, self.layout = path.name, member.header, member.layout
        self.text_sample = member.text_sample

    def head(self, request: Request) -> Cells:
        return self._member.head(request)

    def pieces(self, request: Request, receipt: Receipt) -> Iterator[Piece]:
        yield from self._member.pieces(request, receipt)
        receipt.sha256 = self._sha256

    def declared_levels(self, request: Request) -> Mapping[str, DeclaredLevels]:
        return self._member.declared_levels(request)

    def non_answers(self, place: int) -> Mapping[float, str]:
        return self._member.non_answers(place)
