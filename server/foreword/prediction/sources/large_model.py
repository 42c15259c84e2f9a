"""Evidence from the large model, which is weighed against the bundled ranker's verdict.

The model is asked once for a word, about its first token. Words that start with the same token
share that token's chance as the bundled ranker would have it.
"""

from functools import cache, lru_cache
from math import log
from typing import Self

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword.large_model.next_tokens import CAPITAL, LOWER, NextTokens, WordStarts
from foreword.ngram.model import MODELS
from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.ranker import Ranker
from foreword.prediction.sources import FEATURES
from foreword.prediction.sources.base import Source, best, named

_TOKENS, _FIRST_TOKENS = 8, 16  # that bring candidates: with a letter to go by, and without
_WORDS_FOR_A_TOKEN, _SEARCHED = 3, 12
_LEAST_SHARE = 0.03  # of the frequency of the commonest word that starts with the same token
# What a token in the other case counts for, once the first letter is typed.
_OTHER_CASE = 0.03
_CHOICES = np.array([[1], [0.3]], np.float32)  # how often the longest token is right, and the next
_TINY = 1e-12


class LargeModelSource(Source):
    names = named(
        "large",
        word="""bundled share chance token_chance token_share capital_share is_one_token
            token_letters letters_after_token is_token_typed""",
        context="word_chance prefix_chance best_share bundled_best_share characters",
    )

    def __init__(self, context: CompletionContext, language: Language, found: NextTokens) -> None:
        assert context.large_model
        self._context, self._language, self._found = context, language, found
        self._starts = context.large_model.word_starts
        self._chances = found.chances.sum(axis=0)

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self | None:
        found = context.next_tokens(language)
        return cls(context, language, found) if language and found else None

    @staticmethod
    @cache
    def ranker() -> Ranker:
        return Ranker.open(MODELS / "ranker-large.msgpack", LARGE_FEATURES)

    def candidates(self, prefix: str, ending: str = "") -> list[str]:
        if ending:
            return []
        start, end = self._starts.letters.span(prefix)
        entries = best(self._chances[start:end], _TOKENS if prefix else _FIRST_TOKENS) + start
        return [word for entry in entries.tolist() for word in self._words_starting(entry)]

    def features(self, table: FeatureTable) -> None:
        bundled = Ranker.bundled().probabilities(table) + _TINY
        entries, lengths = self._starts.first_tokens(table.words, self._found.is_spaced)
        weights = np.ones((2, 1), np.float32)
        if table.typed:
            weights[LOWER if table.typed[0].isupper() else CAPITAL] = _OTHER_CASE
        # These are by case, by choice of token and by word.
        tokens = np.array([*map(np.take, self._found.chances, entries)])
        shares = np.array([_shares(bundled * _CHOICES, groups) for groups in entries])
        by_case = (tokens * shares).sum(axis=1)
        parts = tokens * shares * weights[:, None]
        chances = parts.sum(axis=(0, 1)) + _TINY

        start, end = self._starts.letters.span(table.prefix)
        prefix_chance = float((self._found.chances[:, start:end] * weights).sum())
        chances[-1] += max(prefix_chance - float(parts[lengths >= len(table.prefix)].sum()), 0)
        share = chances / chances.sum()

        likeliest = parts.reshape(4, -1).argmax(axis=0), np.arange(len(chances))
        token_chance, token_share, letters = (
            array.reshape(4, -1)[likeliest] for array in (tokens, shares, lengths)
        )
        after_token = np.fromiter(map(len, table.words), np.float32) - letters
        logs = np.log(np.array([bundled, share, chances, token_chance, token_share]) + 1e-9)
        columns = [
            *logs,
            by_case[CAPITAL] / (by_case.sum(axis=0) + _TINY),
            after_token == 0,
            *np.log1p([letters, after_token]),
            letters < len(table.prefix),
        ]
        table.set(self.names.word, columns)
        context = [
            *(float(self._chances.sum()), log(prefix_chance + 1e-8)),
            *(float(share.max()), float(bundled.max()), log(len(self._context.prose) + 1)),
        ]
        table.set_context(self.names.context, context)

    def _words_starting(self, entry: int) -> list[str]:
        """The commonest words whose first token this is, in the model and in the writer's text."""
        context, is_spaced = self._context, self._found.is_spaced
        words = _model_words(self._language, self._starts, entry, is_spaced)
        if len(letters := self._starts.letters[entry]) < 2:
            return words
        own = context.draft.words_starting(letters)[:100]
        if workspace := context.workspace:
            start, end = workspace.words.span(letters)
            ids = best(workspace.counts[start:end], _WORDS_FOR_A_TOKEN) + start
            own += map(workspace.words.__getitem__, ids.tolist())
        own = sorted(filter(context.uses, own), key=context.uses)[-_WORDS_FOR_A_TOKEN:]
        return words + _with_first_token(own, self._starts, entry, is_spaced)


LARGE_FEATURES = FEATURES.join(LargeModelSource.names)


def _shares(chances: Floats, groups: Ints) -> Array:
    """Each chance as a share of all those in its group."""
    totals = np.bincount(groups.ravel() + 1, chances.ravel())
    shares: Array = chances / totals[groups + 1]
    return shares


@lru_cache(maxsize=4096)
def _model_words(language: Language, starts: WordStarts, entry: int, is_spaced: bool) -> list[str]:
    model = language.model
    start, end = model.span(starts.letters[entry])
    ids = best(model.frequency[start:end] * model.offerable[start:end], _SEARCHED) + start
    words = [model.words[word] for word in ids[model.offerable[ids]].tolist()]
    words = _with_first_token(words, starts, entry, is_spaced)
    words = sorted(words, key=language.frequency, reverse=True)[:_WORDS_FOR_A_TOKEN]
    return [
        w for w in words if language.frequency(w) >= _LEAST_SHARE * language.frequency(words[0])
    ]


def _with_first_token(
    words: list[str], starts: WordStarts, entry: int, is_spaced: bool
) -> list[str]:
    if not words:
        return []
    fits = (starts.first_tokens(words, is_spaced)[0] == entry).any(axis=(0, 1))
    return [word for word, is_first in zip(words, fits.tolist(), strict=True) if is_first]
