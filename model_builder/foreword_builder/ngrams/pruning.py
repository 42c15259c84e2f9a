"""Choosing the n-grams that are worth their bytes.

Each n-gram gets a whole-number merit, and each context the highest merit at or below it. One
threshold then cuts all orders, and a table of bytes by merit says exactly where it must lie.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.smoothing import smooth

MERITS = 1 << 16
_CHANCE = 0.8  # the part of a count that is not expected to recur in new text
_CONTEXT_COST = 1.5  # the bytes of a context, in n-grams


class Layer(NamedTuple):
    """The n-grams of one order with their discounted shares, laid out as `Counts` are."""

    parents: Ints
    earlier_words: Ints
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
        # The n-grams of a context pay for its bytes too, each in proportion to its gain.
        together = np.bincount(table.contexts, gains).astype(np.float32) + np.float32(1e-30)
        gains /= 1 + np.float32(_CONTEXT_COST) * gains / together.take(table.contexts)
        merits = (gains.view(np.uint32) >> 15).astype(np.uint16)  # floats sort as their bits do
        best = np.zeros(len(table.parents), np.uint16)
        np.maximum.at(best, table.contexts, merits)
        tree = table.parents, table.earlier_words, best
        layers.append(Layer(*tree, table.contexts, table.words, shares, merits))
    for above, below in zip(layers[:0:-1], layers[-2::-1], strict=True):
        np.maximum.at(below.context_merits, above.parents, above.context_merits)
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
        parents = renumbered[layer.parents[contexts]]
        renumbered = np.cumsum(stays, dtype=np.int32) - 1
        kept = np.flatnonzero(layer.merits >= threshold)
        pruned.append(
            Layer(
                parents,
                layer.earlier_words[contexts],
                layer.context_merits[contexts],
                renumbered[layer.contexts[kept]],
                layer.words[kept],
                layer.shares[kept],
                layer.merits[kept],
            )
        )
    return pruned


def join_shards(shards: Sequence[Sequence[Layer]]) -> list[Layer]:
    """One pivot's layers, from shards that have its bigrams in common and divide all the rest."""
    orders = list(zip(*shards, strict=True))
    joined = [max(orders[0], key=lambda layer: len(layer.parents))]
    first_parents = [0] * len(shards)
    for layers in orders[1:]:
        firsts = [0, *accumulate(len(layer.parents) for layer in layers[:-1])]
        moved = [
            layer._replace(parents=layer.parents + parent, contexts=layer.contexts + first)
            for layer, parent, first in zip(layers, first_parents, firsts, strict=True)
        ]
        joined.append(Layer(*map(np.concatenate, zip(*moved, strict=True))))
        first_parents = firsts
    return joined
