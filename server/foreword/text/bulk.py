"""Tokenising large amounts of prose straight to numbers."""

from array import array

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Offsets, ranges
from foreword.text import tokens
from foreword.text.chunks import PADDING, ChunkTable, find_chunks

Ids = NDArray[np.uint32]

# Chunks that stand for the start of a line and of a text. UTF-8 never holds these bytes.
_LINE, _TEXT = b"\xfe", b"\xff"

# A closing mark after a word is a token by itself and changes no other. Taking it off first
# leaves far fewer distinct chunks to split.
_IS_CLOSING = np.isin(np.arange(256), list(b",.;:!?)"))
_IS_WORDLIKE = np.array([code > 127 or chr(code).isalnum() for code in range(256)])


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
        self.words = self._words.strings
        # Chunk number n is made of the tokens _ids[_starts[n]:_starts[n + 1]].
        self._chunks = ChunkTable()
        self._chunks.number(_TEXT + _LINE + PADDING, np.array([0, 1]), np.array([1, 2]))
        self._ids = array("I", 2 * [self._words[tokens.PARAGRAPH]])
        self._starts = array("q", [0, 1, 2])

    @property
    def memory(self) -> int:
        """Roughly how many bytes the chunks and words seen so far take."""
        return 130 * self._chunks.size + 150 * len(self.words)

    def encode(self, prose: str) -> Ids:
        """The tokens of prose that has one paragraph a line."""
        return self.encode_all([prose])[0]

    def encode_all(self, texts: list[str]) -> tuple[Ids, Offsets]:
        """The tokens of one or more texts end to end, and the offsets that bound them."""
        marked = b"".join(b" %b %b" % (_TEXT, t.encode("utf-8", "surrogatepass")) for t in texts)
        data = marked.replace(b"\n", b" %b " % _LINE) + PADDING
        codes = np.frombuffer(data, np.uint8)
        starts, stops = find_chunks(codes)
        closed = np.flatnonzero(_IS_CLOSING.take(codes.take(stops - 1)))
        is_short = stops[closed] - starts[closed] <= tokens.LONGEST_CHUNK
        closed = closed[_IS_WORDLIKE.take(codes.take(stops[closed] - 2)) & is_short]
        stops[closed] -= 1
        chunks, new = self._chunks.number(data, starts, stops)
        self._learn(new)

        table = np.frombuffer(self._starts, np.int64)
        first, stop = table.take(chunks), table[1:].take(chunks)
        stop[closed] += 1
        ends = np.cumsum(stop - first)
        ids: Ids = np.frombuffer(self._ids, np.uint32).take(ranges(first, stop), mode="clip")
        ids[ends[closed] - 1] = self._ids_of_marks(codes.take(stops[closed]))
        starts = np.append(ends[chunks == 0] - 1, len(ids))
        keep = ids != 0
        keep[:-1] |= keep[1:]  # A paragraph mark stays only where a token follows it.
        return ids[keep], starts - np.flatnonzero(~keep).searchsorted(starts)

    def _learn(self, chunks: list[bytes]) -> None:
        number = self._words.__getitem__
        for chunk in chunks:
            for part in chunk.decode("utf-8", "surrogatepass").split():  # at spaces beyond ASCII
                self._ids.extend(map(number, tokens.split(part)))
            self._starts.append(len(self._ids))

    def _ids_of_marks(self, codes: NDArray[np.uint8]) -> Ids:
        ids = np.zeros(256, np.uint32)
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            ids[code] = self._words[chr(code)]
        return ids.take(codes)
