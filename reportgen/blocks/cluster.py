"""Blocks on a Dask cluster. The same functions run there, and only their summaries come back.

Every block is a future whose recipe Dask knows, so one lost with its worker is made again.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from typing import Any

from reportgen.blocks.block import Block, concatenate
from reportgen.blocks.engine import Partition, Result
from reportgen.blocks.local import scatter
from reportgen.blocks.numerics import worker_numerics
from reportgen.errors import ConfigError, DataError, missing_extra
from reportgen.version import VERSION

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@dataclass(frozen=True)
class _Task:
    """Its arguments are hidden from Dask, which would search them for futures and tasks."""

    function: Callable[..., Any]
    args: tuple[Any, ...] = ()

    def __call__(self, *inputs: Any) -> Any:
        with worker_numerics():
            return self.function(*inputs, *self.args)


def _submit(client: Any, function: Callable[..., Any], inputs: Sequence[Any], *args: Any) -> Any:
    task = _Task(function, args)
    return client.submit(task.__call__, *inputs, pure=False)


@dataclass(frozen=True)
class _Through:
    """A block's views, and then `function`, as one task."""

    steps: tuple[tuple[Callable[..., Any], tuple[Any, ...]], ...]

    def __call__(self, value: Any) -> Any:
        for function, args in self.steps:
            value = function(value, *args)
        return value


@dataclass(frozen=True)
class ClusterBlocks:
    client: Any
    sources: Sequence[Any]  # futures
    views: Sequence[_Through]

    @classmethod
    def of(cls, client: Any, futures: Sequence[Any]) -> "ClusterBlocks":
        return cls(client, futures, [_Through(())] * len(futures))

    def __len__(self) -> int:
        return len(self.sources)

    def view(self, function: Callable[..., Any], *extras: Sequence[Any]) -> "ClusterBlocks":
        views = [
            _Through((*view.steps, (function, tuple(args))))
            for view, *args in zip(self.views, *extras, strict=True)
        ]
        return ClusterBlocks(self.client, self.sources, views)

    def _futures(self) -> list[Any]:
        return [
            _submit(self.client, view, [source])
            for source, view in zip(self.sources, self.views, strict=True)
        ]

    def map(self, function: Callable[..., Result], *extras: Sequence[Any]) -> Iterator[Result]:
        futures = self.view(function, *extras)._futures()
        while futures:
            batch, futures = futures[:64], futures[64:]
            yield from self.client.gather(batch)

    def persist(self) -> "ClusterBlocks":
        return ClusterBlocks.of(self.client, self._futures())

    def split(self, assign: Callable[[Block], Any], count: int) -> list["ClusterBlocks"]:
        cut = self.view(partial(scatter, assign=assign, count=count)).persist()
        return [cut.view(operator.itemgetter(group)) for group in range(count)]

    def regroup(
        self, assign: Callable[[Block], Any], count: int, finish: Callable[[Block], Block]
    ) -> "ClusterBlocks":
        join = partial(_joined, finish=finish)
        groups = [
            _submit(self.client, join, group._futures()) for group in self.split(assign, count)
        ]
        return ClusterBlocks.of(self.client, groups)


def _joined(*parts: Block, finish: Callable[[Block], Block]) -> Block:
    return finish(concatenate(parts))


def _read(
    partition: Partition, parse: Callable[[Any], tuple[Any, Any]]
) -> tuple[list[Any], list[Any], Any]:
    parsed = [parse(piece) for piece in partition.pieces()]
    return [block for block, _ in parsed], [summary for _, summary in parsed], partition.receipt()


def _block(read: tuple[list[Any], list[Any], Any], place: int) -> Any:
    return read[0][place]


@dataclass(frozen=True)
class ClusterEngine:
    client: Any

    def load(
        self,
        partitions: Iterable[Partition],
        parse: Callable[[Any], tuple[Any, Result]],
        watch: Callable[[Result], None],
    ) -> tuple[ClusterBlocks, list[tuple[list[Result], Any]]]:
        reads = [_submit(self.client, _read, [], partition, parse) for partition in partitions]
        reports = [_submit(self.client, operator.itemgetter(1, 2), [read]) for read in reads]
        blocks, found = [], []
        for read, report in zip(reads, reports, strict=True):
            summaries, receipt = report.result()
            for place, summary in enumerate(summaries):
                watch(summary)
                blocks.append(_submit(self.client, _block, [read], place))
            found.append((summaries, receipt))
        return ClusterBlocks.of(self.client, blocks), found


@contextmanager
def connected(address: str) -> Iterator[ClusterEngine]:
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConfigError(
            f"The Dask scheduler at {address} can't be reached ({type(error).__name__}). "
            "Check that it is running, and give its address as tcp://HOST:PORT."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, _WORKER_SECONDS)
            # By name, so that a worker without reportgen answers with an error and doesn't die.
            versions = client.run(metadata.version, "reportgen", on_error="return")
            if any(version != VERSION for version in versions.values()):
                raise ConfigError(
                    f"Every Dask worker needs reportgen {VERSION}. Install it on each."
                )
            yield ClusterEngine(client)
        except (
            distributed.KilledWorker,
            TimeoutError,
            OSError,
            distributed.CancelledError,
        ) as error:
            raise DataError.quoting_no_row(
                f"The cluster could not finish the job ({type(error).__name__}). "
                "Check that it has workers, with memory for a few files each."
            ) from None
