"""Evidence from the open file: its words, its phrases and what was written a moment ago."""

from math import log1p
from typing import Self

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.context import CompletionContext
from foreword.prediction.draft import Draft
from foreword.prediction.draft.lexicon import KIN
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.sources.base import Source, Tally, best, named
from foreword.text.tokens import is_word

_CANDIDATES = 8
_MATCHES = 300  # the nearest occurrences of a context that are counted
_LENGTHS = (1, 2, 3, 4, 6)  # of the contexts that are matched
_FADE = np.exp(-np.arange(20_000)[::-1] / np.array([[25], [250], [1500]]))
_JUST_NOW, _LATELY = 75, 600
# For choosing candidates: the weight of each count from `after_1` on.
_WEIGHTS = np.array([0.2, 0.4, 0.6, 0.6, 0.6, 0.05, 0.1, 0.002, 0.0004], np.float32)


class FileSource(Source):
    names = named(
        "file",
        word="""count capitalised kin after_1 after_2 after_3 after_4 after_6 after_skip
            after_1_nearby just_now lately""",
        context="""matches_1 matches_2 matches_3 matches_4 matches_6 matches_skip variety tokens
            window""",
    )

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
        matches.append(text[following(2)])
        recent = before[-_JUST_NOW:], before[-_LATELY:]
        weights = [
            np.ones(sum(map(len, matches))),
            _FADE[2].take(-1 - np.abs(at - after_last), mode="wrap"),
            *(fade[len(fade) - len(words) :] for fade, words in zip(_FADE, recent, strict=False)),
        ]
        self._tally = Tally([*matches, text[after_last], *recent], np.concatenate(weights))
        sizes = [len(words) for words in matches]
        shares = _WEIGHTS / [*(size + 1 for size in sizes), sizes[0] + 1, 1, 1]
        self._scores = self._tally.table @ shares
        after_1, *_ = self._tally.table.T
        variety = int(np.count_nonzero(after_1))
        self._context = [*map(log1p, (*sizes, variety, self._lexicon.total, len(text)))]

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self:
        before, after = (context.draft.lexicon.word_of[forms] for forms in context.surroundings)
        return cls(context.draft, before, after)

    def candidates(self, prefix: str, ending: str = "") -> list[str]:
        lexicon = self._lexicon
        if not prefix and not ending:
            rows = best(self._scores[:-1], 2 * _CANDIDATES)
            words = [lexicon.words[word] for word in self._tally.words[rows].tolist()]
            return [word for word in words if is_word(word)]
        words = self._draft.words_starting(prefix)
        if ending:
            words = [word for word in words if word.endswith(ending) and is_word(word)]
        if len(words) <= _CANDIDATES:
            return [word for word in words if lexicon.count_of(word)]
        ids = np.fromiter(map(lexicon.word_ids.__getitem__, words), np.intp, len(words))
        counts = lexicon.counts[ids]
        scores = self._scores[self._tally.rows(ids)] + counts * (0.2 / (lexicon.total + 1))
        return [words[index] for index in best(scores, _CANDIDATES).tolist() if counts[index]]

    def features(self, table: FeatureTable) -> None:
        lexicon = self._lexicon
        known, kin = lexicon.word_ids.get, lexicon.kin_ids.get
        ids = np.array([known(word, -1) for word in table.words])
        counts = lexicon.counts[ids]
        kin_counts = lexicon.kin_counts[[kin(word[:KIN], -1) for word in table.words]]
        overall = np.log1p([counts, lexicon.capitalised[ids], kin_counts])
        in_context = np.log1p(self._tally.table.take(self._tally.rows(ids), axis=0))
        table.set(self.names.word, [*overall, *in_context.T])
        table.set_context(self.names.context, self._context)
        table.support += counts
