"""Evidence from the open file: its words, its phrases and what was written a moment ago."""

from heapq import nlargest
from math import log1p

import numpy as np

from foreword.arrays import Array, Ints
from foreword.prediction.draft import Draft
from foreword.prediction.evidence import Tally, best
from foreword.prediction.lexicon import KIN
from foreword.text.tokens import is_word

_NOMINEES = 8
_MATCHES = 300  # the nearest occurrences of a context that are counted
_LENGTHS = (1, 2, 3, 4, 6)  # of the contexts that are matched
_FADE = np.exp(-np.arange(20_000)[::-1] / np.array([[25], [250], [1500]]))
_JUST_NOW, _LATELY = 75, 600
_TRUST = np.array([0.2, 0.4, 0.6, 0.6, 0.6, 0.05, 0.1, 0.002, 0.0004], np.float32)


class FileEvidence:
    WORD_FEATURES = len(_TRUST) + 3
    PLACE_FEATURES = len(_LENGTHS) + 4

    def __init__(self, draft: Draft, before: Ints, after: Ints) -> None:
        """`before` and `after` are the word ids around the word being typed."""
        self._draft = draft
        self._lexicon = draft.lexicon
        at = len(before)
        text = np.concatenate([before, after])

        def following(distance: int) -> Ints:
            """The places whose word `distance` back is the same as the cursor's."""
            if distance > at:
                return text[:0]
            places: Ints = (text[:-distance] == text[at - distance]).nonzero()[0] + distance
            places = places[places != at]
            end = max(places.searchsorted(at) + _MATCHES // 3, _MATCHES)
            nearest: Ints = places[:end][-_MATCHES:]
            return nearest

        places = after_last = following(1)
        matches = []
        for length in range(1, _LENGTHS[-1] + 1):
            if length > 1 and len(places):
                places = places[places >= length] if length <= at else places[:0]
                places = places[text[places - length] == text[max(at - length, 0)]]
            if length in _LENGTHS:
                matches.append(text[places])
        self._after_pair = matches[1]
        matches.append(text[following(2)])
        recent = before[-_JUST_NOW:], before[-_LATELY:]
        weights = [
            np.ones(sum(map(len, matches))),
            _FADE[2].take(-1 - np.abs(at - after_last), mode="wrap"),
            *(fade[len(fade) - len(words) :] for fade, words in zip(_FADE, recent, strict=False)),
        ]
        self._tally = Tally([*matches, text[after_last], *recent], np.concatenate(weights))
        sizes = [len(words) for words in matches]
        shares = _TRUST / [*(size + 1 for size in sizes), sizes[0] + 1, 1, 1]
        self._guess = self._tally.table @ shares
        variety = int(np.count_nonzero(self._tally.table[:, 0]))
        self.place = [*map(log1p, (*sizes, variety, self._lexicon.total, len(text)))]

    def chance_of_word(self, prior: float) -> float:
        """How often a word, and not a mark, followed these two words; `prior` counts as once."""
        followers = [self._lexicon.words[word] for word in self._after_pair[-20:].tolist()]
        return (sum(map(is_word, followers)) + prior) / (len(followers) + 1)

    def nominate(self, prefix: str) -> list[str]:
        lexicon = self._lexicon
        if not prefix:
            rows = best(self._guess[:-1], 2 * _NOMINEES)
            words = [lexicon.words[word] for word in self._tally.words[rows].tolist()]
            return [word for word in words if is_word(word)]
        words = self._draft.words_starting(prefix)
        if len(words) <= _NOMINEES:
            return [word for word in words if lexicon.counts.item(lexicon.word_ids[word])]
        ids = np.fromiter(map(lexicon.word_ids.__getitem__, words), np.intp, len(words))
        counts = lexicon.counts[ids]
        scores = self._guess[self._tally.rows(ids)] + counts * (0.2 / (lexicon.total + 1))
        return [words[index] for index in best(scores, _NOMINEES).tolist() if counts[index]]

    def nominate_ending(self, prefix: str, ending: str) -> list[str]:
        words = (word for word in self._draft.words_starting(prefix) if word.endswith(ending))
        count = self._lexicon.count_of
        return nlargest(_NOMINEES, (word for word in words if is_word(word) and count(word)), count)

    def has_followed(self, word: str) -> bool:
        """Whether the word has come after the one before the gap."""
        ids = np.array([self._lexicon.word_ids.get(word, -1)])
        return bool(self._tally.table[self._tally.rows(ids), 0])

    def testify(self, words: list[str], features: Array) -> None:
        """Fill `features` with counts, a row for each word. The first is the count in the file."""
        known = self._lexicon.word_ids.get
        ids = np.array([known(word, -1) for word in words])
        features[:, 0] = self._lexicon.counts[ids]
        features[:, 1] = self._lexicon.capitalised[ids]
        kin = self._lexicon.kin_ids.get
        features[:, 2] = self._lexicon.kin_counts[[kin(word[:KIN], -1) for word in words]]
        features[:, 3:] = self._tally.table.take(self._tally.rows(ids), axis=0)
