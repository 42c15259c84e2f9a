"""The models on hand, and which of them suits the text at the cursor."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from foreword.errors import ForewordError
from foreword.ngram.container import Damaged
from foreword.ngram.model import MODELS, Level, Model
from foreword.prediction.lstm import Lstm
from foreword.prediction.scripts import likely_script, script_of
from foreword.text.tokens import fold

_BUNDLED = {"LATIN": "en", "CYRILLIC": "ru"}
# A letter is a word, and no initial or part of "a.m.", if it is common and seldom has a full stop.
_LETTER_WORD_FREQUENCY, _LETTER_WORD_STOPS = 5e-4, 0.2

# The log odds that a word adds for a model's language, by the least frequency that earns them.
_ODDS = ((1e-4, 1.3), (5e-6, 0.5), (1e-12, -0.6), (0.0, -2.2))
_PRIOR, _SURE, _HOPELESS = 2.5, 6.0, -5.0
_SMALL_VOCABULARY = 20_000  # A model below this lacks ordinary words; that proves nothing.


class Language:
    """A model, ready to predict with."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.code = model.language.partition("-")[0].lower()
        self.lstm = Lstm.of(model)
        self.script = script_of(model.words[int(np.argmax(model.frequency * model.offerable))])
        self.id_of = lru_cache(maxsize=4096)(model.id_of)
        self.is_letter_word = lru_cache(maxsize=256)(self._is_letter_word)
        self._odds = lru_cache(maxsize=1024)(self._word_odds)

    @classmethod
    def open(cls, path: Path, installed: bool = False) -> Self:
        try:
            return cls(Model.open(path, installed))
        except (Damaged, ValueError) as error:
            raise ForewordError(f"{path}: the model is damaged: {error}") from error

    def odds(self, words: Sequence[str]) -> float:
        """The log odds that text ending in these words, as written, is in this language."""
        odds = _PRIOR
        for word in words:
            odds = max(min(odds + self._odds(word), _SURE), _HOPELESS)
        return odds if len(self.model.words) >= _SMALL_VOCABULARY else max(odds, 0.0)

    def is_typo(self, word: str) -> bool:
        number = self.id_of(word)
        return number != self.model.unknown and not self.model.offerable[number]

    def frequency(self, token: str) -> float:
        """A folded token's share of ordinary text; 0 if the model lacks it."""
        number = self.id_of(token)
        return self.model.frequency.item(number) if number != self.model.unknown else 0.0

    def is_capitalised(self, word: str) -> bool:
        return bool(self.model.capitalised[self.id_of(word)])

    def levels(self, context: Sequence[str]) -> list[Level]:
        return self.model.levels([*map(self.id_of, context[1 - self.model.order :])])

    def chance(self, context: Sequence[str], *tokens: str) -> float:
        """The n-grams' probability that any of these folded tokens follows `context`."""
        ids = np.array([*map(self.id_of, tokens)])
        found = self.model.interpolate(self.levels(context), ids[ids != self.model.unknown])
        return float(found[-1].sum())

    def _is_letter_word(self, letter: str) -> bool:
        is_common = self.frequency(letter) >= _LETTER_WORD_FREQUENCY
        return is_common and self.chance([letter], ".") < _LETTER_WORD_STOPS

    def _word_odds(self, word: str) -> float:
        frequency = self.frequency(fold(word))
        odds = next(odds for least, odds in _ODDS if frequency >= least)
        if len(word) < 3:  # short words are shared by many languages
            return odds / 2
        return odds if word.islower() else max(odds, odds / 8)  # and so are names


class Languages:
    """The user's own models, then the bundled ones of other languages, opened when needed."""

    def __init__(self, own: Sequence[Language] = (), bundled: bool = True) -> None:
        self._own = own
        replaced = {language.code for language in own}
        self._bundled = {
            s: code for s, code in _BUNDLED.items() if bundled and code not in replaced
        }
        self._last_script = own[0].script if own else next(iter(_BUNDLED))

    def script_at(self, context: Sequence[str]) -> str:
        """The script that the next word is likely to be in."""
        self._last_script = likely_script(context, self._frequency) or self._last_script
        return self._last_script

    def choose(self, script: str, context: Sequence[str]) -> Language | None:
        """The model for a word in `script` after `context`, or None if no model fits the text."""
        words = [token for token in context if script_of(token) == script]
        fitting = self._written_in(script)
        odds = [language.odds(words) for language in fitting]
        return fitting[odds.index(max(odds))] if odds and max(odds) >= 0 else None

    def _written_in(self, script: str) -> list[Language]:
        found = [language for language in self._own if language.script == script]
        if script in self._bundled:
            found.append(_open_bundled(self._bundled[script]))
        return found

    def _frequency(self, word: str) -> float | None:
        """How common a word is in the models of its script, or None if it looks like a name."""
        folded, languages = fold(word), self._written_in(script_of(word))
        frequency = max((language.frequency(folded) for language in languages), default=0.0)
        is_name = not frequency or any(language.is_capitalised(folded) for language in languages)
        if languages and is_name and word[0].isupper() and len(word) > 1:
            return None
        return frequency


@cache
def _open_bundled(code: str) -> Language:
    return Language.open(MODELS / f"{code}.msgpack", installed=True)
