"""Fitting words to the text after the cursor, for a writer who has gone back to revise."""

from collections import Counter

import numpy as np

from foreword.prediction.context import CompletionContext
from foreword.prediction.draft import Cursor
from foreword.prediction.ranking import Word, WordRanking
from foreword.text.tokens import fold, is_word, split

_ADJACENT = 0.3  # the chance that the word being typed is the last of those to be inserted
_MODEL_USES = 5  # what the model's opinion is worth, in uses of the word in this file
_RAREST = 1e-7  # the frequency given to a word that the model lacks
_MARKS = frozenset(".,;:!?")
_CANDIDATES = 4
_WEIGHED = 24
_NEW_WORD = 30  # In front of a word, a new word is this much likelier than a prefix for it.
_UNLIKELY_READING = 0.02
# Endings such as "ing" and "tion" turn up alone in a corpus, but not as often as this.
_SHORT_WORD, _SHORT_WORD_FREQUENCY = 4, 5e-6


class Revision:
    def __init__(self, context: CompletionContext, ranking: WordRanking) -> None:
        self._context, self._ranking = context, ranking
        self._right_contexts: dict[str, _RightContext] = {}

    def next_token(self, cursor: Cursor) -> str | None:
        """The folded token that would follow a word of its own, inserted at the cursor."""
        if cursor.rest_of_word:
            return self._word_ahead(cursor)
        return self._token_in_tail(cursor)

    def words(self, cursor: Cursor) -> list[Word]:
        """The words that fit both sides of the cursor, best first.

        Letters right after the cursor are read both ways: as the end of the word being typed
        ("inf|tion"), and as the next word ("your k|message").
        """
        prefix, rest = fold(cursor.typed), fold(cursor.rest_of_word)
        ahead = self._right_context(self.next_token(cursor))
        words = self._ranking.words(cursor.typed, rest, ahead.candidates(prefix) if ahead else [])
        if cursor.typed and cursor.tail.startswith(("'", "’", "ʼ")):
            words = [word for word in words if "'" not in word.folded[len(prefix) :]]
        apart = _weigh(words, ahead)
        # The words that were not weighed are taken to fit as well as any word does.
        others = max(1 - sum(word.chance for word in words[:_WEIGHED]), 0)
        joined = []
        if rest:
            fitting = [word._replace(is_joined=True) for word in words if _joins(word, cursor)]
            joined = _weigh(fitting, self._right_context(self._token_in_tail(cursor)))
            scale = ahead.frequency if ahead else 0
            scale *= 1 if cursor.typed else _NEW_WORD
            apart, others = _scale(apart, scale), others * scale
        totals = [sum(word.chance for word in reading) for reading in (apart, joined)]
        likely = [
            word
            for reading, total in zip((apart, joined), totals, strict=True)
            if total > _UNLIKELY_READING * sum(totals)
            for word in _scale(reading, 1 / (sum(totals) + others))
            if word.is_joined or not ahead or word.folded != ahead.token  # it is there already
        ]
        return sorted(likely, key=lambda word: -word.chance)

    def _word_ahead(self, cursor: Cursor) -> str | None:
        """The letters right after the cursor, if they could be a word of their own."""
        rest, context = cursor.rest_of_word, self._context
        if not rest[0].isalpha():
            return None
        word = fold(split(rest)[0])
        if not cursor.typed or (rest.istitle() and not cursor.typed[1:].isupper()):
            return word
        least = _SHORT_WORD_FREQUENCY if len(word) <= _SHORT_WORD else _RAREST
        is_known = context.uses(word) or context.frequency(word) >= least
        return word if is_known and context.stands_alone(word) else None

    def _token_in_tail(self, cursor: Cursor) -> str | None:
        """A closing bracket or quote does not count: editors add it before its text is written."""
        after = self._context.surroundings.after
        if not len(after) or not cursor._replace(rest_of_word="").is_mid_line:
            return None
        token = fold(self._context.draft.lexicon.forms[after[0]])
        return token if is_word(token) or token in _MARKS else None

    def _right_context(self, token: str | None) -> "_RightContext | None":
        if token and token not in self._right_contexts:
            self._right_contexts[token] = _RightContext(self._context, token)
        return self._right_contexts[token] if token else None


class _RightContext:
    """The token that would come right after the word, and the odds that it lends to each word."""

    def __init__(self, context: CompletionContext, token: str) -> None:
        self.token = token
        self._context = context
        lexicon = context.draft.lexicon
        self._leads: Counter[str] = Counter()
        for forms in context.surroundings:
            words = lexicon.word_of[forms]
            places = np.flatnonzero(words[1:] == lexicon.word_ids.get(token, -1))
            self._leads.update(lexicon.words[word] for word in words[places].tolist())
        in_file = self._leads.total() / (sum(map(len, context.surroundings)) + 1000)
        self.frequency = max(context.frequency(token), in_file, _RAREST)
        self._odds: dict[str, float] = {}

    def candidates(self, prefix: str) -> list[str]:
        """The words that the file most often has before the token."""
        words = (word for word, _ in self._leads.most_common() if word.startswith(prefix))
        return [*filter(is_word, words)][:_CANDIDATES]

    def odds(self, word: str) -> float:
        """How much likelier the token is after this folded word than after any word."""
        if word not in self._odds:
            language, words = self._context.language(word), [*self._context.words, word]
            chance = (language and language.chance(words, self.token)) or self.frequency
            uses = self._context.draft.lexicon.count_of(word)
            chance = (self._leads[word] + _MODEL_USES * chance) / (uses + _MODEL_USES)
            self._odds[word] = _ADJACENT * chance / self.frequency + 1 - _ADJACENT
        return self._odds[word]


def _joins(word: Word, cursor: Cursor) -> bool:
    """Whether the word starts with the typed letters and ends with those after the cursor."""
    rest = fold(cursor.rest_of_word)
    start = word.folded.removesuffix(rest)
    return start != word.folded and len(start) >= max(len(fold(cursor.typed)), 1)


def _weigh(words: list[Word], right: _RightContext | None) -> list[Word]:
    odds = right.odds if right else lambda word: 1.0
    return [word._replace(chance=word.chance * odds(word.folded)) for word in words[:_WEIGHED]]


def _scale(words: list[Word], factor: float) -> list[Word]:
    return [word._replace(chance=word.chance * factor) for word in words]
