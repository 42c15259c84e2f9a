"""The last stages of a build: the piles are counted, then smoothed, then pruned and packed.

Each stage needs one fact about the whole corpus from the stage before it: smoothing needs the
discounts and the unigrams, and pruning needs the threshold.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.errors import ForewordError
from foreword.ngram import counting, pruning, smoothing, trie
from foreword.ngram.counting import Counts
from foreword.ngram.pruning import Layer
from foreword_builder.piles import Piles
from foreword_builder.resources import Resources
from foreword_builder.shelf import Shelf, Tickets

_BYTES_PER_WINDOW_AND_ORDER = 32


class _Part(NamedTuple):
    """One part of a pile, between two stages."""

    size: int
    orders: list[Tickets]
    shared_bigrams: Tickets | None = None
    """The bigrams of all the pile's parts together, if it has several."""
    is_first: bool = True


class Estimator:
    def __init__(self, order: int, vocabulary_size: int, using: Resources) -> None:
        self._using = using
        self._window_bytes = _BYTES_PER_WINDOW_AND_ORDER * order
        self._layout = trie.Layout(vocabulary_size)
        self._piles: list[list[_Part]] = []
        self._tallies = np.zeros((order - 1, 4), np.int64)
        self._preceders = np.zeros(vocabulary_size, np.int64)
        self._preceder_weights = np.zeros(vocabulary_size)
        self._bytes_by_merit = np.zeros(pruning.MERITS)
        self._threshold = 0

    def count(self, piles: Piles, shelf: Shelf) -> None:
        def count_part(part: int) -> tuple[_Part, Counts, Ints]:
            tables = counting.count(*piles.windows(part), piles.paragraph)
            tallies = [smoothing.counts_of_counts(table.counts) for table in tables[1:]]
            stored = _Part(sizes[part], list(map(shelf.put_all, tables)))
            return stored, tables[0], np.array(tallies, np.int64).reshape(-1, 4)

        sizes = piles.sizes
        self._check_memory(max(sizes))
        parts = [part for pile in piles.parts for part in pile]
        counted = self._using.on_threads(
            "Counting", count_part, parts, [sizes[part] for part in parts], self._window_bytes
        )
        for pile in piles.parts:
            stored, bigrams, tallies = zip(*(next(counted) for _ in pile), strict=True)
            self._tallies[1:] += sum(tallies)
            whole = bigrams[0]
            if len(pile) > 1:
                whole = counting.add_bigrams(bigrams)
                shared = shelf.put_all(whole)
                stored = tuple(_Part(p.size, p.orders, shared, p is stored[0]) for p in stored)
            self._piles.append(list(stored))
            self._tallies[0] += smoothing.counts_of_counts(whole.counts)
            np.add.at(self._preceders, whole.words, 1)
            np.add.at(self._preceder_weights, whole.words, whole.weights.astype(np.float64))
        next(counted, None)

    def smooth(self, room: int, counted: Shelf, shelf: Shelf) -> Floats:
        """Returns the unigrams. What can no longer fit in `room` bytes is dropped on the way."""
        weights = self._preceder_weights / np.maximum(self._preceders, 1)
        unigram = smoothing.smooth_unigrams(self._preceders, weights)
        discounts = list(map(smoothing.discounts_from, self._tallies))

        def smooth_part(part: _Part) -> tuple[list[Tickets], Array]:
            tables = [Counts(*counted.get_all(tickets)) for tickets in part.orders]
            if part.shared_bigrams:
                tables = counting.with_bigrams(
                    tables, Counts(*counted.get_all(part.shared_bigrams))
                )
            layers = pruning.rate(tables, discounts, unigram)
            if part.shared_bigrams:  # any part may need the pivot's context, so it always stays
                layers[0].context_merits[:] = pruning.MERITS - 1
            layers = pruning.prune(layers, self._threshold)
            sizes = self._layout.bytes_by_merit(layers if part.is_first else layers[1:])
            return list(map(shelf.put_all, layers)), sizes

        parts = [part for pile in self._piles for part in pile]
        smoothed = self._using.on_threads(
            "Smoothing", smooth_part, parts, [part.size for part in parts], self._window_bytes
        )
        for part, (orders, sizes) in zip(parts, smoothed, strict=True):
            part.orders[:] = orders
            self._bytes_by_merit += sizes
            self._threshold = pruning.threshold_for(self._bytes_by_merit, room)
        return unigram

    def pack(self, shelf: Shelf) -> dict[str, Array]:
        def prune(part: _Part) -> list[Layer]:
            return pruning.prune([Layer(*shelf.get_all(t)) for t in part.orders], self._threshold)

        def pack_pile(pile: Sequence[_Part]) -> list[trie.Branch]:
            return trie.pack(pruning.join_parts(list(map(prune, pile))), self._layout)

        sizes = [sum(part.size for part in pile) for pile in self._piles]
        return trie.join(
            self._using.on_threads("Packing", pack_pile, self._piles, sizes, self._window_bytes)
        )

    def _check_memory(self, windows: int) -> None:
        if (shortfall := windows * self._window_bytes / self._using.working_memory) > 1:
            needed = int(shortfall * self._using.memory / 1e9) + 1
            raise ForewordError(
                f"one pair of words is so common in this corpus that it needs {needed}GB of memory"
            )
