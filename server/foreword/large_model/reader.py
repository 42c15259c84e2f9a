"""The large model behind plain text: it reads only what has changed since the last call."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from foreword.arrays import Array, Floats
from foreword.large_model import store
from foreword.large_model.next_tokens import NextTokens, WordStarts
from foreword.large_model.transformer import Transformer
from foreword.ngram.words import Words
from foreword.text.tokens import fold

_START = 0  # the token that comes between documents
# The tokeniser never joins these, so each is encoded once.
_CHUNK = re.compile(r" ?\S+|\s")
_DROPPED_AT_ONCE = 256  # tokens, of a text too long for the cache; its start then seldom moves


class Reader:
    """A `LargeModel` that always answers, however long that takes."""

    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / store.TOKENIZER)).compile()
        self._encode = lru_cache(maxsize=4096)(lambda chunk: tokenizer.encode(chunk).ids)
        self._transformer = Transformer(folder)
        texts = [tokenizer.decode([token]) for token in range(self._transformer.vocabulary_size)]
        self._commas = [token for token, text in enumerate(texts) if text == ","]

        letters = {token: text.removeprefix(" ") for token, text in enumerate(texts)}
        letters = {token: text for token, text in letters.items() if text.isalpha()}
        entries = {start: n for n, start in enumerate(sorted({*map(fold, letters.values())}))}
        self._shape = 2, 2, len(entries) + 1
        self._tokens = np.array([*letters])
        places = [
            (texts[t] != text, text[0].isupper(), entries[fold(text)])
            for t, text in letters.items()
        ]
        self._cells = np.ravel_multi_index(np.array(places).T, self._shape)
        self.word_starts = WordStarts(Words.pack(entries), self._by_start(np.ones(len(texts))) > 0)

    def next_tokens(self, text: str) -> NextTokens:
        tokens, transformer = self.tokens_of(text), self._transformer
        same = map(int.__eq__, transformer.tokens, tokens[:-1])
        known = [*same, False].index(False)
        transformer.truncate(known)
        return self.summarise(transformer.extend(tokens[known:])[0], text.endswith(" "))

    def tokens_of(self, text: str) -> list[int]:
        tokens = [
            t for chunk in _CHUNK.findall(text.removesuffix(" ")) for t in self._encode(chunk)
        ]
        excess = max(len(tokens) + 1 - self._transformer.capacity, 0)
        return [_START, *tokens[-(-excess // _DROPPED_AT_ONCE) * _DROPPED_AT_ONCE :]]

    def summarise(self, logits: Floats, is_spaced: bool) -> NextTokens:
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        by_start = self._by_start(chances)[int(is_spaced)].astype(np.float32)
        return NextTokens(is_spaced, by_start, float(chances[self._commas].sum()))

    def _by_start(self, values: Array) -> Array:
        sums = np.bincount(self._cells, values[self._tokens], int(np.prod(self._shape)))
        return sums.reshape(self._shape)
