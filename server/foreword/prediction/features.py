"""The named numbers that describe the candidates for a word, for a ranker to weigh."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foreword.arrays import Array, Floats, Mask

OTHER = ""
"""The last candidate. It stands for every word that is not one, so that chances sum to one."""


class FeatureNames(NamedTuple):
    word: tuple[str, ...]
    """Those with a value for each candidate."""
    context: tuple[str, ...]
    """Those with one value for all of them."""

    def join(self, *others: "FeatureNames") -> "FeatureNames":
        every = (self, *others)
        return FeatureNames(
            tuple(name for names in every for name in names.word),
            tuple(name for names in every for name in names.context),
        )


class FeatureTable:
    """Sources fill it in by name. A feature that no source sets is zero."""

    def __init__(self, typed: str, prefix: str, words: Iterable[str]) -> None:
        self.typed, self.prefix = typed, prefix
        self.words = [*words, OTHER]
        self.columns: dict[str, Array] = {}
        self.context: dict[str, float] = {}
        self.support: Array = np.zeros(len(self.words), np.float32)
        """How far the sources vouch for each word. At 1, it may be offered."""

    @property
    def may_offer(self) -> Mask:
        return self.support >= 1

    def set(self, names: Sequence[str], columns: Iterable[ArrayLike]) -> None:
        self.columns.update(zip(names, map(np.asarray, columns), strict=True))

    def set_context(self, names: Sequence[str], values: Iterable[float]) -> None:
        self.context.update(zip(names, values, strict=True))

    def total(self, *names: str) -> Array:
        return sum((self.columns[n] for n in names if n in self.columns), np.zeros(len(self.words)))

    def arrays(self, names: FeatureNames) -> tuple[Floats, Floats]:
        """The context's features, and a row of features for each word."""
        matrix = np.zeros((len(names.word), len(self.words)), np.float32)
        for row, name in enumerate(names.word):
            if name in self.columns:
                matrix[row] = self.columns[name]
        return np.array([self.context.get(name, 0) for name in names.context], np.float32), matrix.T
