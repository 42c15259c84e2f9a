"""The memory, cores and scratch space that a build may use, and work shared out within them."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from foreword.cores import usable_cores
from foreword.errors import ForewordError
from foreword_builder.ngrams.spilling import SpillStore

if TYPE_CHECKING:
    from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

LEAST_MEMORY = 50_000_000
_BASE_MEMORY = 1_000_000_000  # what goes to the work itself before any goes to spill stores
_PROCESS_MEMORY = 250_000_000


@dataclass(frozen=True)
class Resources:
    """None of these changes a byte of the model."""

    memory: int = 4_000_000_000
    cores: int = field(default_factory=usable_cores)
    scratch: Path | None = None
    """The folder for temporary files; None for the model's own."""
    show_progress: bool = False

    def __post_init__(self) -> None:
        if self.memory < LEAST_MEMORY:
            raise ForewordError("a build needs at least 50MB of memory")
        if self.cores < 1:
            raise ForewordError("a build needs at least one core")

    @property
    def processes(self) -> int:
        return max(min(self.cores, self.memory // 2 // _PROCESS_MEMORY), 1)

    @property
    def process_memory(self) -> int:
        """What each of the `processes` may hold."""
        return self.memory // 2 // self.processes

    @property
    def working_memory(self) -> int:
        """What the tasks that run on threads may hold between them."""
        return max(self.memory * 2 // 5, LEAST_MEMORY)

    def spill_store(self, share: float) -> SpillStore:
        """A store that keeps up to this share of the spare memory off the disk."""
        return SpillStore(int(share * max(self.memory - _BASE_MEMORY, 0) / 2), self.scratch)

    def bar(self, stage: str, total: int | None, unit: str) -> "tqdm[Any]":
        from tqdm import tqdm  # not at the top, where every worker process would load it

        return tqdm(
            desc=stage, total=total, unit=unit, unit_scale=True, disable=not self.show_progress
        )

    def on_threads(
        self,
        stage: str,
        work: Callable[[Item], Result],
        items: Sequence[Item],
        tokens: Sequence[int],
        bytes_per_token: int,
    ) -> Iterator[Result]:
        """`work` for each item, in order, with only as many begun as fit in the working memory."""
        room = self.working_memory // bytes_per_token
        with _closing(ThreadPoolExecutor(self.cores)) as pool:
            results = _in_order(pool, work, zip(items, tokens, strict=True), room, 4 * self.cores)
            with self.bar(stage, sum(tokens), " tokens") as bar:
                for result, size in zip(results, tokens, strict=True):
                    bar.update(size)
                    yield result

    def on_processes(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """`work` for each item, in order. It must be a function that a new process can import."""
        context = multiprocessing.get_context("spawn")
        with _closing(ProcessPoolExecutor(self.processes, context, _start_worker)) as pool:
            ahead = 2 * self.processes + 1
            try:
                yield from _in_order(pool, work, ((item, 1) for item in items), ahead, ahead)
            except BrokenProcessPool as error:
                raise ForewordError("a worker process was stopped; is memory short?") from error


def _in_order(
    pool: Executor,
    work: Callable[[Item], Result],
    sized_items: Iterable[tuple[Item, int]],
    room: int,
    most: int,
) -> Iterator[Result]:
    pending: deque[tuple[Future[Result], int]] = deque()
    for item, size in sized_items:
        while pending and (len(pending) >= most or size + sum(s for _, s in pending) > room):
            yield pending.popleft()[0].result()
        pending.append((pool.submit(work, item), size))
    while pending:
        yield pending.popleft()[0].result()


@contextmanager
def _closing(pool: Executor) -> Iterator[Executor]:
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def reuse_freed_memory() -> None:
    """Make glibc keep freed arrays for the next step, which it does up to the largest it has seen.

    Getting fresh pages from the system each time would take a tenth of a build.
    """
    np.empty(31 << 20, np.uint8)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent process, and end with it however it ends."""
    reuse_freed_memory()
    gc.set_threshold(100_000)  # tokenising makes many objects and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
