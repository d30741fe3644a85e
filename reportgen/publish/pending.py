"""A run's files, held back until all of them can replace the last run's together."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

from reportgen.errors import OutputError
from reportgen.publish.committing import commit, unwritable

Content = bytes | IO[bytes]
_PIECE_BYTES = 1 << 20


@dataclass(frozen=True)
class _Span:
    file: IO[bytes]
    start: int
    end: int

    def __iter__(self) -> Iterator[bytes]:
        self.file.seek(self.start)
        for position in range(self.start, self.end, _PIECE_BYTES):
            yield self.file.read(min(_PIECE_BYTES, self.end - position))


class PendingFiles:
    """They wait in one nameless file, so that many groups need little memory, and a run that is
    killed leaves nothing behind."""

    def __init__(self, out: Path, find_inputs: Callable[[], Sequence[Path]]) -> None:
        self._out, self._inputs = out, cache(find_inputs)
        self._waiting: IO[bytes] | None = None
        self.reports: dict[Path, _Span] = {}
        self._history: dict[Path, _Span] = {}

    def is_input(self, path: Path) -> bool:
        return path.exists() and any(
            file.exists() and path.samefile(file) for file in self._inputs()
        )

    def add(self, reports: Mapping[Path, Content], history: Mapping[Path, Content]) -> None:
        for path in filter(self.is_input, reports):
            raise OutputError(
                f"{path} is an input of this run, and would be replaced. "
                "Choose another folder with --out."
            )
        self.reports |= {path: self._held(path, content) for path, content in reports.items()}
        self._history |= {path: self._held(path, content) for path, content in history.items()}

    def _held(self, path: Path, content: Content) -> _Span:
        try:
            if self._waiting is None:
                self._out.mkdir(parents=True, exist_ok=True)
                # The system's temporary folder may be in memory.
                self._waiting = tempfile.TemporaryFile(dir=self._out)  # noqa: SIM115
            start = self._waiting.seek(0, os.SEEK_END)
            if isinstance(content, bytes):
                self._waiting.write(content)
            else:
                content.seek(0)
                shutil.copyfileobj(content, self._waiting)
            self._waiting.flush()
            return _Span(self._waiting, start, self._waiting.tell())
        except OSError as error:
            raise unwritable(path, error) from None

    def commit(self, history_folder: Path | None) -> None:
        """The history comes last, so that it never has a run whose reports were not written."""
        commit(self.reports | self._history, history_folder)

    def close(self) -> None:
        if self._waiting is not None:
            with suppress(OSError):  # it flushes again what a full disk has just refused
                self._waiting.close()
