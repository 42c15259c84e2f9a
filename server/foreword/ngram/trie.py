"""The packed tree of contexts and their successors: how it is written, and how it is read.

A context's children are the contexts one word longer, so a look-up walks back from the cursor and
meets each order on its way. docs/model-format.md describes the arrays.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.ngram.container import array_of, require
from foreword.ngram.pruning import MERITS, Layer

_CARRY_BYTES = 4 / 256  # a power of two, so sums of sizes are exact in any order


class Level(NamedTuple):
    """What one context says: p(word) = its share + rest * p(word after a shorter context)."""

    words: Ints
    shares: Floats
    rest: float


class Unpacked(NamedTuple):
    """A whole order, laid out as `Counts` are."""

    parents: Ints
    earlier_words: Ints
    rests: Array
    contexts: Ints
    words: Ints
    shares: Array


class _Scale:
    """The values that the codes of a quantised number stand for."""

    def __init__(self, logarithms: Array) -> None:
        self.values: Floats = np.exp(logarithms).astype(np.float32)

    def nearest(self, values: Array) -> Ints:
        return self._codes.take(values.astype(np.float32).view(np.int32) >> 16, mode="clip")

    @cached_property
    def _codes(self) -> Ints:
        """The nearest code for each value that the top 16 bits of a positive float32 can have."""
        middles = (np.arange(0x7F80, dtype=np.int32) << 16 | 0x8000).view(np.float32)
        return np.digitize(middles, np.sqrt(self.values[1:] * self.values[:-1])).astype(np.uint8)


_RESTS = _Scale(1.5 * np.sinh(np.linspace(-2.9, 2.9, 256)))


class Layout:
    """The widths that follow from the size of the vocabulary."""

    def __init__(self, vocabulary_size: int) -> None:
        word_bits = (vocabulary_size - 1).bit_length()
        self.record_bytes = 3 if word_bits <= 18 else 4
        self.share_bits = min(8, 8 * self.record_bytes - word_bits)
        self.buckets = (vocabulary_size + 0xFFFF) >> 16
        steps = np.linspace(0, 1, 1 << self.share_bits)
        self.shares = _Scale(-6 * steps - 9 * steps**3)

    def bytes_by_merit(self, layers: Sequence[Layer]) -> Array:
        """The room that the highest orders, `layers`, take once packed, for each merit."""
        total = np.zeros(MERITS)
        for layer in layers:
            children = 0 if layer is layers[-1] else self.buckets
            np.add.at(total, layer.merits, self.record_bytes + _CARRY_BYTES)
            np.add.at(total, layer.context_merits, 4 + children + _CARRY_BYTES)
        return total


class Branch(NamedTuple):
    """One order of one pile, quantised and ready to be joined to the other piles."""

    keys: Ints
    bucket_sizes: Ints
    rests: Ints
    successor_counts: Ints
    records: Ints


def pack(layers: Sequence[Layer], layout: Layout) -> list[Branch]:
    """Quantise a pile. Shares and rests are stored relative to their context's largest share."""
    branches = []
    parents = 1
    for layer in layers:
        size = len(layer.earlier_words)
        largest = np.full(size, 1e-30, np.float32)
        np.maximum.at(largest, layer.contexts, layer.shares)
        codes = layout.shares.nearest(layer.shares / largest.take(layer.contexts))
        kept = np.bincount(layer.contexts, layer.shares, size)
        stored = np.bincount(layer.contexts, layout.shares.values.take(codes), size)
        rests = np.where(kept > 0, (1 - kept) * stored / np.maximum(kept, 1e-30), 1)
        records = (layer.words.astype("<u4") << layout.share_bits | codes).astype("<u4")
        buckets = layer.parents * layout.buckets + (layer.earlier_words >> 16)
        branches.append(
            Branch(
                layer.earlier_words.astype(np.uint16),
                np.bincount(buckets, minlength=parents * layout.buckets).astype(np.uint32),
                _RESTS.nearest(rests),
                np.bincount(layer.contexts, minlength=size).astype(np.uint32),
                records.view(np.uint8).reshape(-1, 4)[:, : layout.record_bytes].ravel(),
            )
        )
        parents = size
    return branches


def join(piles: Iterable[Sequence[Branch]]) -> dict[str, Array]:
    """The file's arrays, from piles in the order of their pivots."""
    arrays: dict[str, Array] = {}
    for order, branches in enumerate(zip(*piles, strict=True), start=2):
        keys, bucket_sizes, rests, successor_counts, records = zip(*branches, strict=True)
        if order == 2:  # the empty context is the parent in every pile
            bucket_sizes = (np.sum(bucket_sizes, axis=0),)
        arrays |= {
            f"{order}.keys": np.concatenate(keys),
            f"{order}.rests": np.concatenate(rests),
            f"{order}.records": np.concatenate([*records, np.zeros(1, np.uint8)]),
            **_Offsets.pack(f"{order}.buckets", np.concatenate(bucket_sizes)),
            **_Offsets.pack(f"{order}.successors", np.concatenate(successor_counts)),
        }
    return arrays


