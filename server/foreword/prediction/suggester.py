"""The suggestions for one word: ranked words, less those withheld, written out."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from foreword.prediction.blocklist import Blocklist
from foreword.prediction.context import CompletionContext
from foreword.prediction.draft import Cursor, Suggestion
from foreword.prediction.phrases import Part, Phrases
from foreword.prediction.ranker import Ranker
from foreword.prediction.ranking import Word, WordRanking
from foreword.prediction.revising import Revision
from foreword.prediction.surface_forms import SurfaceForms
from foreword.prediction.turns import Turns
from foreword.text.sensitive import is_sensitive
from foreword.text.tokens import fold, tokens

_WITH_COMPOUNDS = 4  # the best words, which are also offered with what they are hyphenated to
_LEAST_SENSITIVE_LETTERS = 3


class Suggestions(NamedTuple):
    best: list[Suggestion]
    finished: float
    """The chance that the typed word is whole as it stands."""


class Suggester:
    """It lasts for as long as one word is being typed."""

    def __init__(self, context: CompletionContext, ranker: Ranker, blocklist: Blocklist) -> None:
        self.context = context
        self._ranker, self._blocklist = ranker, blocklist
        self.ranking = WordRanking(context, ranker)
        self.revision = Revision(context, self.ranking)
        self.turns = Turns()
        self._forms = SurfaceForms(context)
        self._phrases = Phrases(context)
        self._compounds: dict[str, list[Part]] = {}
        self._stock_phrases: dict[str, list[list[Part]]] = {}
        self._after: dict[str, Suggester] = {}
        self._last: tuple[tuple[Cursor, int], Suggestions] | None = None

    def suggest(self, cursor: Cursor, limit: int) -> Suggestions:
        """Editors ask for both ghost text and the list at a key, so the last answer is kept."""
        if not self._last or self._last[0] != (cursor, limit):
            self._last = (cursor, limit), self._suggest(cursor, limit)
        return self._last[1]

    def after(self, text: str) -> "Suggester":
        """The one for the word that would follow `text`."""
        if text not in self._after:
            self._after[text] = Suggester(self.context.after(text), self._ranker, self._blocklist)
        return self._after[text]

    def next_word(self) -> Suggestion | None:
        """The best word before any letter is typed, allowing that a mark may come instead."""
        for word, probability, _ in self.suggest(Cursor("", "", "", ""), 1).best:
            chance_of_word = self._phrases.chance_of_word(self.ranking.chance_of_word)
            return Suggestion(word, probability * chance_of_word)
        return None

    def stock_phrase(self, first: Suggestion, cursor: Cursor) -> Suggestion | None:
        """The phrase that the writer tends to open with `first`."""
        if first.word not in self._stock_phrases:
            opening = [*map(fold, tokens(first.word))]
            self._stock_phrases[first.word] = [*self._phrases.stock_phrase(opening)]
        phrase, ahead = first, self.revision.next_token(cursor)
        for parts in self._stock_phrases[first.word]:
            if fold(parts[0].text[1:]) == ahead or not (longer := self._extend(phrase, parts)):
                break
            phrase = longer
        return None if phrase is first else phrase

    def _suggest(self, cursor: Cursor, limit: int) -> Suggestions:
        typed = cursor.typed
        words = self.revision.words(cursor) if cursor.is_mid_line else self.ranking.words(typed)
        present = {fold(typed), fold(typed + cursor.rest_of_word)} if typed else ()
        found: dict[str, Suggestion] = {}
        finished = 0.0
        for place, word in enumerate(words):
            is_wanted = len(found) < limit or place < _WITH_COMPOUNDS
            if word.folded not in present and (not is_wanted or self._is_withheld(word, typed)):
                continue
            for suggestion in self._write(word, cursor, place < _WITH_COMPOUNDS):
                key = fold(suggestion.word)
                if key in present:
                    finished += suggestion.probability
                elif not self._blocklist.blocks(self.context.words, suggestion.word):
                    found.setdefault(key, suggestion)  # two spellings may be written alike
        best = sorted(found.values(), key=lambda suggestion: -suggestion.probability)
        return Suggestions(best[:limit], finished)

    def _write(self, word: Word, cursor: Cursor, with_compound: bool) -> Iterator[Suggestion]:
        text = self._forms.write(word.folded, cursor.typed)
        if word.is_joined:
            if start := _start_of(text, cursor.rest_of_word):
                yield Suggestion(start + cursor.rest_of_word, word.chance, len(cursor.rest_of_word))
            return
        alone = Suggestion(text, word.chance)
        if with_compound and not cursor.tail.startswith("-"):
            if word.folded not in self._compounds:
                self._compounds[word.folded] = [*self._phrases.compound(word.folded)]
            parts = self._compounds[word.folded]
            if parts and (compound := self._extend(alone, parts)):
                yield compound
                alone = Suggestion(text, word.chance - compound.probability)
        yield alone

    def _extend(self, start: Suggestion, parts: list[Part]) -> Suggestion | None:
        """`start` with more words from the writer's own text, if all of them may be offered."""
        language = self.context.language(start.word)
        for word in (fold(part.text[1:]) for part in parts):
            if self._is_sensitive(word) or (language and language.is_typo(word)):
                return None
        text = start.word + self._forms.carry_on(start.word, "".join(p.text for p in parts))
        if self._blocklist.blocks(self.context.words, text):
            return None
        return Suggestion(text, start.probability * prod(part.share for part in parts))

    def _is_withheld(self, word: Word, typed: str) -> bool:
        if not self.context.stands_alone(word.folded):
            return True
        is_mostly_typed = len(typed) >= max(len(word.folded) // 2 + 1, _LEAST_SENSITIVE_LETTERS)
        return not is_mostly_typed and self._is_sensitive(word.folded)

    def _is_sensitive(self, word: str) -> bool:
        return is_sensitive(word) and not self.context.draft.lexicon.count_of(word)


def _start_of(word: str, ending: str) -> str:
    """`word` without `ending`, or nothing if its capitals differ there ("iMessage", "message")."""
    cut = next((cut for cut in range(len(word)) if fold(word[cut:]) == fold(ending)), 0)
    return word[:cut] if word[cut:].islower() == ending.islower() else ""
