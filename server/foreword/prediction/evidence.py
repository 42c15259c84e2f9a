"""What the sources of evidence share. Each nominates words, then testifies on all nominees.

Testimony is a few numbers for each word and a few for the place. The ranker weighs them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Ints, run_starts


def best(scores: Array, count: int) -> Ints:
    """The indexes of the highest scores, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return scores.argpartition(-count)[-count:]


class Follower(NamedTuple):
    """The token that has most often followed a context, as written."""

    form: str
    times: float
    uses: int
    """How often the context occurs."""


def commonest(followers: Ints) -> tuple[int, float]:
    """The commonest of some ids, and its share of an even sample of them."""
    sample = followers[:: len(followers) // 100 + 1].tolist()
    [(found, count)] = Counter(sample).most_common(1)
    return found, count / len(sample)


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
