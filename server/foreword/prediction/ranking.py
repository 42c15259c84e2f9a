"""The words that may come next, with their chances, by all the evidence before the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.ranker import Ranker
from foreword.prediction.scripts import script_of
from foreword.prediction.sources import SOURCES, Source
from foreword.text.tokens import fold, is_word

_USUAL_WORD_CHANCE = 0.8
_RARE_POSSESSIVE = 1e-5  # Commoner ones are mostly contractions: "it's", "let's".


class Word(NamedTuple):
    folded: str
    chance: float
    is_joined: bool = False
    """Whether it ends in the letters after the cursor, rather than standing before them."""


class WordRanking:
    def __init__(self, context: CompletionContext, ranker: Ranker) -> None:
        self._context, self._ranker = context, ranker
        self._sources: dict[Language | None, list[Source]] = {}
        self.chance_of_word = _USUAL_WORD_CHANCE
        """The chance that a word comes here, and not a mark or a number. `words` sets it."""

    def table(self, typed: str, ending: str = "", more: Sequence[str] = ()) -> FeatureTable | None:
        """The sources' candidates for `typed`, those that also have `ending`, and `more`."""
        prefix, language = fold(typed), self._context.language(typed)
        if language not in self._sources:
            opened = (source.open(self._context, language) for source in SOURCES)
            self._sources[language] = [*filter(None, opened)]
        sources = self._sources[language]
        words = [word for source in sources for word in source.candidates(prefix)]
        if ending:
            words += (word for source in sources for word in source.candidates(prefix, ending))
        if not words and not more:
            return None
        table = FeatureTable(typed, prefix, dict.fromkeys([*words, *more]))
        for source in sources:
            source.features(table)
        return table

    def words(self, typed: str, ending: str = "", more: Sequence[str] = ()) -> list[Word]:
        """Best first, the typed letters included if they are a word."""
        if not (table := self.table(typed, ending, more)):
            return []
        self.chance_of_word = table.context.get("ngram.word_chance", _USUAL_WORD_CHANCE)
        found = self._ranker.probabilities(table)
        if not typed and (foreign := self._foreign(table)):
            found[foreign] = 0
            found /= found.sum()
        chances = dict(zip(table.words, (found * table.may_offer).tolist(), strict=True))
        for word in table.words:
            if word.endswith("'s") and len(word) - 2 >= max(len(typed), 2):
                self._share_with_bare_word(word, chances)
        order = sorted(chances, key=chances.__getitem__, reverse=True)
        return [Word(word, chances[word]) for word in order if chances[word]]

    def _foreign(self, table: FeatureTable) -> list[int]:
        """The candidates in another script than the sentence's, less those that it borrows.

        It borrows what the writer has put after this very word: a term, or a name's next part.
        """
        script, last = self._context.script, self._context.words[-1]
        rows = [row for row, word in enumerate(table.words[:-1]) if script_of(word) != script]
        if not rows or not any(map(is_word, self._context.words)):
            return []
        if not is_word(last):
            return rows
        is_borrowed = table.total("file.after_1", "workspace.after_1") > 0
        if script_of(last) != script:
            is_borrowed &= table.total("file.capitalised", "workspace.capitalised") > 0
        return [row for row in rows if not is_borrowed[row]]

    def _share_with_bare_word(self, possessive: str, chances: dict[str, float]) -> None:
        """A name that has come only as a possessive is as likely to come without it next."""
        bare, context = possessive[:-2], self._context
        if chances.get(bare, 0) >= chances[possessive] or not (uses := context.uses(possessive)):
            return
        is_rare = context.frequency(possessive) < _RARE_POSSESSIVE
        if is_rare and not context.draft.lexicon.count_of(bare):
            total = chances.get(bare, 0) + chances[possessive]
            share = (3 + context.uses(bare)) / (4 + context.uses(bare) + uses)
            chances[bare], chances[possessive] = total * share, total * (1 - share)
