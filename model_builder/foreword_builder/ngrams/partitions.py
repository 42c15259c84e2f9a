"""The third stage of a build: the windows of tokens are partitioned by their pivots.

A partition holds a range of pivots, and is usually a single shard: the unit of work of the later
stages. A very common pivot has a partition to itself, which is cut into several shards by the word
before the pivot, so that no shard is much larger than the others.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword_builder.ngrams.spilling import Handle, SpillStore
from foreword_builder.resources import Resources

SHARD_SIZE = 1 << 17
"""About how many windows a shard has, in a corpus of up to `_MOST_SHARDS` of them."""

_MOST_SHARDS = 2048
_BYTES_PER_TOKEN = 80


class Run(NamedTuple):
    """Whole paragraphs of one weight, each after its paragraph token."""

    ids: Callable[[], Ints]
    tokens: int
    weight: float


class Partitions:
    def __init__(self, occurrences: Array, paragraph: int, order: int, store: SpillStore) -> None:
        """How the shards are cut depends on `occurrences` alone, never on the machine."""
        self.paragraph = paragraph
        self.order = order
        self._store = store
        self._batches: list[Handle] = []  # the windows of each batch, sorted by shard
        self._weights: Floats = np.zeros(0, np.float32)
        self._bounds: Ints = np.zeros((0, 0), np.int64)

        before = np.cumsum(occurrences) - occurrences
        size = max(SHARD_SIZE, occurrences.sum() // _MOST_SHARDS)
        self._cuts = np.maximum(occurrences // size, 1).astype(np.uint32)
        is_cut = self._cuts > 1
        opens_partition = (np.diff(before // size, prepend=-1) > 0) | is_cut | np.roll(is_cut, 1)
        ends = np.cumsum(opens_partition * self._cuts)
        self._first_shard = (ends - self._cuts).astype(np.uint16)
        self._position = (before / (occurrences.sum() + 1) * 2**16).astype(np.uint16)
        self._shard_ranges = list(
            map(range, self._first_shard[opens_partition].tolist(), ends[opens_partition])
        )

    def fill(self, runs: Sequence[Run], using: Resources) -> None:
        """Sort the windows of the whole corpus into their shards, a batch at a time."""
        batches = _batched(runs, sum(run.tokens for run in runs) // 500)
        tokens = [sum(run.tokens for run in batch) for batch in batches]
        results = using.on_threads("Sorting", self._sort_batch, batches, tokens, _BYTES_PER_TOKEN)
        handles, bounds = zip(*results, strict=True)
        self._batches, self._bounds = list(handles), np.array(bounds).T.copy()
        self._weights = np.array([batch[0].weight for batch in batches], np.float32)

    @property
    def sizes(self) -> list[int]:
        """How many windows each shard has."""
        sizes: list[int] = np.diff(self._bounds.sum(axis=1)).tolist()
        return sizes

    @property
    def shards(self) -> list[list[int]]:
        """For each partition in the order of the pivots, those of its shards that are not empty."""
        sizes = self.sizes
        filled = ([shard for shard in shards if sizes[shard]] for shards in self._shard_ranges)
        return [shards for shards in filled if shards]

    def windows(self, shard: int) -> tuple[Ints, Floats]:
        """A shard's windows in the corpus's order, and their weights, for `counting.count`."""
        starts, ends = self._bounds[shard : shard + 2]
        slices = map(slice, starts.tolist(), ends.tolist())
        windows = np.concatenate(list(map(self._store.get, self._batches, slices)))
        if self._weights.min() == self._weights.max():
            return windows, np.array(self._weights[0])
        return windows, np.repeat(self._weights, ends - starts)

    def _sort_batch(self, batch: Sequence[Run]) -> tuple[Handle, Ints]:
        edge = np.full(self.order, self.paragraph, np.int32)
        stream = np.concatenate([edge[2:], *(run.ids() for run in batch), edge[:1]])
        pivots, following = stream[self.order - 2 : -1], stream[self.order - 1 :]
        # Where the context is the pivot alone, the windows can be divided by what follows it.
        divider = following
        if self.order > 2:
            divider = np.where(pivots == self.paragraph, following, stream[self.order - 3 : -2])
        shards = (self._position.take(divider) * self._cuts.take(pivots) >> 16).astype(np.uint16)
        shards += self._first_shard.take(pivots)

        rows = np.ndarray(len(pivots), f"V{4 * self.order}", stream, strides=(4,))
        windows = rows[np.argsort(shards, kind="stable")].view(np.int32).reshape(-1, self.order)
        sizes = np.bincount(shards, minlength=self._shard_ranges[-1].stop)
        return self._store.put(windows), np.cumsum(np.concatenate([[0], sizes]))


def _batched(runs: Sequence[Run], tokens: int) -> list[list[Run]]:
    """Neighbouring runs of one weight, in batches of up to `tokens`, which need fewer reads."""
    batches: list[list[Run]] = []
    room = 0
    for run in runs:
        if run.tokens > room or run.weight != batches[-1][0].weight:
            batches.append([])
            room = tokens
        batches[-1].append(run)
        room -= run.tokens
    return batches
