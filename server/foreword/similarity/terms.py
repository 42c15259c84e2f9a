"""What a token counts as when texts are compared: a term, held as one number.

A term is a hash of the word's stem, so it needs no table and is the same in every process. Its
lowest bit says whether the word had a capital.
"""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from foreword.similarity.stems import stem
from foreword.similarity.stopwords import STOP_WORDS
from foreword.text.tokens import PARAGRAPH, fold, is_word

Hashes = NDArray[np.uint64]

SKIP = 0  # stop words, numbers, code and the marks inside a sentence
BREAK = 2  # the end of a sentence or a label
CAPITAL = np.uint64(1)

_BREAKS = frozenset((PARAGRAPH, ".", "!", "?", "…", ":", ";"))


class Terms(dict[str, int]):
    """Each token's term, worked out when it is first looked up."""

    def __missing__(self, token: str) -> int:
        word = fold(token)
        if len(word) < 2 or not is_word(token) or word in STOP_WORDS:
            term = BREAK if token in _BREAKS else SKIP
        elif token != token.lower():
            term = self[token.lower()] and self[token.lower()] | 1
        else:
            term = int.from_bytes(blake2b(stem(word).encode(), digest_size=8).digest()) & ~1
        self[token] = term
        return term

    def of(self, tokens: list[str]) -> Hashes:
        return np.fromiter(map(self.__getitem__, tokens), np.uint64, len(tokens))
