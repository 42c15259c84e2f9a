"""The words that may fill a gap, with their chances, by the text before them."""

from collections.abc import Sequence
from typing import NamedTuple

from foreword.prediction.gap import Gap
from foreword.prediction.ranker import Ranker

_RARE_POSSESSIVE = 1e-5  # Commoner ones are mostly contractions: "it's", "let's".


class Word(NamedTuple):
    folded: str
    chance: float
    is_joined: bool = False
    """Whether it ends in the letters after the cursor, rather than standing before them."""


class WordRanking:
    def __init__(self, gap: Gap, ranker: Ranker) -> None:
        self._gap, self._ranker = gap, ranker

    def words(self, typed: str, ending: str = "", nominees: Sequence[str] = ()) -> list[Word]:
        """Best first, the typed letters included if they are a word. See `Gap.candidates`."""
        candidates = self._gap.candidates(typed, ending, nominees)
        if not candidates:
            return []
        found = self._ranker.probabilities(candidates.place, candidates.features)[:-1]
        chances = dict(zip(candidates.words, (found * candidates.may_offer).tolist(), strict=True))
        for word in candidates.words:
            if word.endswith("'s") and len(word) - 2 >= max(len(typed), 2):
                self._share_with_bare_word(word, chances)
        order = sorted(chances, key=chances.__getitem__, reverse=True)
        return [Word(word, chances[word]) for word in order if chances[word]]

    def _share_with_bare_word(self, possessive: str, chances: dict[str, float]) -> None:
        """A name that has come only as a possessive is as likely to come without it next."""
        bare, gap = possessive[:-2], self._gap
        if chances.get(bare, 0) >= chances[possessive] or not (uses := gap.uses(possessive)):
            return
        if gap.frequency(possessive) < _RARE_POSSESSIVE and not gap.draft.lexicon.count_of(bare):
            total = chances.get(bare, 0) + chances[possessive]
            share = (3 + gap.uses(bare)) / (4 + gap.uses(bare) + uses)
            chances[bare], chances[possessive] = total * share, total * (1 - share)
