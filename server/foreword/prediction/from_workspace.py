"""Evidence from the workspace's other files: the writer's names, jargon and stock phrases."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log1p

import numpy as np

from foreword.arrays import Array, Ints
from foreword.ngram.words import Words
from foreword.prediction.evidence import Follower, Tally, best, usual_follower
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

    def spans(self, context: Sequence[str], most: int) -> Iterator[slice]:
        """The phrases after the last word, the last two and the last three, thinned evenly."""
        key = 0
        for length, word in enumerate(context[:-4:-1]):
            if (number := self.id_of(word)) < 0:
                return
            shift = 48 - 16 * length
            key |= number << shift
            bounds = np.array([key, key | (1 << shift) - 1], np.uint64)
            start, end = self.memory.phrases.searchsorted(bounds).tolist()
            yield slice(start, end, (end - start) // most + 1)

    def usual_follower(self, context: Sequence[str]) -> Follower | None:
        """The token that most surely follows `context`, with the capitals that it has there."""
        phrases, capitals = self.memory.phrases, self.memory.capitals
        spans = self.spans(context, 100)
        found = (usual_follower((phrases[span] & 0xFFFF) * 2 + capitals[span]) for span in spans)
        if not (usual := max(filter(None, found), default=None)):
            return None
        number, has_capital = divmod(usual[1], 2)
        form = self._forms[number]
        if form[0].isupper() != has_capital:
            form = form.capitalize() if has_capital else form.lower()
        return Follower(usual[0], form)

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
        for length, span in enumerate(workspace.spans(context, _MATCHES)):
            matches[length] = (workspace.memory.phrases[span] & 0xFFFF).astype(np.intp)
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

    def testify(self, words: list[str], features: Array) -> None:
        """Fill `features` with counts, a row for each word. The first is the count in all files."""
        ids = np.array([*map(self._workspace.id_of, words)])
        features[:, :3] = self._workspace.memory.statistics[ids, :3]
        features[:, 3:] = self._tally.table.take(self._tally.rows(ids), axis=0)
