"""Evidence from the LSTM that a model may carry."""

from typing import Self

import numpy as np

from foreword.prediction.context import CONTEXT_TOKENS, CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.lstm import Lstm
from foreword.prediction.sources.base import Source, named

_MOST_NEW_TOKENS = 12


class LstmSource(Source):
    names = named("lstm", word="score share", context="is_present")

    def __init__(self, context: CompletionContext, lstm: Lstm) -> None:
        """It goes on from its state at the last word, if the text does."""
        known, state = context.carried.get(lstm, ([], lstm.start))
        fresh = _continuation(known, context.words)
        if fresh is None:
            fresh, state = context.words, lstm.start
        if fresh:
            state = lstm.read(state, fresh)
        context.carried[lstm] = context.words, state
        self._lstm, self._expectation = lstm, lstm.expectation(state)

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self | None:
        return cls(context, language.lstm) if language and language.lstm else None

    def features(self, table: FeatureTable) -> None:
        scores = self._lstm.scores(self._expectation, table.words)
        logits = scores + table.columns["ngram.frequency"]
        scores[-1] = logits[-1] = 0
        table.set(self.names.word, [scores, logits - np.logaddexp.reduce(logits[:-1])])
        table.set_context(self.names.context, [1])


def _continuation(known: list[str], words: list[str]) -> list[str] | None:
    """The tokens that `words` adds to `known`, if it carries on from there."""
    for added in range(min(_MOST_NEW_TOKENS, len(words))):
        kept = len(words) - added
        if words[:kept] == known[-kept:] and len(words) == min(len(known) + added, CONTEXT_TOKENS):
            return words[kept:]
    return None
