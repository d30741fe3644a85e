"""Processes that draw and render while the command's own process does other work.

Only the command uses them: a library that starts processes surprises the programs that call it.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing.util import Finalize
from typing import TypeVar

_Result = TypeVar("_Result")
_NAME = "reportgen worker"
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def load(module: str) -> None:
    """Imports it, and spares all that is loaded so far from the sweeps for garbage."""
    if module in sys.modules:
        return
    gc.disable()
    try:
        import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _prepare(module: str) -> None:
    # A worker holds nothing that needs undoing, so it goes at once, and without a traceback.
    for stop in (signal.SIGINT, *STOP_SIGNALS):
        if callable(signal.getsignal(stop)):
            signal.signal(stop, signal.SIG_DFL)
    multiprocessing.current_process().name = _NAME
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    load(module)


def is_worker() -> bool:
    return multiprocessing.current_process().name == _NAME


def before_leaving(tidy: Callable[[], None]) -> None:
    """A worker skips `atexit`."""
    Finalize(None, tidy, exitpriority=0)


def swept_after(task: Callable[[], _Result]) -> _Result:
    """Nearly all that a report's setting makes lives until it is done, so earlier sweeps for
    garbage would be in vain."""
    gc.disable()
    try:
        return task()
    finally:
        gc.collect()
        gc.enable()


def start_workers(count: int, module: str) -> ProcessPoolExecutor:
    """Each begins by importing `module`. Call this before any thread is started.

    Wait for its shutdown: otherwise its thread may close a pipe just as Python's exit writes to it.
    """
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(count, context, _prepare, (module,))
    pool.submit(int)
    return pool
