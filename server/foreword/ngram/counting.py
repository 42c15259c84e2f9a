"""Kneser-Ney counts from windows of token ids.

An n-gram, its context and all their shorter forms share one token: the last of the context, here
called the pivot. Windows can therefore be dealt into piles by pivot, and each pile counted,
smoothed and pruned without a look at the others.
"""

from typing import NamedTuple

import numpy as np

from foreword.ngram.arrays import Floats, Ints, group_pairs


class Contexts(NamedTuple):
    """Contexts of one length, in order. Each is a shorter context with one earlier word."""

    parents: Ints
    words: Ints


class Counts(NamedTuple):
    """The n-grams of one order, sorted by context and then by word."""

    tree: Contexts
    contexts: Ints
    words: Ints
    suffixes: Ints
    """Where each n-gram without its first word stands in the order below."""
    counts: Ints
    """Occurrences at the top order and at a paragraph's start; else distinct words before it."""
    weights: Floats
    """The mean weight of what `counts` counts."""


def count(windows: Ints, weights: Floats, paragraph: int) -> list[Counts]:
    """The counts of orders two and up. Each row of `windows` ends in the word that it predicts."""
    order = windows.shape[1]
    trees: list[Contexts] = []
    endings: list[tuple[Ints, Ints, Floats]] = []
    contexts: Ints = np.zeros(len(windows), np.int32)
    for length in range(1, order):
        earliest = windows[:, -1 - length]
        parents, words, contexts = group_pairs(contexts, earliest)
        trees.append(Contexts(parents, words))
        if length == order - 1:
            endings.append((contexts, windows[:, -1], weights))
            break
        ends = earliest == paragraph  # no context reaches into the paragraph before
        endings.append((contexts[ends], windows[:, -1][ends], weights[ends]))
        if ends.any():
            rest = np.flatnonzero(~ends)
            contexts, windows, weights = contexts[rest], windows.take(rest, 0), weights[rest]

    tables: list[Counts] = []
    for tree, (contexts, words, weights) in zip(trees[::-1], endings[::-1], strict=True):
        if tables:
            above = tables[0]
            contexts = np.concatenate([above.tree.parents.take(above.contexts), contexts])
            words = np.concatenate([above.words, words])
            weights = np.concatenate([above.weights, weights])
        contexts, words, indexes = group_pairs(contexts, words)
        if tables:
            tables[0] = above._replace(suffixes=indexes[: len(above.words)])
        counts = np.bincount(indexes).astype(np.int32)
        means = (np.bincount(indexes, weights) / counts).astype(np.float32)
        tables.insert(0, Counts(tree, contexts, words, words, counts, means))
    return tables
