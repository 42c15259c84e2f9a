"""Array types, and the operations on runs and keys that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float32]
Offsets = NDArray[np.int64]
Mask = NDArray[np.bool_]


def sort_with_order(keys: Ints) -> tuple[Ints, Ints]:
    """Non-negative `keys` in stable order, and the position that each came from.

    Sorting keys with their positions in the low bits is several times as fast as `argsort`.
    """
    position_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + position_bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    packed = np.left_shift(keys, position_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    order = packed & ((1 << position_bits) - 1)
    packed >>= position_bits
    return packed, order


def group(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and each key's index among them."""
    if (limit := int(keys.max(initial=0)) + 1) <= len(keys):  # a table is cheaper than a sort
        present = np.zeros(limit, np.bool_)
        present[keys] = True
        return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1).take(keys)
    ordered, order = sort_with_order(keys)
    is_first = np.empty(len(keys), np.bool_)
    is_first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    ranks = is_first.astype(np.int32)
    ranks[:1] = 0
    indexes = np.empty(len(keys), np.int32)
    indexes[order] = np.cumsum(ranks, out=ranks)
    return ordered.compress(is_first), indexes


def group_pairs(major: Ints, minor: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs in order, as two columns, and each pair's index among them."""
    minor_bits = int(minor.max(initial=0)).bit_length()
    keys = np.left_shift(major, minor_bits, dtype=np.int64)
    keys |= minor
    distinct, indexes = group(keys)
    return (
        (distinct >> minor_bits).astype(np.int32),
        (distinct & ((1 << minor_bits) - 1)).astype(np.int32),
        indexes,
    )


def offsets(lengths: ArrayLike) -> Offsets:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Offsets, stops: Offsets) -> Offsets:
    """All of `range(start, stop)` for each start and stop, end to end."""
    lengths = stops - starts
    indexes = np.repeat(stops - np.cumsum(lengths), lengths)
    indexes += np.arange(len(indexes))
    return indexes


def run_starts(values: Array) -> Offsets:
    """Where each run of equal values begins."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return np.flatnonzero(differs)
