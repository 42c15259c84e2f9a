"""How the writer's own text goes on from a word: stock phrases and hyphenated compounds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.evidence import Follower, commonest
from foreword.prediction.gap import Gap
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
    def __init__(self, gap: Gap) -> None:
        self._gap, self._lexicon, self._workspace = gap, gap.draft.lexicon, gap.workspace

    def stock_phrase(self, first: Sequence[str]) -> Iterator[list[Part]]:
        """The words that follow the folded tokens of `first` here, each with its later parts."""
        context = [*self._gap.context[-2:], *first]
        for needed in _SHARES:
            lengths = range(1, min(len(context), 3) + 1)
            found = max((part for n in lengths for part in self._next(context[-n:])), default=None)
            if not found or found[0] < needed or not is_word(found[1]):
                return
            parts = [Part(" " + found[1], found[0]), *self.compound(fold(found[1]))]
            yield parts
            context += fold("".join(part.text for part in parts)).replace("-", " - ").split()

    def compound(self, word: str) -> Iterator[Part]:
        """What a folded word is usually hyphenated with: for "mother", "-in" and then "-law"."""
        context = [word]
        for _ in range(_MOST_HYPHENS):
            found = max(self._after_hyphen(context), default=None)
            if not found or found[0] < _COMPOUND_SHARE or not is_word(found[1]):
                return
            yield Part("-" + found[1], found[0])
            context = ["-", fold(found[1])]

    def _next(self, context: list[str]) -> Iterator[tuple[float, str]]:
        """From each source, the token that has followed `context` most, if twice or more."""
        is_repeated = min(map(self._lexicon.count_of, context)) > 1
        for found in (is_repeated and self._in_file(context), self._in_workspace(context)):
            if found and round(found.times) > 1:
                yield found.times / (found.uses + 1 + self._ordinary_uses(context)), found.form

    def _after_hyphen(self, context: list[str]) -> Iterator[tuple[float, str]]:
        """As with words, one use in this file vouches for a compound, and two elsewhere."""
        word, workspace = context[-1], self._workspace
        sources = []
        if self._lexicon.word_ids.get(word) in self._before_hyphens:
            sources.append((self._in_file, 1))
        if workspace and workspace.id_of(word) in workspace.before_hyphens:
            sources.append((self._in_workspace, 2))
        for source, least in sources:
            whole, joined = source(context), source([*context, "-"])
            if whole and joined and round(joined.times) >= least:
                yield joined.times / (whole.uses + 0.5 + self._ordinary_uses(context)), joined.form

    def _ordinary_uses(self, context: list[str]) -> float:
        return _ORDINARY_TOKENS * prod(map(self._gap.frequency, context))

    def _in_workspace(self, context: list[str]) -> Follower | None:
        return self._workspace.follower(context) if self._workspace else None

    def _in_file(self, context: list[str]) -> Follower | None:
        ids = [self._lexicon.word_ids.get(word, -1) for word in context]
        forms, words = self._text
        places = np.flatnonzero(words[: -len(ids)] == ids[0]) + 1
        for word in ids[1:]:
            places = places[words[places] == word] + 1
        if not len(places):
            return None
        form, share = commonest(forms[places])
        return Follower(self._lexicon.forms[form], share * len(places), len(places))

    @cached_property
    def _text(self) -> tuple[Ints, Ints]:
        """The forms and the words around the gap."""
        forms = np.concatenate(self._gap.surroundings)
        return forms, self._lexicon.word_of[forms]

    @cached_property
    def _before_hyphens(self) -> set[int]:
        if (hyphen := self._lexicon.word_ids.get("-")) is None:
            return set()
        words = self._text[1]
        return set(words[:-1][words[1:] == hyphen].tolist())
