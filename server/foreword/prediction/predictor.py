"""The way in: a cursor in a draft gives a ranked list of words, or ghost text."""

from collections.abc import Iterable

import numpy as np

from foreword.prediction.blocklist import Blocklist
from foreword.prediction.cursor import Cursor, Suggestion
from foreword.prediction.draft import Draft, Surroundings
from foreword.prediction.finished import is_probably_finished
from foreword.prediction.from_workspace import Workspace
from foreword.prediction.gap import Gap
from foreword.prediction.languages import Languages
from foreword.prediction.ranker import Ranker
from foreword.prediction.suggester import Suggester, Suggestions
from foreword.text.markup import after_marker
from foreword.text.tokens import fold, tokens

_LIST_LENGTH = 10
_LONGEST_PHRASE = 8
_OPENS_PHRASE = 0.05  # A word less likely than this gets no phrase in the list.
_SHORT_GHOST = 0.8  # how much surer a ghost must be, the fewer letters it adds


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
        self._blocklist = Blocklist(blocked)
        self._ranker = ranker
        self._key: object = None
        self._suggester: Suggester | None = None
        self._last_gap: Gap | None = None
        self._next_words: dict[str, tuple[Gap, Suggestion | None]] = {}

    def complete(self, draft: Draft, cursor: Cursor) -> list[Suggestion]:
        """The words that may stand at the cursor, best first."""
        return self._suggest(draft, cursor).best

    def listing(self, draft: Draft, cursor: Cursor) -> list[Suggestion]:
        """The editor's list: the words, and below the best three, stock phrases that they open."""
        found = self.complete(draft, cursor)
        if not (suggester := self._suggester):
            return []
        phrases = [
            phrase
            for first in found[:2]
            if first.probability > _OPENS_PHRASE and not first.overlap
            if (phrase := suggester.stock_phrase(first, cursor))
        ]
        found = suggester.turns.arrange(cursor.typed, found)
        rest = sorted(found[3:] + phrases, key=lambda suggestion: -suggestion.probability)
        return (found[:3] + rest)[:_LIST_LENGTH]

    def would_intrude(self, draft: Draft, cursor: Cursor) -> bool:
        """Whether Enter or Tab may well come next, and a suggestion would take that key."""
        gap = self.gap_at(draft, cursor)
        if not gap or cursor.is_in_cell:
            return bool(gap)
        return is_probably_finished(cursor, self._suggest(draft, cursor), gap)

    def ghost(
        self, draft: Draft, cursor: Cursor, threshold: float, trailing_space: bool = False
    ) -> Suggestion | None:
        """The word being typed and those after it, for as long as they are likely enough."""
        if not cursor.typed and after_marker(cursor.line, draft.pieces.markup):
            return None
        first = next(iter(self.complete(draft, cursor)), None)
        if not first or first.probability < threshold or self.would_intrude(draft, cursor):
            return None
        if not first.word.startswith(cursor.typed):
            return None  # ghost text can only add, and "lon" needs its first letter changed
        # One wrong word spoils a phrase, so it must stay likelier than a single word need be.
        phrase = first if first.overlap else self._run_on(first, cursor, (1 + threshold) / 2)
        if len(cursor.insertion(phrase, trailing_space)) - len(cursor.typed) < 2:
            return None  # taking it costs a key too
        # A letter or two is hardly worth a glance, and it is endings that are most often wrong.
        letters = max(len(phrase.word) - phrase.overlap - len(cursor.typed), 1)
        margin = _SHORT_GHOST * threshold * (1 - threshold) / letters
        return phrase if first.probability >= threshold + margin else None

    def gap_at(self, draft: Draft, cursor: Cursor) -> Gap | None:
        """The gap that the cursor's word fills, or None outside prose. It lasts for the word."""
        key = draft, draft.pieces.moves, draft.revision, cursor.head, cursor.tail
        if key != self._key:
            around = draft.surroundings(cursor.head, cursor.tail)
            self._suggester = around and self._suggester_in(draft, around, self._last_gap)
            self._last_gap = self._suggester.gap if self._suggester else self._last_gap
            self._next_words = {}
            self._key = draft, draft.pieces.moves, draft.revision, cursor.head, cursor.tail
        return self._suggester.gap if self._suggester else None

    def _suggest(self, draft: Draft, cursor: Cursor) -> Suggestions:
        self.gap_at(draft, cursor)
        if not self._suggester:
            return Suggestions([], 0.0)
        return self._suggester.suggest(cursor, _LIST_LENGTH)

    def _suggester_in(self, draft: Draft, around: Surroundings, previous: Gap | None) -> Suggester:
        gap = Gap(draft, around, self._languages, self._workspace, previous)
        return Suggester(gap, self._ranker or Ranker.bundled(), self._blocklist)

    def _run_on(self, phrase: Suggestion, cursor: Cursor, needed: float) -> Suggestion:
        """`phrase` with the next words, up to the text that is there already."""
        assert self._suggester
        gap, ahead = self._suggester.gap, self._suggester.revision.next_token(cursor)
        while phrase.probability >= needed and phrase.word.count(" ") < _LONGEST_PHRASE - 1:
            if phrase.word not in self._next_words:
                self._next_words[phrase.word] = self._next_word(phrase.word, gap)
            gap, following = self._next_words[phrase.word]
            if not following or fold(tokens(following.word)[0]) == ahead:
                break
            if (probability := phrase.probability * following.probability) < needed:
                break
            phrase = Suggestion(f"{phrase.word} {following.word}", probability)
        return phrase

    def _next_word(self, phrase: str, previous: Gap) -> tuple[Gap, Suggestion | None]:
        """The gap after `phrase`, and the best word there."""
        assert self._suggester
        draft, (before, after) = previous.draft, self._suggester.gap.surroundings
        around = Surroundings(np.concatenate([before, draft.lexicon.number(tokens(phrase))]), after)
        suggester = self._suggester_in(draft, around, previous)
        for word, probability, _ in suggester.suggest(Cursor("", "", "", ""), 1).best:
            return suggester.gap, Suggestion(word, probability * suggester.gap.chance_of_word())
        return suggester.gap, None
