"""Replacing a set of files all together, or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from reportgen.errors import OutputError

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
    finally:
        os.close(descriptor)


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}{suffix}")


def _write(path: Path, pieces: Iterable[bytes], like: Path) -> None:
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        if like.is_file():
            shutil.copymode(like, path)
        file.writelines(pieces)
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


def unwritable(path: Path, error: OSError) -> OutputError:
    return OutputError(
        f"{path} can't be written ({error.strerror}). Earlier reports are as they were. "
        "Free some space, close the file if it is open, or choose another folder with --out."
    )


def commit(files: Mapping[Path, Iterable[bytes]], parent: Path | None = None) -> None:
    """Everything is on disk before the first rename, and a rename that fails or is interrupted
    undoes the others. The folders in `parent` share its lock, since they may be thousands."""
    path, shared = next(iter(files)), parent and parent.resolve()
    try:
        with ExitStack() as stack:
            folders = {target.parent.resolve() for target in files}
            for path in sorted({f.parent if f.parent == shared else f for f in folders}):
                stack.enter_context(_locked(path))
            for path in folders:
                path.mkdir(exist_ok=True)
                stack.callback(_tidy, path)
            for path, pieces in files.items():
                _write(_beside(path, _NEW), pieces, path)
                _keep_old(path)
            with ExitStack() as undo:
                for path in files:
                    undo.callback(_restore, path)
                    _beside(path, _NEW).replace(path)
                undo.pop_all()
            for path in folders:
                _sync(path)
    except OSError as error:
        raise unwritable(path, error) from None
