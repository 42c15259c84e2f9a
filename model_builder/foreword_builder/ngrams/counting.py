"""Kneser-Ney counts from windows of token ids.

An n-gram, its context and all their shorter forms share one token: the last of the context, here
called the pivot. Windows can therefore be partitioned by pivot, and each partition counted,
smoothed and pruned independently.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ints, group_pairs


class Counts(NamedTuple):
    """The n-grams of one order, sorted by context and then by word.

    Context number c is the shorter context `parents[c]` with `earlier_words[c]` before it.
    """

    parents: Ints
    earlier_words: Ints
    contexts: Ints
    words: Ints
    suffixes: Ints
    """Where each n-gram without its first word stands in the order below."""
    counts: Ints
    """Occurrences at the top order and at a paragraph's start; else distinct words before it."""
    weights: Floats
    """The mean weight of what `counts` counts; a single number if that is the same for all."""


def count(windows: Ints, weights: Floats, paragraph: int) -> list[Counts]:
    """The counts of orders two and up. Each row of `windows` ends in the word that it predicts.

    `weights` has a weight for each row, or is a single number.
    """
    order = windows.shape[1]
    trees = []
    endings = []  # for each length, the rows whose context goes back no further
    rows: Ints = np.arange(len(windows))
    contexts: Ints = np.zeros(len(windows), np.int32)
    for length in range(1, order):
        earlier = windows.ravel().take(rows * order + (order - 1 - length))
        parents, earlier_words, contexts = group_pairs(contexts, earlier)
        trees.append((parents, earlier_words))
        if length == order - 1:
            endings.append((rows, contexts))
        else:
            ends = earlier == paragraph
            endings.append((rows[ends], contexts[ends]))
            rows, contexts = rows[~ends], contexts[~ends]

    tables: list[Counts] = []
    for tree, (rows, contexts) in zip(reversed(trees), reversed(endings), strict=True):
        words = windows.ravel().take(rows * order + (order - 1))
        masses = weights.take(rows) if weights.ndim else weights
        if tables:  # each distinct longer n-gram counts once for its suffix
            above = tables[0]
            contexts = np.concatenate([above.parents.take(above.contexts), contexts])
            words = np.concatenate([above.words, words])
            masses = np.concatenate([above.weights, masses]) if weights.ndim else weights
        contexts, words, indexes = group_pairs(contexts, words)
        if tables:
            tables[0] = above._replace(suffixes=indexes[: len(above.words)])
        counts = np.bincount(indexes)
        if weights.ndim:
            masses = (np.bincount(indexes, masses) / counts).astype(np.float32)
        counts = counts.astype(np.min_scalar_type(counts.max(initial=0)))
        tables.insert(0, Counts(*tree, contexts, words, words, counts, masses))
    return tables


def add_bigrams(shards: Sequence[Counts]) -> Counts:
    """The bigrams of a single pivot whose windows were counted in several shards."""
    words = np.concatenate([shard.words for shard in shards])
    counts = np.bincount(words, np.concatenate([shard.counts for shard in shards]))
    masses = np.bincount(words, np.concatenate([shard.counts * shard.weights for shard in shards]))
    words = np.flatnonzero(counts).astype(np.int32)
    return shards[0]._replace(
        contexts=np.zeros_like(words),
        words=words,
        suffixes=words,
        counts=counts[words].astype(np.uint32),
        weights=(masses[words] / counts[words]).astype(np.float32),
    )


def with_bigrams(tables: Sequence[Counts], bigrams: Counts) -> list[Counts]:
    """One shard's tables, resting on the `add_bigrams` of all shards instead of on its own."""
    own, *higher = tables
    if higher:
        moved = np.searchsorted(bigrams.words, own.words)
        higher[0] = higher[0]._replace(suffixes=moved.take(higher[0].suffixes))
    return [bigrams, *higher]
