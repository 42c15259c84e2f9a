"""Look-up in the packed tree of contexts and their successors.

A context's children are the contexts one word longer, so a look-up walks back from the cursor and
meets each order on its way. docs/model-format.md describes the arrays.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.ngram.container import array_of, require
from foreword.ngram.layout import (
    KEY_BITS,
    LOW_BITS,
    RESTS,
    SPARE_BYTES,
    Layout,
    OrderNames,
    offset_names,
)


class Level(NamedTuple):
    """What one context says: p(word) = its share + rest * p(word after a shorter context)."""

    words: Ints
    shares: Floats
    rest: float


class PackedOffsets:
    """Rising offsets as their low bytes, and the places where they pass a multiple of 256."""

    def __init__(self, arrays: Mapping[str, Array], name: str, ranges: int, end: int) -> None:
        low_name, carries_name = offset_names(name)
        low = array_of(arrays, low_name, np.uint8, ranges + 1)
        carries = array_of(arrays, carries_name, np.uint32, end >> LOW_BITS)
        require((carries[1:] >= carries[:-1]).all(), f"{name} is out of order")
        last = low[carries.max(initial=0) :]
        end %= 1 << LOW_BITS
        require(len(last) and last.max() == last[-1] == end, f"{name} has the wrong end")
        self.low, self.carries = low.data, carries.data

    def range(self, index: int) -> tuple[int, int]:
        carries = self.carries
        high = bisect_right(carries, index)
        start = high << LOW_BITS | self.low[index]
        if high < len(carries) and carries[high] == index + 1:
            high = bisect_right(carries, index + 1, high)
        return start, high << LOW_BITS | self.low[index + 1]


class PackedOrder:
    """The contexts and n-grams of one order, read in place."""

    def __init__(self, arrays: Mapping[str, Array], order: int, buckets: int, width: int) -> None:
        names = OrderNames.of(order)
        self.keys = array_of(arrays, names.keys, np.uint16).data
        self.rests = array_of(arrays, names.rests, np.uint8, len(self.keys)).data
        packed = array_of(arrays, names.records, np.uint8)
        require(len(packed) % width == SPARE_BYTES, "a record is cut short")
        self.records: Ints = np.ndarray(len(packed) // width, "<u4", packed, strides=(width,))
        self.buckets = PackedOffsets(arrays, names.buckets, buckets, len(self.keys))
        self.successors = PackedOffsets(arrays, names.successors, len(self.keys), len(self.records))


class Trie:
    def __init__(self, arrays: Mapping[str, Array], order: int, vocabulary_size: int) -> None:
        layout = Layout(vocabulary_size)
        self.buckets = layout.buckets
        self._share_scale = layout.shares
        self._last_word = np.array(vocabulary_size - 1)
        self._share_bits = np.array(layout.share_bits)
        self._share_mask = np.array((1 << layout.share_bits) - 1)
        self._record_mask = np.array((1 << 8 * layout.record_bytes) - 1)
        self._rest_scale: list[float] = RESTS.tolist()
        self.orders: list[PackedOrder] = []
        parents = 1
        for n in range(2, order + 1):
            self.orders.append(
                PackedOrder(arrays, n, parents * layout.buckets, layout.record_bytes)
            )
            parents = len(self.orders[-1].keys)

    @property
    def sizes(self) -> list[int]:
        """How many n-grams each order from two up holds."""
        return [len(order.records) for order in self.orders]

    def levels(self, context: Sequence[int]) -> list[Level]:
        found = []
        node = 0
        for order, word in zip(self.orders, reversed(context), strict=False):
            bucket, key = divmod(int(word), 1 << KEY_BITS)
            start, end = order.buckets.range(node * self.buckets + bucket)
            node = bisect_left(order.keys, key, start, end)
            if node >= end or order.keys[node] != key:
                break
            start, end = order.successors.range(node)
            words, shares = self.decode(order.records[start:end])
            rest = self._rest_scale[order.rests[node]]
            total = rest + (sum(shares.tolist()) if end - start < 40 else float(shares.sum()))
            shares /= total
            found.append(Level(words, shares, rest / total))
        return found

    def decode(self, records: Ints) -> tuple[Ints, Floats]:
        """The word of each record, and its share before its context is normalised."""
        words = records & self._record_mask
        shares = self._share_scale.take(words & self._share_mask)
        words >>= self._share_bits
        return np.minimum(words, self._last_word, out=words), shares  # whatever the file says
