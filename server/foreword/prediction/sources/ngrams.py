"""Evidence from the n-grams of the language's model."""

from math import log
from typing import Self

import numpy as np

from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.sources.base import Source, best, named

_CANDIDATES, _FIRST_CANDIDATES = 20, 32  # with a letter to go by, and without
_LIKELY = 4e-4  # Words below this are not worth sorting when there are enough above it.
_TINY = np.float32(1e-12)
_TYPO_USES = 2  # the further uses that the writer's own text needs to vouch for a known typo


class NgramSource(Source):
    names = named(
        "ngram",
        word="share bigram unigram frequency prefix_chance is_offered is_capitalised",
        context="is_present vocabulary levels backoff_1 backoff_2 backoff_3 word_chance",
    )

    def __init__(self, context: CompletionContext, language: Language) -> None:
        self._language, self._model = language, language.model
        levels = language.levels(context.words)
        by_order = self._model.interpolate(levels)
        self._bigram, self._chances = by_order[:2][-1], by_order[-1] * self._model.offerable
        self._word_chance = float(self._chances.sum())
        backoffs = [log(level.rest) for level in levels[:3]]
        self._context = [
            *(1, log(len(self._model.words)), len(levels)),
            *(*backoffs, *[0] * (3 - len(backoffs)), self._word_chance),
        ]

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self | None:
        return cls(context, language) if language else None

    def candidates(self, prefix: str, ending: str = "") -> list[str]:
        model, chances = self._model, self._chances
        if ending:
            ids = model.words.ending(ending, *model.span(prefix))
            ids = ids[best(chances[ids], _CANDIDATES)]
        elif prefix:
            start, end = model.span(prefix)
            ids = best(chances[start:end], _CANDIDATES) + start
        else:
            ids = (chances > _LIKELY).nonzero()[0]
            if len(ids) < _FIRST_CANDIDATES:
                ids = np.arange(len(chances))
            ids = ids[best(chances[ids], _FIRST_CANDIDATES)]
        return [*map(model.words.__getitem__, ids[chances[ids] > 0].tolist())]

    def features(self, table: FeatureTable) -> None:
        model = self._model
        ids = np.array([self._language.id_of(word) for word in table.words])
        offered = model.offerable[ids]
        mass = self._word_chance
        if table.prefix:
            mass = float(self._chances[slice(*model.span(table.prefix))].sum())
        mass += 1e-9
        chances = np.empty((5, len(ids)), np.float32)
        share, bigram, unigram, frequency, prefix_chance = chances
        share[:], prefix_chance[:] = self._chances[ids] / mass, mass
        bigram[:], unigram[:] = self._bigram[ids], model.unigram[ids]
        frequency[:] = np.where(offered, model.frequency[ids], 1e-8)
        share[-1] = max(1 - float(share.sum()), 1e-6)
        bigram[-1] = unigram[-1] = frequency[-1] = 0
        table.set(self.names.word, [*np.log(chances + _TINY), offered, model.capitalised[ids]])
        table.set_context(self.names.context, self._context)
        table.support += np.where(offered, 1, -_TYPO_USES * (ids != model.unknown))