class _Offsets:
    """Rising offsets as their low bytes, and the places where they pass a multiple of 256."""

    def __init__(self, arrays: Mapping[str, Array], name: str, ranges: int, end: int) -> None:
        low = array_of(arrays, f"{name}.low", np.uint8, ranges + 1)
        carries = array_of(arrays, f"{name}.carries", np.uint32, end >> 8)
        require((carries[1:] >= carries[:-1]).all(), f"{name} is out of order")
        last = low[carries.max(initial=0) :]
        require(len(last) and last.max() == last[-1] == end & 0xFF, f"{name} has the wrong end")
        self._low, self._carries = low.data, carries.data

    @staticmethod
    def pack(name: str, sizes: Ints) -> dict[str, Array]:
        offsets = np.zeros(len(sizes) + 1, np.uint32)
        np.cumsum(sizes, out=offsets[1:])
        multiples = np.arange(0, int(offsets[-1]) + 1, 256, dtype=np.uint32)
        carries = np.searchsorted(offsets, multiples[1:])
        return {
            f"{name}.low": offsets.astype(np.uint8),
            f"{name}.carries": carries.astype(np.uint32),
        }

    def range(self, index: int) -> tuple[int, int]:
        carries = self._carries
        high = bisect_right(carries, index)
        start = high << 8 | self._low[index]
        if high < len(carries) and carries[high] == index + 1:
            high = bisect_right(carries, index + 1, high)
        return start, high << 8 | self._low[index + 1]

    def sizes(self) -> Ints:
        highs = np.searchsorted(self._carries, np.arange(len(self._low)), side="right")
        sizes: Ints = np.diff(highs << 8 | np.asarray(self._low))
        return sizes


class _Order:
    """The contexts and n-grams of one order, read in place."""

    def __init__(self, arrays: Mapping[str, Array], order: int, buckets: int, width: int) -> None:
        self.keys = array_of(arrays, f"{order}.keys", np.uint16).data
        self.rests = array_of(arrays, f"{order}.rests", np.uint8, len(self.keys)).data
        packed = array_of(arrays, f"{order}.records", np.uint8)
        require(len(packed) % width == 1, "a record is cut short")
        self.records: Ints = np.ndarray(len(packed) // width, "<u4", packed, strides=(width,))
        self.buckets = _Offsets(arrays, f"{order}.buckets", buckets, len(self.keys))
        self.successors = _Offsets(arrays, f"{order}.successors", len(self.keys), len(self.records))


class Trie:
    def __init__(self, arrays: Mapping[str, Array], order: int, vocabulary_size: int) -> None:
        layout = Layout(vocabulary_size)
        self._buckets = layout.buckets
        self._share_scale = layout.shares.values
        self._last_word = np.array(vocabulary_size - 1)
        self._share_bits = np.array(layout.share_bits)
        self._share_mask = np.array((1 << layout.share_bits) - 1)
        self._record_mask = np.array((1 << 8 * layout.record_bytes) - 1)
        self._rest_scale: list[float] = _RESTS.values.tolist()
        self._orders: list[_Order] = []
        parents = 1
        for n in range(2, order + 1):
            self._orders.append(_Order(arrays, n, parents * layout.buckets, layout.record_bytes))
            parents = len(self._orders[-1].keys)

    @property
    def sizes(self) -> list[int]:
        """How many n-grams each order from two up holds."""
        return [len(order.records) for order in self._orders]

    def levels(self, context: Sequence[int]) -> list[Level]:
        found = []
        node = 0
        for order, word in zip(self._orders, reversed(context), strict=False):
            bucket, key = divmod(int(word), 1 << 16)
            start, end = order.buckets.range(node * self._buckets + bucket)
            node = bisect_left(order.keys, key, start, end)
            if node >= end or order.keys[node] != key:
                break
            start, end = order.successors.range(node)
            words, shares = self._unpack(order.records[start:end])
            rest = self._rest_scale[order.rests[node]]
            total = rest + (sum(shares.tolist()) if end - start < 40 else float(shares.sum()))
            shares /= total
            found.append(Level(words, shares, rest / total))
        return found

    def unpacked(self, order: int) -> Unpacked:
        packed = self._orders[order - 2]
        sizes = packed.buckets.sizes()
        parents, buckets = np.divmod(np.repeat(np.arange(len(sizes)), sizes), self._buckets)
        earlier_words = buckets << 16 | np.asarray(packed.keys)
        contexts = np.repeat(np.arange(len(packed.keys)), packed.successors.sizes())
        words, shares = self._unpack(packed.records)
        rests = _RESTS.values[np.asarray(packed.rests)]
        totals = rests + np.bincount(contexts, shares, len(rests))
        return Unpacked(
            parents, earlier_words, rests / totals, contexts, words, shares / totals[contexts]
        )

    def _unpack(self, records: Ints) -> tuple[Ints, Floats]:
        words = records & self._record_mask
        shares = self._share_scale.take(words & self._share_mask)
        words >>= self._share_bits
        return np.minimum(words, self._last_word, out=words), shares  # whatever the file says
