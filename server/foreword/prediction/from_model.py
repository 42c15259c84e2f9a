"""Evidence from the language's model: its n-grams and, where it has one, its network."""

from collections.abc import Sequence
from itertools import chain
from math import log

import numpy as np

from foreword.arrays import Array, Floats, Mask
from foreword.prediction.evidence import best
from foreword.prediction.languages import Language
from foreword.prediction.network import State

_NOMINEES, _FIRST_NOMINEES = 20, 32  # with a letter to go by, and without
_LIKELY = 4e-4  # Words below this are not worth sorting when there are enough above it.
_TINY = np.float32(1e-12)


class ModelEvidence:
    WORD_FEATURES = 9
    PLACE_FEATURES = 8

    def __init__(self, language: Language, context: Sequence[str], state: State | None) -> None:
        self.language = language
        model = language.model
        levels = model.levels([language.entry(word).number for word in context[1 - model.order :]])
        # After the last word alone, and then after the whole context. Each is left unscaled by
        # the longer contexts' left-over weight, which spares a pass over the vocabulary.
        self._short = self._full = model.unigram
        self._short_scale = self._scale = 1.0
        for length, level in enumerate(levels):
            if length < 2:
                self._full = self._full.copy()
            self._scale *= level.rest
            self._full[level.words] += level.shares / self._scale
            if not length:
                self._short, self._short_scale = self._full, self._scale
        if not levels:
            self._full = self._full.copy()
        self._full[language.non_words] = 0
        self._mass = self.word_share = float(self._full.sum()) * self._scale
        """The chance that a word comes next, rather than a mark or a number."""
        network = language.network
        self._expectation = network.expectation(state) if network and state else None
        rests = [log(level.rest) for level in levels[:3]]
        self.place = [
            *(1, self._expectation is not None, log(len(model.words)), len(levels)),
            *(*rests, *[0] * (3 - len(rests)), self.word_share),
        ]

    def nominate(self, prefix: str) -> list[str]:
        model = self.language.model
        if prefix:
            start, end = model.span(prefix)
            chances = self._full[start:end]
            self._mass = float(chances.sum()) * self._scale
            ids = best(chances, _NOMINEES) + start
        else:
            self._mass = self.word_share
            ids = (self._full > _LIKELY / self._scale).nonzero()[0]
            if len(ids) < _FIRST_NOMINEES:
                ids = np.arange(len(self._full))
            ids = ids[best(self._full[ids], _FIRST_NOMINEES)]
        return [*map(model.words.__getitem__, ids[self._full[ids] > 0].tolist())]

    def nominate_ending(self, prefix: str, ending: str) -> list[str]:
        model = self.language.model
        ids = model.words.ending(ending, *model.span(prefix))
        ids = ids[best(self._full[ids], _NOMINEES)]
        return [*map(model.words.__getitem__, ids[self._full[ids] > 0].tolist())]

    def testify(self, words: list[str], features: Array) -> tuple[Mask, Mask]:
        """Fill a row of `features` for each word, and a last for any other with the same prefix.

        Gives which words the model offers, and which it knows as typos.
        """
        model = self.language.model
        entries = np.fromiter(chain.from_iterable(map(self.language.entry, words)), np.intp)
        entries = entries.reshape(len(words), -1)
        ids = entries[:, 0]
        offered = model.offerable[ids]
        chances: Floats = self._full[ids] * self._scale
        mass = self._mass + 1e-9
        features[:-1, 0] = chances / mass
        features[-1, 0] = max(1 - float(chances.sum()) / mass, 1e-6)
        features[:-1, 1] = self._short[ids] * self._short_scale
        features[:-1, 2] = model.unigram[ids]
        features[:-1, 3] = np.where(offered, model.frequency[ids], 1e-8)
        features[:, 4] = mass
        np.log(features[:, :5] + _TINY, out=features[:, :5])
        features[:-1, 5] = offered
        features[:-1, 6] = entries[:, 1]
        if self.language.network and self._expectation is not None:
            scores = self.language.network.scores(self._expectation, entries[:, 2:])
            logits = scores + features[:-1, 3]
            features[:-1, 7] = scores
            features[:, 8] = -np.logaddexp.reduce(logits)
            features[:-1, 8] += logits
        return offered, ~offered & (ids != model.unknown)
