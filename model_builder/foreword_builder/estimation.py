"""From a stream of token ids to the packed n-grams, pile by pile and on every core."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from foreword.ngram import counting, pruning, smoothing, trie
from foreword.ngram.arrays import Array, Floats, Ints
from foreword_builder.resources import Resources
from foreword_builder.shelf import Shelf

_PILE = 1 << 18
_MOST_PILES = 1024


class Run(NamedTuple):
    """Whole paragraphs of one weight, each after its paragraph token."""

    read: Callable[[], Ints]
    weight: float


class Estimate(NamedTuple):
    unigram: Floats
    arrays: dict[str, Array]


def estimate(
    runs: Sequence[Run], occurrences: Ints, paragraph: int, order: int, room: int, using: Resources
) -> Estimate:
    size = len(occurrences)
    pile_size = max(_PILE, int(occurrences.sum()) // _MOST_PILES)
    _, pile_of = np.unique(np.cumsum(occurrences) // pile_size, return_inverse=True)
    pile_of = pile_of.astype(np.uint16)
    piles = int(pile_of[-1]) + 1
    lock = threading.Lock()

    with using.shelf() as counted, using.shelf() as dealt:

        def deal(run: Run) -> tuple[int, Ints]:
            ids = run.read()
            edge = np.full(order - 2, paragraph, ids.dtype)
            windows = sliding_window_view(np.concatenate([edge, ids, ids[:1]]), order)
            where = pile_of.take(ids)
            ends = np.cumsum(np.bincount(where, minlength=piles))
            return dealt.put(windows[np.argsort(where, kind="stable")]), np.concatenate([[0], ends])

        hands = list(using.map("Sorting", deal, runs))
        weights = np.array([run.weight for run in runs], np.float32)

        def count(pile: int) -> tuple[list[list[int]], Array, Array, Array]:
            parts = [dealt.get(t, slice(ends[pile], ends[pile + 1])) for t, ends in hands]
            tables = counting.count(
                np.concatenate(parts), np.repeat(weights, [len(p) for p in parts]), paragraph
            )
            return (
                [[counted.put(a) for a in (*t.tree, *t[1:])] for t in tables],
                np.array([smoothing.counts_of_counts(t.counts) for t in tables]),
                np.bincount(tables[0].words, minlength=size),
                np.bincount(tables[0].words, tables[0].weights, size),
            )

        tickets = []
        tallies = np.zeros((order - 1, 4), np.int64)
        followers, masses = np.zeros(size, np.int64), np.zeros(size)
        for ticket, tally, follower, mass in using.map("Counting", count, range(piles)):
            tickets.append(ticket)
            tallies += tally
            followers += follower
            masses += mass
        dealt.__exit__()
        unigram = smoothing.smooth_unigrams(followers, masses / np.maximum(followers, 1))
        discounts = [smoothing.discounts_from(tally) for tally in tallies]
        layout = trie.Layout(size)
        total = np.zeros(pruning.MERITS, np.int64)

        def rate(pile: list[list[int]]) -> list[pruning.Layer]:
            tables = []
            for table in pile:
                parents, words, *columns = map(counted.get, table)
                tables.append(counting.Counts(counting.Contexts(parents, words), *columns))
            layers = pruning.rate(tables, discounts, unigram)
            sizes = layout.bytes_by_merit(layers)
            with lock:
                total[:] += sizes
                threshold = pruning.threshold_for(total, room * 64)
            return pruning.prune(layers, threshold)

        rated = list(using.map("Smoothing", rate, tickets))
    threshold = pruning.threshold_for(total, room * 64)
    packed = using.map("Packing", lambda p: trie.pack(pruning.prune(p, threshold), layout), rated)
    return Estimate(unigram, trie.join(packed))
