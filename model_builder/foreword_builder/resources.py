"""The memory, cores and scratch space that a build may use."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from foreword_builder.shelf import Shelf

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass(frozen=True)
class Resources:
    """None of these changes a byte of the model."""

    memory: int = 4_000_000_000
    cores: int = field(default_factory=usable_cores)
    scratch: Path | None = None
    show_progress: bool = False

    def shelf(self) -> Shelf:
        return Shelf(self.memory // 6, self.scratch)

    def map(
        self, stage: str, work: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        pending: deque[Future[Result]] = deque()
        with ThreadPoolExecutor(self.cores) as pool:
            for item in tqdm(items, stage, disable=not self.show_progress):
                pending.append(pool.submit(work, item))
                if len(pending) > 2 * self.cores:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
