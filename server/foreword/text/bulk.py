"""Tokenising large amounts of prose straight to numbers."""

from array import array

import numpy as np
from numpy.typing import ArrayLike, NDArray

from foreword.text import tokens
from foreword.text.chunks import ChunkTable
from foreword.text.chunks import Offsets as Offsets
from foreword.text.chunks import ranges as ranges

Ids = NDArray[np.uint32]

# Chunks that stand for the start of a line and of a text. UTF-8 never holds these bytes.
_LINE, _TEXT = b"\xfe", b"\xff"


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
        self._chunks.number(_TEXT + b" " + _LINE)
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
        chunks, new = self._chunks.number(marked.replace(b"\n", b" %b " % _LINE))
        number = self._words.__getitem__
        for chunk in b" ".join(new).decode("utf-8", "surrogatepass").split(" ") if new else ():
            for part in chunk.split():  # white space beyond ASCII
                self._ids.extend(map(number, tokens.split(part)))
            self._starts.append(len(self._ids))
        table = np.frombuffer(self._starts, np.int64)
        first, stop = table.take(chunks), table[1:].take(chunks)
        ids: Ids = np.frombuffer(self._ids, np.uint32).take(ranges(first, stop))
        starts = offsets(np.add.reduceat(stop - first, np.flatnonzero(chunks == 0)))
        keep = ids != 0
        keep[:-1] |= keep[1:]  # A paragraph mark stays only where a token follows it.
        return ids[keep], starts - np.flatnonzero(~keep).searchsorted(starts)


def offsets(lengths: ArrayLike) -> Offsets:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))
