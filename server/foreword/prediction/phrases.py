"""How the writer's own text goes on from a word: stock phrases and hyphenated compounds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.context import CompletionContext
from foreword.prediction.workspace_ngrams import Follower, commonest
from foreword.text.tokens import fold, is_word

# The share of uses that must go on so: for a phrase's second word, and for each after that.
_SHARES = (0.25, 0.6, 0.6, 0.6)
_COMPOUND_SHARE = 0.2
_MOST_HYPHENS = 4
# A context that any text has, such as "and" or "of the", says little about what follows it here.
# So its uses are padded with those that it would have in this many tokens of ordinary text.
_ORDINARY_TOKENS = 10_000


class Part(NamedTuple):
    text: str
    """A space or a hyphen, then a word as the writer has it."""
    share: float


class Phrases:
    def __init__(self, context: CompletionContext) -> None:
        self._context = context
        self._lexicon, self._workspace = context.draft.lexicon, context.workspace

    def stock_phrase(self, first: Sequence[str]) -> Iterator[list[Part]]:
        """The words that follow the folded tokens of `first` here, each with its later parts."""
        words = [*self._context.words[-2:], *first]
        for needed in _SHARES:
            lengths = range(1, min(len(words), 3) + 1)
            found = max((part for n in lengths for part in self._next(words[-n:])), default=None)
            if not found or found[0] < needed or not is_word(found[1]):
                return
            parts = [Part(" " + found[1], found[0]), *self.compound(fold(found[1]))]
            yield parts
            words += fold("".join(part.text for part in parts)).replace("-", " - ").split()

    def compound(self, word: str) -> Iterator[Part]:
        """What a folded word is usually hyphenated with: for "mother", "-in" and then "-law"."""
        words = [word]
        for _ in range(_MOST_HYPHENS):
            found = max(self._after_hyphen(words), default=None)
            if not found or found[0] < _COMPOUND_SHARE or not is_word(found[1]):
                return
            yield Part("-" + found[1], found[0])
            words = ["-", fold(found[1])]

    def chance_of_word(self, prior: float) -> float:
        """How often a word, and not a mark, followed the last two; `prior` counts as once."""
        forms = self._followers(self._context.words[-2:])[-20:].tolist()
        words = sum(is_word(self._lexicon.forms[form]) for form in forms)
        return (words + prior) / (len(forms) + 1)

    def _next(self, words: list[str]) -> Iterator[tuple[float, str]]:
        """From each source, the token that has followed `words` most, if twice or more."""
        is_repeated = min(map(self._lexicon.count_of, words)) > 1
        for found in (is_repeated and self._in_file(words), self._in_workspace(words)):
            if found and round(found.times) > 1:
                yield found.times / (found.uses + 1 + self._ordinary_uses(words)), found.form

    def _after_hyphen(self, words: list[str]) -> Iterator[tuple[float, str]]:
        """As with words, one use in this file vouches for a compound, and two elsewhere."""
        word, workspace = words[-1], self._workspace
        sources = []
        if self._lexicon.word_ids.get(word) in self._before_hyphens:
            sources.append((self._in_file, 1))
        if workspace and workspace.id_of(word) in workspace.before_hyphens:
            sources.append((self._in_workspace, 2))
        for source, least in sources:
            whole, joined = source(words), source([*words, "-"])
            if whole and joined and round(joined.times) >= least:
                yield joined.times / (whole.uses + 0.5 + self._ordinary_uses(words)), joined.form

    def _ordinary_uses(self, words: list[str]) -> float:
        return _ORDINARY_TOKENS * prod(map(self._context.frequency, words))

    def _in_workspace(self, words: list[str]) -> Follower | None:
        return self._workspace.follower(words) if self._workspace else None

    def _in_file(self, words: list[str]) -> Follower | None:
        if not len(forms := self._followers(words)):
            return None
        form, share = commonest(forms)
        return Follower(self._lexicon.forms[form], share * len(forms), len(forms))

    def _followers(self, words: list[str]) -> Ints:
        """The form after each use of these words in the file."""
        ids = [self._lexicon.word_ids.get(word, -1) for word in words]
        forms, text = self._text
        places = np.flatnonzero(text[: -len(ids)] == ids[0]) + 1
        for word in ids[1:]:
            places = places[text[places] == word] + 1
        found: Ints = forms[places[places != len(self._context.surroundings.before)]]
        return found  # less the token across the cursor, which will not follow them

    @cached_property
    def _text(self) -> tuple[Ints, Ints]:
        """The forms and the words around the cursor."""
        forms = np.concatenate(self._context.surroundings)
        return forms, self._lexicon.word_of[forms]

    @cached_property
    def _before_hyphens(self) -> set[int]:
        if (hyphen := self._lexicon.word_ids.get("-")) is None:
            return set()
        words = self._text[1]
        return set(words[:-1][words[1:] == hyphen].tolist())
