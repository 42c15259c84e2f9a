"""Choosing the n-grams that are worth their bytes.

Each n-gram gets a whole-number merit, and each context the highest merit at or below it. One
threshold then cuts all orders, and a table of bytes by merit says exactly where it must lie.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.ngram.arrays import Array, Floats, Ints
from foreword.ngram.counting import Contexts, Counts
from foreword.ngram.smoothing import smooth

MERITS = 1 << 16
_CHANCE = 0.8  # the part of a count that is not expected to recur in new text


class Layer(NamedTuple):
    """The n-grams of one order with their discounted shares, sorted by context and word."""

    tree: Contexts
    context_merits: Ints
    contexts: Ints
    words: Ints
    shares: Floats
    merits: Ints


def rate(tables: Sequence[Counts], discounts: Sequence[Floats], unigram: Floats) -> list[Layer]:
    """Smooth the orders from two up, and give each n-gram and context its merit."""
    layers = []
    lower = unigram
    for table, discount in zip(tables, discounts, strict=True):
        shares, backed_off = smooth(table, discount, lower)
        lower = shares + backed_off
        gains = np.log(lower / backed_off) * table.weights
        gains *= table.counts.astype(np.float32) - np.float32(_CHANCE)
        merits = (gains.view(np.uint32) >> 15).astype(np.uint16)  # floats sort as their bits do
        best = np.zeros(len(table.tree.words), np.uint16)
        np.maximum.at(best, table.contexts, merits)
        layers.append(Layer(table.tree, best, table.contexts, table.words, shares, merits))
    for above, below in zip(layers[:0:-1], layers[-2::-1], strict=True):
        np.maximum.at(below.context_merits, above.tree.parents, above.context_merits)
    return layers


def threshold_for(bytes_by_merit: Array, room: float) -> int:
    """The lowest merit at which all that is as good or better fits in `room` bytes."""
    return int(np.count_nonzero(np.cumsum(bytes_by_merit[::-1]) > room))


def prune(layers: Sequence[Layer], threshold: int) -> list[Layer]:
    """`layers` without the n-grams and contexts whose merit is below `threshold`."""
    pruned = []
    renumbered: Ints = np.zeros(1, np.int32)
    for layer in layers:
        stays = layer.context_merits >= threshold
        contexts = np.flatnonzero(stays)
        tree = Contexts(renumbered[layer.tree.parents[contexts]], layer.tree.words[contexts])
        renumbered = np.cumsum(stays, dtype=np.int32) - 1
        kept = np.flatnonzero(layer.merits >= threshold)
        pruned.append(
            Layer(
                tree,
                layer.context_merits[contexts],
                renumbered[layer.contexts[kept]],
                layer.words[kept],
                layer.shares[kept],
                layer.merits[kept],
            )
        )
    return pruned
