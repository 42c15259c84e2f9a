"""A list of words that stays one block of UTF-8, at a tenth of the memory of Python strings."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

import numpy as np

from foreword.arrays import Array, Ints

_STRIDE = 16


class Words(Sequence[str]):
    def __init__(self, packed: Array) -> None:
        """`packed` is UTF-8 with a line feed after each word."""
        self._text = packed.data
        str(self._text, "utf-8")  # fail now rather than in the middle of a look-up
        ends = np.flatnonzero(packed == ord("\n"))
        self._starts = np.concatenate([[0], ends + 1]).astype(np.uint32).data
        self._guides: list[str] = []

    @staticmethod
    def pack(words: Iterable[str]) -> Array:
        return np.frombuffer("\n".join([*words, ""]).encode(), np.uint8)

    @staticmethod
    def unpack(packed: Array) -> list[str]:
        return str(packed.data, "utf-8").split("\n")[:-1]

    def __len__(self) -> int:
        return len(self._starts) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            start, end, step = index.indices(len(self))
            return self._between(start, end) if step == 1 else list(self)[index]
        if index < 0:
            index = range(len(self))[index]
        return str(self._text[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 4096):
            yield from self[start : start + 4096]

    def rank(self, word: str) -> int:
        """How many words come before `word`, if the list is sorted."""
        if not self._guides:
            text, starts = self._text, self._starts
            self._guides = [
                str(text[start : end - 1], "utf-8")
                for start, end in zip(starts[:-1:_STRIDE], starts[1::_STRIDE], strict=True)
            ]
        start = max(bisect_left(self._guides, word) - 1, 0) * _STRIDE
        return start + bisect_left(self._between(start, min(start + _STRIDE, len(self))), word)

    def find(self, word: str, absent: int = -1) -> int:
        """The index of `word`, if the list is sorted."""
        rank = self.rank(word)
        return rank if rank < len(self) and self[rank] == word else absent

    def span(self, prefix: str) -> tuple[int, int]:
        """From the first word that starts with `prefix` to just past the last, if sorted."""
        return self.rank(prefix), self.rank(prefix + "\U0010ffff")

    def ending(self, suffix: str, start: int, end: int) -> Ints:
        """The indexes from `start` to `end` of the words that end in `suffix`."""
        text, line_feeds = np.asarray(self._text), np.asarray(self._starts)[1:].astype(np.intp) - 1
        found = np.arange(start, end)
        for distance, byte in enumerate(reversed(suffix.encode(errors="replace")), 1):
            found = found[text.take(line_feeds[found] - distance, mode="wrap") == byte]
        return found

    def _between(self, start: int, end: int) -> list[str]:
        return str(self._text[self._starts[start] : self._starts[end]], "utf-8").split("\n")[:-1]
