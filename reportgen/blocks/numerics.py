"""The numerical settings under which an analysis runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

# Finding the loaded libraries takes longer than a small analysis.
_controller = cache(ThreadpoolController)


@contextmanager
def steady_numerics() -> Iterator[None]:
    """One BLAS thread, since QR's last bits depend on their number; blocks run in parallel
    instead. Undefined values are expected, and are checked for where they matter."""
    with _controller().limit(limits=1, user_api="blas"), np.errstate(all="ignore"):
        yield


@contextmanager
def worker_numerics() -> Iterator[None]:
    """For a task on a cluster. The limit stays, since other tasks are running under it too."""
    _controller().limit(limits=1, user_api="blas")
    with np.errstate(all="ignore"):
        yield
