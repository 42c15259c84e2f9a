"""Quantising pruned n-grams into the arrays that `foreword.ngram.trie` reads."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.ngram.layout import (
    KEY_BITS,
    LOW_BITS,
    RESTS,
    SPARE_BYTES,
    Layout,
    OrderNames,
    offset_names,
)
from foreword_builder.ngrams.pruning import MERITS, Layer

_CARRY_BYTES = 4 / (1 << LOW_BITS)  # a power of two, so sums of sizes are exact in any order


class Branch(NamedTuple):
    """One order of one partition, quantised and ready to be joined to the other partitions."""

    keys: Ints
    bucket_sizes: Ints
    rests: Ints
    successor_counts: Ints
    records: Ints


class _Quantiser:
    """Finds the code whose value is nearest, in a table indexed by a float32's top 16 bits."""

    def __init__(self, values: Floats) -> None:
        middles = (np.arange(0x7F80, dtype=np.int32) << 16 | 0x8000).view(np.float32)
        self._codes = np.digitize(middles, np.sqrt(values[1:] * values[:-1])).astype(np.uint8)

    def nearest(self, values: Array) -> Ints:
        return self._codes.take(values.astype(np.float32).view(np.int32) >> 16, mode="clip")


class Packer:
    def __init__(self, vocabulary_size: int) -> None:
        self._layout = Layout(vocabulary_size)
        self._shares = _Quantiser(self._layout.shares)
        self._rests = _Quantiser(RESTS)

    def bytes_by_merit(self, layers: Sequence[Layer]) -> Array:
        """The room that the highest orders, `layers`, take once packed, for each merit."""
        total = np.zeros(MERITS)
        for layer in layers:
            children = 0 if layer is layers[-1] else self._layout.buckets
            np.add.at(total, layer.merits, self._layout.record_bytes + _CARRY_BYTES)
            np.add.at(total, layer.context_merits, 4 + children + _CARRY_BYTES)
        return total

    def pack(self, layers: Sequence[Layer]) -> list[Branch]:
        """Quantise a partition. Shares and rests are relative to their context's largest share."""
        layout = self._layout
        branches = []
        parents = 1
        for layer in layers:
            size = len(layer.earlier_words)
            largest = np.full(size, 1e-30, np.float32)
            np.maximum.at(largest, layer.contexts, layer.shares)
            codes = self._shares.nearest(layer.shares / largest.take(layer.contexts))
            kept = np.bincount(layer.contexts, layer.shares, size)
            stored = np.bincount(layer.contexts, layout.shares.take(codes), size)
            rests = np.where(kept > 0, (1 - kept) * stored / np.maximum(kept, 1e-30), 1)
            records = (layer.words.astype("<u4") << layout.share_bits | codes).astype("<u4")
            buckets = layer.parents * layout.buckets + (layer.earlier_words >> KEY_BITS)
            branches.append(
                Branch(
                    layer.earlier_words.astype(np.uint16),
                    np.bincount(buckets, minlength=parents * layout.buckets).astype(np.uint32),
                    self._rests.nearest(rests),
                    np.bincount(layer.contexts, minlength=size).astype(np.uint32),
                    records.view(np.uint8).reshape(-1, 4)[:, : layout.record_bytes].ravel(),
                )
            )
            parents = size
        return branches


def join(partitions: Iterable[Sequence[Branch]]) -> dict[str, Array]:
    """The file's arrays, from partitions in the order of their pivots."""
    arrays: dict[str, Array] = {}
    for order, branches in enumerate(zip(*partitions, strict=True), start=2):
        keys, bucket_sizes, rests, successor_counts, records = zip(*branches, strict=True)
        if order == 2:  # the empty context is the parent in every partition
            bucket_sizes = (np.sum(bucket_sizes, axis=0),)
        names = OrderNames.of(order)
        arrays |= {
            names.keys: np.concatenate(keys),
            names.rests: np.concatenate(rests),
            names.records: np.concatenate([*records, np.zeros(SPARE_BYTES, np.uint8)]),
            **_pack_offsets(names.buckets, np.concatenate(bucket_sizes)),
            **_pack_offsets(names.successors, np.concatenate(successor_counts)),
        }
    return arrays


def _pack_offsets(name: str, sizes: Ints) -> dict[str, Array]:
    offsets = np.zeros(len(sizes) + 1, np.uint32)
    np.cumsum(sizes, out=offsets[1:])
    multiples = np.arange(0, int(offsets[-1]) + 1, 1 << LOW_BITS, dtype=np.uint32)
    low, carries = offset_names(name)
    return {
        low: offsets.astype(np.uint8),
        carries: np.searchsorted(offsets, multiples[1:]).astype(np.uint32),
    }
