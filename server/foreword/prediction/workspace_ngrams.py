"""The words and 4-grams of the workspace's other files, packed small."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Ints
from foreword.ngram.words import Words

MOST_WORDS = 0xFFFF  # four ids make one 64-bit key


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


@dataclass(frozen=True, eq=False)
class WorkspaceNgrams:
    """The indexing worker builds it. Each array by word ends in a zero, for an id of -1."""

    packed_words: Array
    """Folded and sorted. An id is an index into them."""
    packed_forms: Array
    """The way that each is usually written."""
    counts: Array
    files: Array
    capitalised: Array
    leads: Array
    """By how many free choices each word's usual form leads its others."""
    keys: Array
    """A sorted key for each token: the three ids before it, nearest first, then its own."""
    has_capital: Array
    """For each of `keys`, whether its own token starts with a capital."""
    habits: Array
    total: int

    @cached_property
    def words(self) -> Words:
        return Words(self.packed_words)

    @cached_property
    def id_of(self) -> Callable[[str], int]:
        return lru_cache(maxsize=4096)(self.words.find)

    @cached_property
    def before_hyphens(self) -> set[int]:
        """The ids of the words that have a hyphen after them anywhere."""
        start, end = next(self._spans(["-"]), (0, 0))
        return set((self.keys[start:end] >> 32 & MOST_WORDS).tolist())

    def count_of(self, word: str) -> int:
        return int(self.counts.item(self.id_of(word)))

    def favourite(self, word: str) -> tuple[str, int] | None:
        """The usual form of a word, and by how many free choices it leads the rest."""
        number = self.id_of(word)
        return (self._forms[number], int(self.leads.item(number))) if number >= 0 else None

    def followers(self, context: Sequence[str], most: int) -> Iterator[Ints]:
        """The ids after the last word, the last two and the last three, thinned evenly."""
        for start, end in self._spans(context):
            yield (self.keys[_thinned(start, end, most)] & MOST_WORDS).astype(np.intp)

    def follower(self, context: Sequence[str]) -> Follower | None:
        """What most often follows up to three folded words, with the capitals that it has there."""
        spans = [*self._spans(context)]
        start, end = spans[-1] if len(spans) == len(context) else (0, 0)
        if start == end:
            return None
        sample = _thinned(start, end, 100)
        found, share = commonest((self.keys[sample] & MOST_WORDS) * 2 + self.has_capital[sample])
        number, has_capital = divmod(found, 2)
        form = self._forms[number]
        if form[0].isupper() != has_capital:
            form = form.capitalize() if has_capital else form.lower()
        return Follower(form, share * (end - start), end - start)

    @cached_property
    def _forms(self) -> Words:
        return Words(self.packed_forms)

    def _spans(self, context: Sequence[str]) -> Iterator[tuple[int, int]]:
        key = 0
        for length, word in enumerate(context[:-4:-1]):
            if (number := self.id_of(word)) < 0:
                return
            shift = 48 - 16 * length
            key |= number << shift
            bounds = np.array([key, key | (1 << shift) - 1], np.uint64)
            start, end = self.keys.searchsorted(bounds).tolist()
            yield start, end


def _thinned(start: int, end: int, most: int) -> slice:
    return slice(start, end, (end - start) // most + 1)
