"""Evidence from the workspace's other files: the writer's names, jargon and stock phrases."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import log1p

import numpy as np

from foreword.arrays import Array, Ints
from foreword.ngram.words import Words
from foreword.prediction.evidence import Follower, Tally, best, commonest
from foreword.prediction.memory import Memory
from foreword.text.tokens import is_word

_NOMINEES = 8
_MATCHES = 3000  # of a context that occurs more often, an even sample is counted
_TRUST = np.array([0.3, 0.4, 0.5], np.float32)


class Workspace:
    """A `Memory`, opened for look-up."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.words = Words(memory.words)
        self._forms = Words(memory.forms)
        self.shares = memory.statistics[:-1, 0] * (0.3 / memory.total)
        self.id_of = lru_cache(maxsize=4096)(self.words.find)

    def spans(self, context: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The ranges of the phrases after the last word, the last two and the last three."""
        key = 0
        for length, word in enumerate(context[:-4:-1]):
            if (number := self.id_of(word)) < 0:
                return
            shift = 48 - 16 * length
            key |= number << shift
            bounds = np.array([key, key | (1 << shift) - 1], np.uint64)
            start, end = self.memory.phrases.searchsorted(bounds).tolist()
            yield start, end

    def follower(self, context: Sequence[str]) -> Follower | None:
        """What most often follows up to three folded words, with the capitals that it has there."""
        spans = [*self.spans(context)]
        start, end = spans[-1] if len(spans) == len(context) else (0, 0)
        if start == end:
            return None
        sample = _thinned(start, end, 100)
        phrases, capitals = self.memory.phrases[sample], self.memory.capitals[sample]
        found, share = commonest((phrases & 0xFFFF) * 2 + capitals)
        number, has_capital = divmod(found, 2)
        form = self._forms[number]
        if form[0].isupper() != has_capital:
            form = form.capitalize() if has_capital else form.lower()
        return Follower(form, share * (end - start), end - start)

    @cached_property
    def before_hyphens(self) -> set[int]:
        """The ids of the words that have a hyphen after them anywhere."""
        start, end = next(self.spans(["-"]), (0, 0))
        return set((self.memory.phrases[start:end] >> 32 & 0xFFFF).tolist())

    def count_of(self, word: str) -> int:
        return int(self.memory.statistics.item(self.id_of(word), 0))

    def favourite(self, word: str) -> tuple[str, int] | None:
        """The usual form of a word, and by how many free choices it leads the rest."""
        number = self.id_of(word)
        if number < 0:
            return None
        return self._forms[number], int(self.memory.statistics.item(number, 3))


class WorkspaceEvidence:
    WORD_FEATURES = 6
    PLACE_FEATURES = 4

    def __init__(self, workspace: Workspace, context: Sequence[str]) -> None:
        self._workspace = workspace
        matches = [np.zeros(0, np.intp)] * 3
        for length, span in enumerate(workspace.spans(context)):
            phrases = workspace.memory.phrases[_thinned(*span, _MATCHES)]
            matches[length] = (phrases & 0xFFFF).astype(np.intp)
        self._tally = Tally(matches)
        sizes = [len(words) for words in matches]
        self._guess = self._tally.table @ (_TRUST / [size + 1 for size in sizes])
        self.place = [*map(log1p, (*sizes, workspace.memory.total))]

    def nominate(self, prefix: str) -> list[str]:
        words = self._workspace.words
        if prefix:
            start, end = words.span(prefix)
            ids: Ints = np.arange(start, end)
            if end - start > _NOMINEES:
                scores = self._workspace.shares[start:end] + self._guess[self._tally.rows(ids)]
                ids = ids[best(scores, _NOMINEES)]
        else:
            ids = self._tally.words[best(self._guess[:-1], 2 * _NOMINEES)]
        return [word for word in map(words.__getitem__, ids.tolist()) if is_word(word)]

    def nominate_ending(self, prefix: str, ending: str) -> list[str]:
        words = self._workspace.words
        ids = words.ending(ending, *words.span(prefix))
        ids = ids[best(self._workspace.shares[ids], _NOMINEES)]
        return [word for word in map(words.__getitem__, ids.tolist()) if is_word(word)]

    def has_followed(self, word: str) -> bool:
        """Whether the word has come after the one before the gap."""
        return bool(self._tally.table[self._tally.rows(np.array([self._workspace.id_of(word)])), 0])

    def testify(self, words: list[str], features: Array) -> None:
        """Fill `features` with counts, a row for each word. The first is the count in all files."""
        ids = np.array([*map(self._workspace.id_of, words)])
        features[:, :3] = self._workspace.memory.statistics[ids, :3]
        features[:, 3:] = self._tally.table.take(self._tally.rows(ids), axis=0)


def _thinned(start: int, end: int, most: int) -> slice:
    return slice(start, end, (end - start) // most + 1)
