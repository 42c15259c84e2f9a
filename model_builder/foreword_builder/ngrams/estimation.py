"""The last stages of a build: the partitions are counted, smoothed, then pruned and packed.

Each stage needs one fact about the whole corpus from the stage before it: smoothing needs the
discounts and the unigrams, and pruning needs the threshold.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.errors import ForewordError
from foreword_builder.ngrams import counting, packing, pruning, smoothing
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.partitions import Partitions
from foreword_builder.ngrams.pruning import Layer
from foreword_builder.ngrams.spilling import Handle, SpillStore
from foreword_builder.resources import Resources

_BYTES_PER_WINDOW_AND_ORDER = 32


class _Shard(NamedTuple):
    """One shard of a partition, between two stages."""

    size: int
    orders: list[list[Handle]]
    shared_bigrams: list[Handle] | None = None
    """The bigrams of all the partition's shards together, if it has several."""
    is_first: bool = True


class Estimator:
    def __init__(self, order: int, vocabulary_size: int, using: Resources) -> None:
        self._using = using
        self._window_bytes = _BYTES_PER_WINDOW_AND_ORDER * order
        self._packer = packing.Packer(vocabulary_size)
        self._partitions: list[list[_Shard]] = []
        self._tallies = np.zeros((order - 1, 4), np.int64)
        self._preceders = np.zeros(vocabulary_size, np.int64)
        self._preceder_weights = np.zeros(vocabulary_size)
        self._bytes_by_merit = np.zeros(pruning.MERITS)
        self._threshold = 0

    def count(self, partitions: Partitions, counted: SpillStore) -> None:
        def count_shard(shard: int) -> tuple[_Shard, Counts, Ints]:
            tables = counting.count(*partitions.windows(shard), partitions.paragraph)
            tallies = [smoothing.counts_of_counts(table.counts) for table in tables[1:]]
            stored = _Shard(sizes[shard], list(map(counted.put_all, tables)))
            return stored, tables[0], np.array(tallies, np.int64).reshape(-1, 4)

        sizes = partitions.sizes
        self._check_memory(max(sizes))
        shards = [shard for partition in partitions.shards for shard in partition]
        results = self._using.on_threads(
            "Counting", count_shard, shards, [sizes[shard] for shard in shards], self._window_bytes
        )
        for partition in partitions.shards:
            stored, bigrams, tallies = zip(*(next(results) for _ in partition), strict=True)
            self._tallies[1:] += sum(tallies)
            whole = bigrams[0]
            if len(partition) > 1:
                whole = counting.add_bigrams(bigrams)
                shared = counted.put_all(whole)
                stored = tuple(_Shard(s.size, s.orders, shared, s is stored[0]) for s in stored)
            self._partitions.append(list(stored))
            self._tallies[0] += smoothing.counts_of_counts(whole.counts)
            np.add.at(self._preceders, whole.words, 1)
            np.add.at(self._preceder_weights, whole.words, whole.weights.astype(np.float64))
        next(results, None)

    def smooth(self, room: int, counted: SpillStore, smoothed: SpillStore) -> Floats:
        """Returns the unigrams. What can no longer fit in `room` bytes is dropped on the way."""
        weights = self._preceder_weights / np.maximum(self._preceders, 1)
        unigram = smoothing.smooth_unigrams(self._preceders, weights)
        discounts = list(map(smoothing.discounts_from, self._tallies))

        def smooth_shard(shard: _Shard) -> tuple[list[list[Handle]], Array]:
            tables = [Counts(*counted.get_all(handles)) for handles in shard.orders]
            if shard.shared_bigrams:
                tables = counting.with_bigrams(
                    tables, Counts(*counted.get_all(shard.shared_bigrams))
                )
            layers = pruning.rate(tables, discounts, unigram)
            if shard.shared_bigrams:  # any shard may need the pivot's context, so it always stays
                layers[0].context_merits[:] = pruning.MERITS - 1
            layers = pruning.prune(layers, self._threshold)
            sizes = self._packer.bytes_by_merit(layers if shard.is_first else layers[1:])
            return list(map(smoothed.put_all, layers)), sizes

        shards = [shard for partition in self._partitions for shard in partition]
        results = self._using.on_threads(
            "Smoothing", smooth_shard, shards, [shard.size for shard in shards], self._window_bytes
        )
        for shard, (orders, sizes) in zip(shards, results, strict=True):
            shard.orders[:] = orders
            self._bytes_by_merit += sizes
            self._threshold = pruning.threshold_for(self._bytes_by_merit, room)
        return unigram

    def pack(self, smoothed: SpillStore) -> dict[str, Array]:
        def prune(shard: _Shard) -> list[Layer]:
            layers = [Layer(*smoothed.get_all(handles)) for handles in shard.orders]
            return pruning.prune(layers, self._threshold)

        def pack_partition(partition: Sequence[_Shard]) -> list[packing.Branch]:
            return self._packer.pack(pruning.join_shards(list(map(prune, partition))))

        sizes = [sum(shard.size for shard in partition) for partition in self._partitions]
        return packing.join(
            self._using.on_threads(
                "Packing", pack_partition, self._partitions, sizes, self._window_bytes
            )
        )

    def _check_memory(self, windows: int) -> None:
        if (shortfall := windows * self._window_bytes / self._using.working_memory) > 1:
            needed = int(shortfall * self._using.memory / 1e9) + 1
            raise ForewordError(
                f"one pair of words is so common in this corpus that it needs {needed}GB of memory"
            )
