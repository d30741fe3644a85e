"""Blocks on this machine: in memory while they are few, then in a nameless temporary file."""

import os
import pickle
import tempfile
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from threading import Lock
from typing import IO, Any

import numpy as np

from reportgen.blocks.block import Block, concatenate
from reportgen.blocks.engine import Partition, Result
from reportgen.errors import OutputError
from reportgen.workers import cores

MEMORY_BUDGET = 200_000_000
MOST_THREADS = 8


def in_order(
    function: Callable[..., Result], items: Iterable[Any], threads: int
) -> Iterator[Result]:
    """Map in parallel, reading only a little ahead so that memory stays bounded."""

    def quietly(item: Any) -> Result:
        # Undefined values are expected, and are checked for where they matter.
        with np.errstate(all="ignore"):
            return function(item)

    stream = iter(items)
    first = list(islice(stream, 2))
    if len(first) < 2 or threads == 1:
        yield from map(quietly, chain(first, stream))
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Result]] = deque()
        for item in chain((first.pop(0) for _ in range(2)), stream):
            pending.append(pool.submit(quietly, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class Store:
    """Append-only storage for blocks."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._file: IO[bytes] | None = None
        self._lock = Lock()

    @property
    def spilled(self) -> bool:
        return self._file is not None

    def put(self, block: Any) -> Callable[[], Any]:
        """Keep `block`, and return the function that gets it back."""
        self._budget -= block.nbytes
        if self._budget >= 0:
            return lambda: block
        try:
            with self._lock:
                if self._file is None:
                    self._file = tempfile.TemporaryFile()  # noqa: SIM115
                    weakref.finalize(self, self._file.close)
                file = self._file
                offset = file.seek(0, os.SEEK_END)
                pickle.dump(block, file, protocol=5)
                file.flush()
        except OSError as error:
            raise OutputError(
                f"The data needs room in the temporary folder ({error.strerror}). "
                "Free some space, or set TMPDIR to a larger disk."
            ) from None

        def read() -> Any:
            with self._lock:
                file.seek(offset)
                return pickle.load(file)

        return read


@dataclass(frozen=True)
class LocalBlocks:
    getters: Sequence[Callable[[], Any]]
    threads: int
    budget: int  # for stores derived from these blocks

    def __len__(self) -> int:
        return len(self.getters)

    def map(self, function: Callable[..., Result], *extras: Sequence[Any]) -> Iterator[Result]:
        return in_order(lambda get: get(), self.view(function, *extras).getters, self.threads)

    def view(self, function: Callable[..., Any], *extras: Sequence[Any]) -> "LocalBlocks":
        def through(get: Callable[[], Any], *args: Any) -> Callable[[], Any]:
            return lambda: function(get(), *args)

        getters = [through(*entry) for entry in zip(self.getters, *extras, strict=True)]
        return LocalBlocks(getters, self.threads, self.budget)

    def persist(self) -> "LocalBlocks":
        store = Store(self.budget)
        getters = [store.put(block) for block in self.map(lambda block: block)]
        return LocalBlocks(getters, self.threads, self.budget)

    def split(self, assign: Callable[[Block], Any], count: int) -> list["LocalBlocks"]:
        """The rows of each of `count` groups, as blocks of their own."""
        store = Store(self.budget)
        groups: list[list[Callable[[], Any]]] = [[] for _ in range(count)]
        for parts in self.map(lambda block: scatter(block, assign, count)):
            for group, part in zip(groups, parts, strict=True):
                if len(part) or not group:
                    group.append(store.put(part))
        return [LocalBlocks(group, 1, self.budget) for group in groups]

    def regroup(
        self, assign: Callable[[Block], Any], count: int, finish: Callable[[Block], Block]
    ) -> "LocalBlocks":
        def joined(group: LocalBlocks) -> Callable[[], Block]:
            return lambda: finish(concatenate([get() for get in group.getters]))

        getters = [joined(group) for group in self.split(assign, count)]
        return LocalBlocks(getters, self.threads, self.budget).persist()


def scatter(block: Block, assign: Callable[[Block], Any], count: int) -> list[Block]:
    """`block` cut into the `count` parts that `assign` gives its rows; -1 drops a row."""
    if count == 1 and not np.any(assign(block)):
        return [block]
    part = assign(block)
    order = np.argsort(part, kind="stable")
    edges = np.searchsorted(part[order], np.arange(count + 1))
    grouped = block.take(order)
    return [grouped.take(slice(edges[index], edges[index + 1])) for index in range(count)]


@dataclass(frozen=True)
class LocalEngine:
    threads: int = min(cores(), MOST_THREADS)
    budget: int = MEMORY_BUDGET

    def load(
        self,
        partitions: Iterable[Partition],
        parse: Callable[[Any], tuple[Any, Result]],
        watch: Callable[[Result], None],
    ) -> tuple[LocalBlocks, list[tuple[list[Result], Any]]]:
        store = Store(self.budget)
        getters, read = [], []
        for partition in partitions:
            summaries = []
            for block, summary in in_order(parse, partition.pieces(), self.threads):
                watch(summary)
                getters.append(store.put(block))
                summaries.append(summary)
            read.append((summaries, partition.receipt()))
        return LocalBlocks(getters, self.threads, 0 if store.spilled else self.budget), read
