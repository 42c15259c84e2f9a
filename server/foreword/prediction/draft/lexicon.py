"""The words of a writer's own text: how often each occurs, and how it is written."""

from collections.abc import Iterable

import numpy as np

from foreword.arrays import Array, Ints
from foreword.prediction.spelling import leanings
from foreword.text.tokens import PARAGRAPH, fold, is_word

KIN = 5
"""Words that share this many first letters are taken for kin: forms of one word, mostly."""

_COLUMNS = "word_of counts written chosen capitalised kin_of kin_counts _traits".split()
_BEFORE_ANY_CAPITAL = frozenset((PARAGRAPH, *".!?…:“”(—"))


class Lexicon:
    """A *form* is a token as written, and a *word* is the folded token that its forms share."""

    def __init__(self) -> None:
        self.forms: list[str] = []
        self.words: list[str] = []
        self.word_ids: dict[str, int] = {}
        self.forms_of: list[list[int]] = []
        self.total = 0
        self.habits: Array = np.zeros(2, np.int64)
        """The sum of `spelling.leanings` over the text."""

        self.word_of: Ints = np.zeros(0, np.intp)
        self.counts: Ints = np.zeros(0, np.intp)
        self.written: Ints = np.zeros(0, np.intp)
        """For each form, how often it occurs."""
        self.chosen: Ints = np.zeros(0, np.intp)
        """For each form, how often it stands where capitals are the writer's choice."""
        self.capitalised: Ints = np.zeros(0, np.intp)
        """For each word, how many of those occurrences have a capital."""
        self.kin_ids: dict[str, int] = {}
        self.kin_of: Ints = np.zeros(0, np.intp)
        self.kin_counts: Ints = np.zeros(0, np.intp)
        """For each of `kin_ids`, how often words that begin so occur."""
        self._form_ids: dict[str, int] = {}
        self._traits: Array = np.zeros((0, 5), np.int8)

    def number(self, tokens: Iterable[str]) -> Ints:
        """The form ids of `tokens`. New forms are added, with no count."""
        known = self._form_ids
        ids = np.array([known.setdefault(token, len(known)) for token in tokens], np.intp)
        if fresh := len(known) - len(self.forms):
            self._describe([form for form, _ in zip(reversed(known), range(fresh), strict=False)])
        return ids

    def count(self, forms: Ints, times: int) -> None:
        """Add a run of text to the counts, or take it out again with `times` of -1."""
        if not len(forms):
            return
        words = self.word_of[forms]
        np.add.at(self.counts, words, times)
        np.add.at(self.written, forms, times)
        np.add.at(self.kin_counts, self.kin_of[words], times)
        self.total += times * len(forms)
        traits = self._traits.take(forms, axis=0)
        self.habits += times * (np.ones(len(forms), np.int32) @ traits[:, 3:])
        forces, shouts, has_capital = traits[:, :3].view(np.bool_).T
        forced = forces[:-1] | (shouts[:-1] & shouts[1:])
        forced[:-1] |= shouts[1:-1] & shouts[2:]
        free = ~forced
        np.add.at(self.chosen, forms[1:][free], times)
        np.add.at(self.capitalised, words[1:][free & has_capital[1:]], times)

    def count_of(self, word: str) -> int:
        count: int = self.counts.item(self.word_ids.get(word, -1))
        return count

    def favourite(self, word: int) -> tuple[str, int]:
        """The writer's usual form of a word, and by how many free choices it leads the rest."""
        forms = self.forms_of[word]
        if len(forms) == 1:
            return self.forms[forms[0]], self.chosen.item(forms[0])
        best = max(forms, key=lambda form: (self.chosen.item(form), self.written.item(form)))
        return self.forms[best], 2 * self.chosen.item(best) - sum(map(self.chosen.item, forms))

    def _describe(self, newest_first: list[str]) -> None:
        first = len(self.forms)
        self.forms += reversed(newest_first)
        if len(self.forms) >= len(self.word_of):  # the last row stays zero, for absent words
            extra = 2 * len(self.forms) + 256 - len(self.word_of)
            for name in _COLUMNS:
                column = getattr(self, name)
                zeros = np.zeros((extra, *column.shape[1:]), column.dtype)
                setattr(self, name, np.concatenate([column, zeros]))
        words, traits = [], []
        for number, form in enumerate(self.forms[first:], first):
            folded = fold(form)
            word = self.word_ids.setdefault(folded, len(self.words))
            if word == len(self.words):
                self.words.append(form if form == folded else folded)
                self.forms_of.append([])
                self.kin_of[word] = self.kin_ids.setdefault(folded[:KIN], len(self.kin_ids))
            self.forms_of[word].append(number)
            words.append(word)
            shouts = len(form) > 1 and form.isupper()
            has_capital = is_word(form) and form[0].isupper()
            traits.append((form in _BEFORE_ANY_CAPITAL, shouts, has_capital, *leanings(form)))
        self.word_of[first : len(self.forms)] = words
        self._traits[first : len(self.forms)] = traits
