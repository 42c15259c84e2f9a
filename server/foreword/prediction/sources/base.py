"""What a source of evidence does, and the helpers that several use."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

import numpy as np

from foreword.arrays import Array, Ints, run_starts
from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureNames, FeatureTable
from foreword.prediction.languages import Language


class Source(ABC):
    """It is opened once for a word, and asked for candidates and features at each letter."""

    names: ClassVar[FeatureNames]

    @classmethod
    @abstractmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self | None:
        """None if the source has nothing to say here."""

    def candidates(self, prefix: str, ending: str = "") -> list[str]:
        """Its likeliest few folded words that start and end so."""
        return []

    @abstractmethod
    def features(self, table: FeatureTable) -> None:
        """Set the features in `names`, for every source's candidates."""


def named(source: str, word: str, context: str) -> FeatureNames:
    """A source's feature names, from two lists with spaces between the names."""
    return FeatureNames(*(tuple(f"{source}.{n}" for n in part.split()) for part in (word, context)))


def best(scores: Array, count: int) -> Ints:
    """The indexes of the highest scores, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return scores.argpartition(-count)[-count:]


class Tally:
    """How often each word occurs in each of several lists, at a cost that no vocabulary raises."""

    def __init__(self, columns: Sequence[Ints], weights: Array | None = None) -> None:
        """`weights`, if given, has one entry for each entry of each column."""
        everything = np.concatenate(columns)
        ordered = np.sort(everything)
        self.words: Ints = ordered[run_starts(ordered)]
        size = len(self.words)
        self._past_end = int(ordered[-1]) + 1 if size else 0
        self._rows = np.full(self._past_end + 1, size, np.int32)
        self._rows[self.words] = np.arange(size)
        cells = self._rows[everything] * len(columns)
        cells += np.arange(len(columns)).repeat([len(column) for column in columns])
        counts = np.bincount(cells, weights, (size + 1) * len(columns))
        self.table = counts.reshape(-1, len(columns)).astype(np.float32)
        """A row for each of `words`, then a row of zeros."""

    def rows(self, words: Ints) -> Ints:
        """Each word's row. A word that is in no list, or is -1, gets the row of zeros."""
        return self._rows[np.minimum(words, self._past_end)]
