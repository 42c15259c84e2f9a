"""Tokenising large amounts of prose straight to numbers."""

from array import array

import numpy as np
from numpy.typing import ArrayLike, NDArray

from foreword.text import tokens

Ids = NDArray[np.uint32]
Offsets = NDArray[np.int64]

_BREAK = "\ud800"  # Stands for a line break among the chunks. Decoded text never holds it.


class Numbering(dict[str, int]):
    """Gives each string the next free number when it is first looked up."""

    def __init__(self) -> None:
        self.strings: list[str] = []

    def __missing__(self, string: str) -> int:
        self[string] = number = len(self.strings)
        self.strings.append(string)
        return number

    def of(self, strings: list[str]) -> Ids:
        return np.fromiter(map(self.__getitem__, strings), np.uint32, len(strings))


class Encoder:
    """Gives the tokens of `tokens.tokenize` as indexes into `words`, which grows as it reads.

    Each distinct chunk is split once, however many texts it occurs in.
    """

    def __init__(self) -> None:
        self._words = Numbering()
        self._chunks = Numbering()
        self.words = self._words.strings
        # Chunk number n is made of the tokens _ids[_starts[n]:_starts[n + 1]].
        self._chunks.of([_BREAK])
        self._ids = array("I", [self._words[tokens.PARAGRAPH]])
        self._starts = array("q", [0, 1])

    def encode(self, prose: str) -> Ids:
        """The tokens of prose that has one paragraph a line."""
        return self.encode_all([prose])[0]

    def encode_all(self, texts: list[str]) -> tuple[Ids, Offsets]:
        """The tokens of one or more texts end to end, and the offsets that bound them."""
        parts = [self._chunks.of(_chunks_of(prose)) for prose in texts]
        chunks = np.concatenate(parts)
        number = self._words.__getitem__
        for chunk in self._chunks.strings[len(self._starts) - 1 :]:
            self._ids.extend(map(number, tokens.split(chunk)))
            self._starts.append(len(self._ids))
        table = np.frombuffer(self._starts, np.int64)
        first, stop = table[chunks], table[1:][chunks]
        ids: Ids = np.frombuffer(self._ids, np.uint32)[ranges(first, stop)]
        starts = offsets(np.add.reduceat(stop - first, offsets(list(map(len, parts)))[:-1]))
        keep = ids != 0
        keep[:-1] |= keep[1:]  # A paragraph mark stays only where a token follows it.
        return ids[keep], starts - np.flatnonzero(~keep).searchsorted(starts)


def _chunks_of(prose: str) -> list[str]:
    return ("\n" + prose.replace(_BREAK, "\ud801")).replace("\n", f" {_BREAK} ").split()


def offsets(lengths: ArrayLike) -> Offsets:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Offsets, stops: Offsets) -> Offsets:
    """All of `range(start, stop)` for each start and stop, end to end."""
    lengths = stops - starts
    indexes = np.repeat(stops - np.cumsum(lengths), lengths)
    indexes += np.arange(len(indexes))
    return indexes
