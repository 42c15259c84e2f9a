"""Reading a whole order of a model at once, where the server reads one context at a time."""

from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Ints
from foreword.ngram.layout import KEY_BITS, LOW_BITS, RESTS
from foreword.ngram.trie import PackedOffsets, Trie


class Unpacked(NamedTuple):
    """A whole order, laid out as `Counts` are."""

    parents: Ints
    earlier_words: Ints
    rests: Array
    contexts: Ints
    words: Ints
    shares: Array


def unpack(trie: Trie, order: int) -> Unpacked:
    packed = trie.orders[order - 2]
    parents, buckets = np.divmod(_range_numbers(packed.buckets), trie.buckets)
    earlier_words = buckets << KEY_BITS | np.asarray(packed.keys)
    contexts = _range_numbers(packed.successors)
    words, shares = trie.decode(packed.records)
    rests = RESTS[np.asarray(packed.rests)]
    totals = rests + np.bincount(contexts, shares, len(rests))
    return Unpacked(
        parents, earlier_words, rests / totals, contexts, words, shares / totals[contexts]
    )


def _range_numbers(offsets: PackedOffsets) -> Ints:
    """For each item that `offsets` divides into ranges, the number of its range."""
    highs = np.searchsorted(offsets.carries, np.arange(len(offsets.low)), side="right")
    sizes = np.diff(highs << LOW_BITS | np.asarray(offsets.low))
    return np.repeat(np.arange(len(sizes)), sizes)
