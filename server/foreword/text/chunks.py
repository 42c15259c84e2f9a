"""Numbering the chunks of a text without making a Python string of each."""

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Offsets, ranges

Bytes = NDArray[np.uint8]
Keys = NDArray[np.uint64]

PADDING = b" " * 8

_ESCAPE = 0x1B  # starts a colour code, which the tokeniser must see whole
_FIRST_BYTES = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_SLOT = np.dtype([("key", np.uint64), ("number", np.int64)])


def find_chunks(codes: Bytes) -> tuple[Offsets, Offsets]:
    """Where each run between ASCII spaces or controls starts and stops. Spaces are at both ends."""
    inside = (codes > 0x20) | (codes == _ESCAPE)
    edges = np.flatnonzero(inside[1:] != inside[:-1])
    return edges[::2] + 1, edges[1::2] + 1


class ChunkTable:
    """A hash table from chunks to the order in which they first came.

    A chunk of up to eight bytes is its own key. A longer one is known by a 64-bit hash.
    """

    def __init__(self) -> None:
        self.size = 0
        self._slots = np.zeros(1 << 12, _SLOT)

    def number(self, data: bytes, starts: Offsets, stops: Offsets) -> tuple[Offsets, list[bytes]]:
        """Each chunk's number, and the chunks that are new. `data` must end in `PADDING`."""
        keys = _keys(np.ndarray(len(data) - 7, "<u8", data, strides=(1,)), starts, stops - starts)
        numbers = self._find(keys)
        unseen = np.flatnonzero(numbers < 0)
        firsts = np.sort(np.unique(keys[unseen], return_index=True)[1])
        examples = unseen[firsts]
        self._add(keys[examples])
        numbers[unseen] = self._find(keys[unseen])
        spans = zip(starts[examples].tolist(), stops[examples].tolist(), strict=True)
        return numbers, [data[start:stop] for start, stop in spans]

    def _places(self, keys: Keys) -> Offsets:
        shift = np.uint64(65 - len(self._slots).bit_length())
        return (keys * _ODD >> shift).view(np.int64)

    def _find(self, keys: Keys) -> Offsets:
        """Each key's number, or -1. A key that is not in its place is in one soon after."""
        places = self._places(keys)
        slots = self._slots.take(places)
        numbers = slots["number"].copy()
        missed = np.flatnonzero(slots["key"] != keys)
        numbers[missed] = -1
        step = 0
        while len(missed):
            slots = self._slots.take(places[missed] + step, mode="wrap")
            found = slots["key"] == keys[missed]
            numbers[missed[found]] = slots["number"][found]
            missed = missed[~found & (slots["key"] != 0)]
            step += 1
        return numbers

    def _add(self, keys: Keys) -> None:
        entries = np.empty(len(keys), _SLOT)
        entries["key"], entries["number"] = keys, np.arange(self.size, self.size + len(keys))
        self.size += len(keys)
        if 3 * self.size > len(self._slots):
            entries = np.concatenate([self._slots[self._slots["key"] != 0], entries])
            self._slots = np.zeros(1 << (4 * self.size).bit_length(), _SLOT)
        places = self._places(entries["key"])
        while len(entries):
            free = self._slots["key"][places] == 0
            self._slots[places[free]] = entries[free]  # of several for one place, one wins
            waiting = self._slots["key"][places] != entries["key"]
            entries, places = entries[waiting], (places[waiting] + 1) % len(self._slots)


def _keys(eight_bytes_at: Keys, starts: Offsets, lengths: Offsets) -> Keys:
    keys = eight_bytes_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    long = np.flatnonzero(lengths > 8)
    if len(long):
        starts, lengths = starts[long], lengths[long]
        pieces = (lengths - 1) >> 3
        offsets = ranges(np.ones_like(pieces), pieces + 1) << 3
        tails = eight_bytes_at[np.repeat(starts, pieces) + offsets]
        tails &= _FIRST_BYTES.take(np.repeat(lengths, pieces) - offsets, mode="clip")
        tails = _mix(_mix(tails) + offsets.view(np.uint64))
        hashes = _mix(_mix(keys[long]) + np.add.reduceat(tails, np.cumsum(pieces) - pieces))
        keys[long] = hashes & ~np.uint64(0xF0) | np.uint64(1)  # no chunk starts with such a byte
    return keys


def _mix(values: Keys) -> Keys:
    values = (values ^ values >> np.uint64(32)) * _ODD
    return (values ^ values >> np.uint64(29)) * _ODD
