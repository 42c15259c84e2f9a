"""A language model: its vocabulary, and the probability of each word after a context."""

import os
import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np

from foreword.arrays import Array, Floats, Ints, Mask
from foreword.errors import ForewordError
from foreword.ngram import container
from foreword.ngram.container import array_of, require
from foreword.ngram.layout import (
    CASE_BITS,
    CASES,
    COMPRESSED,
    IRREGULAR,
    MOST_COMPRESSION,
    OFFERABLE,
    STEPS_PER_NAT,
)
from foreword.ngram.trie import Level as Level
from foreword.ngram.trie import Trie
from foreword.ngram.words import Words
from foreword.text.tokens import BLOCKED, NUMBER, OPAQUE, PARAGRAPH, UNKNOWN

MODELS = Path(__file__).parent.parent / "models"
"""The folder of the bundled models."""
ORDERS = range(2, 6)
LARGEST_VOCABULARY = 4_000_000
STAND_INS = (PARAGRAPH, NUMBER, OPAQUE, BLOCKED, UNKNOWN)

_ATTACHMENT = "attachment."


class Model:
    """Ids are indexes into `words`, which is sorted, so the words with a prefix are a range."""

    def __init__(self, about: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        require(isinstance(about.get("language"), str), "it names no language")
        require(type(about.get("order")) is int and about["order"] in ORDERS, "it has no order")
        require(type(about.get("tokens", 0)) is int, "its corpus has no size")
        self.about = about
        self.corpus_tokens: int = about.get("tokens", 0)
        self.language: str = about["language"]
        self.order: int = about["order"]
        self.attachments = {
            name.removeprefix(_ATTACHMENT): array
            for name, array in arrays.items()
            if str(name).startswith(_ATTACHMENT)
        }
        self._arrays = arrays

        self.words = Words(_text(arrays, "words"))
        size = len(self.words)
        require(size <= LARGEST_VOCABULARY, "it has too many words")
        self.unknown = self.words.rank(UNKNOWN)
        require(
            self.unknown < size and all(self.words[self.id_of(t)] == t for t in STAND_INS),
            "its vocabulary lacks the stand-ins",
        )
        flags = array_of(arrays, "flags", np.uint8, size)
        self.offerable: Mask = flags & OFFERABLE != 0
        self._flags = flags.data
        self._irregular = np.flatnonzero(flags & CASE_BITS == IRREGULAR).data
        self._spellings = Words(_text(arrays, "spellings"))
        require(len(self._spellings) == len(self._irregular), "spellings are missing")
        self.capitalised: Mask = flags & CASE_BITS != 0
        """Whether a word is usually written with a capital in the middle of a sentence."""
        self.capitalised[self._irregular] = [form[:1].isupper() for form in self._spellings]
        self.frequency = _probabilities(array_of(arrays, "frequency", np.uint16, size))
        self.unigram = _probabilities(array_of(arrays, "unigram", np.uint16, size))
        self.trie = Trie(arrays, self.order, size)

    @classmethod
    def open(cls, path: str | os.PathLike[str], installed: bool = False) -> Self:
        """Read a model. Unless it is `installed`, its file may then be overwritten freely."""
        try:
            return cls(*container.read(Path(path), installed))
        except OSError as error:
            raise ForewordError(f"{path}: {error.strerror or error}") from error
        except (container.Damaged, ValueError, zlib.error) as error:
            raise ForewordError(f"{path}: the model is damaged: {error}") from error

    def id_of(self, folded: str) -> int:
        return self.words.find(folded, self.unknown)

    def span(self, folded_prefix: str) -> tuple[int, int]:
        """The ids from the first word that starts with the prefix to just past the last."""
        return self.words.span(folded_prefix)

    def spelling(self, word: int) -> str:
        """How the word is usually written in the middle of a sentence."""
        case = self._flags[word] & CASE_BITS
        if case == IRREGULAR:
            return self._spellings[bisect_left(self._irregular, word)]
        return CASES[case](self.words[word])

    def levels(self, context: Sequence[int]) -> list[Level]:
        """What the last word, the last two words and so on say, up to the first unseen context."""
        return self.trie.levels(context)

    def interpolate(self, levels: Sequence[Level], words: Ints | None = None) -> list[Floats]:
        """The probabilities of `words`, or of all words: as unigrams, then after each level."""
        found = [self.unigram if words is None else self.unigram[words]]
        for level in levels:
            probabilities = found[-1] * np.float32(level.rest)
            if words is None:
                probabilities[level.words] += level.shares
            else:
                probabilities += (words[:, None] == level.words) @ level.shares
            found.append(probabilities)
        return found

    def distribution(self, context: Sequence[int], words: Ints | None = None) -> Floats:
        """The probabilities of `words`, or of all words, after `context`."""
        return self.interpolate(self.levels(context), words)[-1]

    def write(self, file: BinaryIO, attachments: Mapping[str, Array]) -> None:
        """Write a copy of the model that has these attachments in place of its own."""
        arrays = {n: array for n, array in self._arrays.items() if not n.startswith(_ATTACHMENT)}
        attached = {_ATTACHMENT + name: array for name, array in attachments.items()}
        container.write(file, self.about, arrays | attached)


def _text(arrays: Mapping[str, Array], name: str) -> Array:
    if name in arrays:
        return array_of(arrays, name, np.uint8)
    compressed = array_of(arrays, name + COMPRESSED, np.uint8)
    text = zlib.decompressobj().decompress(compressed.data, MOST_COMPRESSION * len(compressed))
    return np.frombuffer(text, np.uint8)


def _probabilities(surprisals: Array) -> Floats:
    values: Floats = np.exp(surprisals * np.float32(-1 / STEPS_PER_NAT))
    values /= values.sum()
    return values
