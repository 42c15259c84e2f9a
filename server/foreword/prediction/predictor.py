"""The way in: a cursor in a draft gives a ranked list of words, or ghost text."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import regex

from foreword.prediction.draft import Draft, Surroundings
from foreword.prediction.from_workspace import Workspace
from foreword.prediction.gap import Gap
from foreword.prediction.languages import Languages
from foreword.prediction.phrases import stock_phrase
from foreword.prediction.ranker import Ranker
from foreword.prediction.wording import Wording
from foreword.text.markup import after_marker
from foreword.text.tokens import LONGEST_WORD, WORD, fold

_TYPED = regex.compile(rf"(?r)(?:{WORD}['’ʼ]?)?")
_REST_OF_WORD = regex.compile(r"[\p{L}\p{M}]*(?:['’ʼ][\p{L}\p{M}]+)*")
_LINE_GOES_ON = regex.compile(r"[^\S\r\n]*\S")
_LONGEST_PHRASE = 8
_OPENS_PHRASE = 0.05  # A word less likely than this gets no phrase in the list.


class Suggestion(NamedTuple):
    word: str
    """As it would be inserted, in place of the letters typed."""
    probability: float


class Cursor(NamedTuple):
    """The current paragraph or so, in four parts. The cursor stands after `typed`."""

    head: str
    typed: str
    rest_of_word: str
    tail: str

    @property
    def line(self) -> str:
        """The cursor's line, up to the word being typed."""
        return self.head[max(self.head.rfind("\n"), self.head.rfind("\r")) + 1 :]


def cursor_at(draft: Draft, offset: int) -> Cursor:
    before, after = draft.pieces.focus(offset)
    typed = _TYPED.match(before[-2 * LONGEST_WORD :])
    rest = _REST_OF_WORD.match(after)
    assert typed
    assert rest
    return Cursor(before[: len(before) - len(typed[0])], typed[0], rest[0], after[rest.end() :])


class Predictor:
    def __init__(
        self,
        languages: Languages,
        workspace: Workspace | None = None,
        blocked: Iterable[str] = (),
        ranker: Ranker | None = None,
    ) -> None:
        self._languages = languages
        self._workspace = workspace
        self._blocked = frozenset(fold(word.strip()) for word in blocked)
        self._ranker = ranker
        self._key: object = None
        self._gap: Gap | None = None
        self._last_gap: Gap | None = None
        self._wording: Wording | None = None
        self._next_words: dict[str, Suggestion | None] = {}
        self._phrases: dict[str, Suggestion | None] = {}

    def complete(self, draft: Draft, cursor: Cursor, limit: int = 10) -> list[Suggestion]:
        """The words that may stand at the cursor, best first."""
        gap = self.gap_at(draft, cursor)
        if not gap or not self._wording:
            return []
        present = fold(cursor.typed + cursor.rest_of_word) if cursor.typed else ""
        return list(islice(self._rank(gap, self._wording, cursor.typed, present), limit))

    def listing(self, draft: Draft, cursor: Cursor) -> list[Suggestion]:
        """The editor's list: the words, and below the best three, stock phrases that they open."""
        found = self.complete(draft, cursor)
        phrases = []
        for word, probability in found[:2]:
            if probability > _OPENS_PHRASE and not cursor.rest_of_word:
                if word not in self._phrases:
                    self._phrases[word] = self._stock_phrase(word, cursor.typed)
                if phrase := self._phrases[word]:
                    phrases.append(Suggestion(phrase.word, probability * phrase.probability))
        rest = sorted(found[3:] + phrases, key=lambda suggestion: -suggestion.probability)
        return (found[:3] + rest)[:10]

    def ghost(self, draft: Draft, cursor: Cursor, threshold: float) -> str | None:
        """The word being typed and those after it, for as long as they are likely enough."""
        if cursor.rest_of_word or _LINE_GOES_ON.match(cursor.tail):
            return None
        if not cursor.typed and after_marker(cursor.line, draft.pieces.markup):
            return None
        first = next(iter(self.complete(draft, cursor, 1)), None)
        if not first or first.probability < threshold or not self._gap:
            return None
        if not first.word.startswith(cursor.typed):
            return None  # ghost text can only add, and "lon" needs its first letter changed
        gap, (phrase, probability) = self._gap, first
        # One wrong word spoils a phrase, so it must stay likelier than a single word need be.
        needed = (1 + threshold) / 2
        while probability >= needed and phrase.count(" ") < _LONGEST_PHRASE - 1:
            if phrase not in self._next_words:
                gap = self._after(gap, phrase)
                self._next_words[phrase] = self._next_word(gap)
            following = self._next_words[phrase]
            if not following or (probability := probability * following.probability) < needed:
                break
            phrase += " " + following.word
        return phrase

    def gap_at(self, draft: Draft, cursor: Cursor) -> Gap | None:
        """The gap that the cursor's word fills, or None outside prose. It lasts for the word."""
        key = draft, draft.pieces.moves, draft.revision, cursor.head, cursor.tail
        if key != self._key:
            around = draft.surroundings(cursor.head, cursor.tail)
            self._gap = around and self._gap_in(draft, around, self._last_gap)
            self._last_gap = self._gap or self._last_gap
            self._wording = Wording(self._gap) if self._gap else None
            self._next_words, self._phrases = {}, {}
            self._key = draft, draft.pieces.moves, draft.revision, cursor.head, cursor.tail
        return self._gap

    def _stock_phrase(self, first: str, typed: str) -> Suggestion | None:
        """The phrase that the writer tends to open with `first`, and its chance given that word."""
        assert self._gap
        assert self._wording
        phrase, probability = first, 1.0
        model = self._gap.model(typed)
        for share, form in stock_phrase(self._gap, fold(first)):
            if fold(form) in self._blocked or (model and model.language.is_typo(fold(form))):
                break
            phrase += " " + self._wording.carry_on(first, form)
            probability *= share
        return Suggestion(phrase, probability) if phrase != first else None

    def _gap_in(self, draft: Draft, around: Surroundings, previous: Gap | None) -> Gap:
        return Gap(draft, around, self._languages, self._workspace, previous)

    def _after(self, gap: Gap, phrase: str) -> Gap:
        assert self._gap
        before, after = self._gap.surroundings
        forms = gap.draft.lexicon.number(phrase.replace("’", "'").split())
        return self._gap_in(gap.draft, Surroundings(np.concatenate([before, forms]), after), gap)

    def _next_word(self, gap: Gap) -> Suggestion | None:
        found = next(self._rank(gap, Wording(gap), "", ""), None)
        return found and Suggestion(found.word, found.probability * gap.chance_of_word())

    def _rank(self, gap: Gap, wording: Wording, typed: str, present: str) -> Iterator[Suggestion]:
        candidates = gap.candidates(typed)
        if not candidates:
            return
        ranker = self._ranker or Ranker.bundled()
        chances = ranker.probabilities(candidates.place, candidates.features)[:-1]
        chances *= candidates.may_offer
        order = (-chances).argsort(kind="stable")
        seen = {fold(typed), present, *self._blocked}
        for index, chance in zip(order.tolist(), chances[order].tolist(), strict=True):
            if not chance:
                return
            if (word := candidates.words[index]) not in seen:
                text = wording.write(word, typed)
                if (respelt := fold(text)) not in seen:
                    yield Suggestion(text, chance)
                seen.add(respelt)
