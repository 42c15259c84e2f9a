"""The way in: a cursor in a draft gives a ranked list of words, or ghost text."""

from collections.abc import Iterable

import regex

from foreword.large_model.next_tokens import LargeModel
from foreword.prediction.blocklist import Blocklist
from foreword.prediction.context import CompletionContext, Resources
from foreword.prediction.draft import Cursor, Draft, Suggestion, Surroundings
from foreword.prediction.finished import is_probably_finished
from foreword.prediction.ghost import ghost_text, run_on
from foreword.prediction.languages import Languages
from foreword.prediction.ranker import Ranker
from foreword.prediction.suggester import Suggester
from foreword.prediction.workspace_ngrams import WorkspaceNgrams
from foreword.text.markup import after_marker
from foreword.text.tokens import WORD

_LIST_LENGTH = 10
_ENDS_WORD = regex.compile(rf"""(?:{WORD}|\d+)[.,;:!?)\]”"]{{0,3}}""")
_LISTED_PHRASE = 0.5  # The phrase that ghost text would show at this threshold is listed too.
_OPENS_PHRASE = 0.05  # A word less likely than this gets no phrase in the list.


class Predictor:
    def __init__(
        self,
        languages: Languages,
        workspace: WorkspaceNgrams | None = None,
        blocked: Iterable[str] = (),
        ranker: Ranker | None = None,
        large_model: LargeModel | None = None,
    ) -> None:
        self._resources = Resources(languages, workspace, large_model, Blocklist(blocked))
        self._ranker = ranker
        self._last: tuple[object, Suggester | None] = None, None
        """Where the last word was, and its suggester."""
        self._last_prose: tuple[object, str, Suggester | None] = None, "", None
        """The last word that was prose: its paragraph, the text before it, and its suggester."""

    def complete(self, draft: Draft, cursor: Cursor) -> list[Suggestion]:
        """The words that may stand at the cursor, best first."""
        suggester = self.suggester_at(draft, cursor)
        return suggester.suggest(cursor, _LIST_LENGTH).best if suggester else []

    def listing(self, draft: Draft, cursor: Cursor) -> list[Suggestion]:
        """The editor's list: the words, and below the best three, stock phrases that they open."""
        if not (suggester := self.suggester_at(draft, cursor)):
            return []
        found = suggester.suggest(cursor, _LIST_LENGTH).best
        phrases = [
            phrase
            for first in found[:2]
            if first.probability > _OPENS_PHRASE and not first.overlap
            if (phrase := suggester.stock_phrase(first, cursor))
        ]
        if found and suggester.has_large_model(cursor.typed) and not found[0].overlap:
            likely = run_on(suggester, found[0], cursor, _LISTED_PHRASE)
            if all(likely.word != listed.word for listed in (found[0], *phrases)):
                phrases.append(likely)
        found = suggester.turns.arrange(cursor.typed, found)
        rest = sorted(found[3:] + phrases, key=lambda suggestion: -suggestion.probability)
        return (found[:3] + rest)[:_LIST_LENGTH]

    def would_intrude(self, draft: Draft, cursor: Cursor) -> bool:
        """Whether Enter or Tab may well come next, and a suggestion would take that key."""
        if not (suggester := self.suggester_at(draft, cursor)):
            return False
        suggestions = suggester.suggest(cursor, _LIST_LENGTH)
        return cursor.is_in_cell or is_probably_finished(cursor, suggestions, suggester.context)

    def ghost(
        self, draft: Draft, cursor: Cursor, threshold: float, trailing_space: bool = False
    ) -> Suggestion | None:
        if not cursor.typed and after_marker(cursor.line, draft.paragraphs.markup):
            return None
        suggester, best = self.suggester_at(draft, cursor), self.complete(draft, cursor)
        if not suggester or not best or best[0].probability < threshold:
            return None
        if self.would_intrude(draft, cursor):
            return None
        return ghost_text(suggester, best[0], cursor, threshold, trailing_space)

    def likely_next_texts(self, draft: Draft, cursor: Cursor) -> list[str]:
        """What the large model may be asked at the next word, after a request at `cursor`."""
        paragraph, head, suggester = self._last_prose
        if not suggester or paragraph is not draft.paragraphs.current:
            return []
        typed = (cursor.head + cursor.typed).removeprefix(head)
        if not cursor.head.startswith(head) or not suggester.has_large_model(typed):
            return []
        if cursor.head != head:
            return [suggester.context.prose_after(typed)] if _ENDS_WORD.fullmatch(typed) else []
        return [*map(suggester.context.prose_after, suggester.likely_words(cursor, _LIST_LENGTH))]

    def suggester_at(self, draft: Draft, cursor: Cursor) -> Suggester | None:
        """The one for the cursor's word, or None outside prose."""
        place, suggester = self._last
        if place != _place(draft, cursor):
            around = draft.surroundings(cursor.head, cursor.tail)
            suggester = self._suggester_in(draft, around, cursor) if around else None
            self._last = _place(draft, cursor), suggester
        return suggester

    def _suggester_in(self, draft: Draft, around: Surroundings, cursor: Cursor) -> Suggester:
        excerpt = draft.excerpt(cursor.head) if self._resources.large_model else ""
        *_, last = self._last_prose
        previous = last.context if last else None
        context = CompletionContext(draft, around, excerpt, self._resources, previous)
        suggester = Suggester(context, self._ranker or Ranker.bundled())
        self._last_prose = draft.paragraphs.current, cursor.head, suggester
        return suggester


def _place(draft: Draft, cursor: Cursor) -> object:
    """It stays equal for as long as only the cursor's word changes."""
    return draft, draft.paragraphs.moves, draft.revision, cursor.head, cursor.tail
