"""Processes that draw and render while the command's own process does other work.

Only the command uses them: a library that starts processes surprises the programs that call it.
"""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    import_module(module)


def start_workers(count: int, module: str) -> ProcessPoolExecutor:
    """Each begins by importing `module`. Call this before any thread is started.

    Wait for its shutdown: otherwise its thread may close a pipe just as Python's exit writes to it.
    """
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(count, context, _prepare, (module,))
    pool.submit(int)
    return pool
