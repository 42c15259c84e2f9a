"""What the large model expects next, in terms of the letters that a word starts with."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.ngram.words import Words

LOWER, CAPITAL = 0, 1


class WordStarts:
    """The tokens that are all letters, folded and sorted. Up to four tokens share one entry."""

    def __init__(self, packed: Array, exists: Array) -> None:
        self._packed = packed
        self._exists = exists
        """By whether a space comes first, by case and by entry: whether there is such a token."""

    @cached_property
    def letters(self) -> Words:
        return Words(self._packed)

    def first_tokens(self, words: Sequence[str], is_spaced: bool) -> tuple[Ints, Ints]:
        """The two longest tokens that each folded word starts with; one, if that is all of it.

        The tokeniser nearly always picks one of these, and loading it would cost the server 36 MB.
        Gives their entries, or -1, and their lengths, each by case, by choice and by word.
        """
        found = np.frombuffer(b"".join(self._find(word, is_spaced) for word in words), np.int32)
        entries, lengths = found.reshape(len(words), 2, 2, 2).transpose(3, 1, 2, 0)
        return entries, lengths

    @cached_property
    def _find(self) -> Callable[[str, bool], bytes]:
        entries = {letters: entry for entry, letters in enumerate(self.letters)}
        exists = [[case.tobytes() for case in cases] for cases in self._exists]

        @lru_cache(maxsize=8192)
        def find(word: str, is_spaced: bool) -> bytes:
            starts = [(entries.get(word[:n], -1), n) for n in range(len(word), 0, -1)]
            found = []
            for in_case in exists[is_spaced]:
                tokens = [(entry, n) for entry, n in starts if in_case[entry]]
                wanted = 1 if tokens and tokens[0][1] == len(word) else 2
                found += [*tokens[:wanted], (-1, 0), (-1, 0)][:2]
            return np.array(found, np.int32).tobytes()

        return find


class NextTokens(NamedTuple):
    is_spaced: bool
    """Whether the text ends in a space, which the model reads as part of the next token."""
    chances: Floats
    """By case and by entry of `WordStarts`, then a zero: the chance that a word starts so."""
    comma: float
    """The chance that a comma comes in place of the space."""


class LargeModel(Protocol):
    @property
    def word_starts(self) -> WordStarts:
        """It is there once `next_tokens` has given an answer."""

    def next_tokens(self, text: str) -> NextTokens | None:
        """What follows `text`, or None if the model cannot say yet."""
