"""Replacing a set of files all together, or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from reportgen.errors import OutputError

Content = bytes | IO[bytes]
_NEW, _OLD = ".reportgen-new", ".reportgen-old"


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One run at a time replaces files in a folder. The system frees the lock of a killed run."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
        with suppress(OSError):
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}{suffix}")


def _write(path: Path, content: Content, like: Path) -> None:
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        if like.is_file():
            shutil.copymode(like, path)
        if isinstance(content, bytes):
            file.write(content)
        else:
            content.seek(0)
            shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())


def _keep_old(path: Path) -> None:
    old = _beside(path, _OLD)
    old.unlink(missing_ok=True)
    if path.exists():
        try:
            old.hardlink_to(path)
        except OSError:
            shutil.copy2(path, old)


def _restore(path: Path) -> None:
    old = _beside(path, _OLD)
    with suppress(OSError):
        old.replace(path) if old.exists() else path.unlink()


def _tidy(folder: Path) -> None:
    """Also what a killed run left."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208
            if name.endswith((_NEW, _OLD)):
                (folder / name).unlink()


def commit(files: Mapping[Path, Content]) -> None:
    """Everything is on disk before the first rename, and a rename that fails undoes the others."""
    path = next(iter(files))
    try:
        with ExitStack() as stack:
            for path in sorted({target.parent.resolve() for target in files}):
                stack.enter_context(_locked(path))
                stack.callback(_tidy, path)
            for path, content in files.items():
                _write(_beside(path, _NEW), content, path)
                _keep_old(path)
            with ExitStack() as undo:
                for path in files:
                    _beside(path, _NEW).replace(path)
                    undo.callback(_restore, path)
                undo.pop_all()
    except OSError as error:
        raise OutputError(
            f"{path} can't be written ({error.strerror}). Earlier reports are as they were. "
            "Free some space, close the file if it is open, or choose another folder with --out."
        ) from None
