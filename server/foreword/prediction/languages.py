"""The models on hand, and which of them suits the text at the cursor."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from foreword.errors import ForewordError
from foreword.ngram.container import Damaged
from foreword.ngram.model import Model
from foreword.prediction.network import Network
from foreword.text.tokens import PARAGRAPH, fold, is_word

MODELS = Path(__file__).parent.parent / "models"
_BUNDLED = {"LATIN": "en", "CYRILLIC": "ru"}
_SENTENCE_BREAKS = frozenset((PARAGRAPH, *".!?"))

# The log odds that a word adds for a model's language, by the least frequency that earns them.
_ODDS = ((1e-4, 1.3), (5e-6, 0.5), (1e-12, -0.6), (0.0, -2.2))
_PRIOR, _SURE, _HOPELESS = 2.5, 6.0, -5.0
_SMALL_VOCABULARY = 20_000  # A model below this lacks ordinary words; that proves nothing.


class Entry(NamedTuple):
    """What a model knows of one word, as numbers to gather into an array."""

    number: int
    capitalised: bool
    tail: int
    head: int
    own: int


class Language:
    """A model, ready to predict with."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.network = Network(model.attachments, len(model.words)) if model.attachments else None
        self.script = script_of(model.words[int(np.argmax(model.frequency * model.offerable))])
        self.non_words = np.flatnonzero(~model.offerable)
        self.entry = lru_cache(maxsize=4096)(self._entry)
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
        number = self.entry(word).number
        return number != self.model.unknown and not self.model.offerable[number]

    def _word_odds(self, word: str) -> float:
        number = self.entry(fold(word)).number
        frequency = self.model.frequency.item(number) if number != self.model.unknown else 0
        odds = next(odds for least, odds in _ODDS if frequency >= least)
        if len(word) < 3:  # short words are shared by many languages
            return odds / 2
        return odds if word.islower() else max(odds, odds / 8)  # and so are names

    def _entry(self, word: str) -> Entry:
        number = self.model.id_of(word)
        rows = self.network.rows(word, number) if self.network else (0, 0, 0)
        return Entry(number, self.model.spelling(number)[0].isupper(), *rows)


class Languages:
    """The user's own models, then the bundled ones of other languages, opened when needed."""

    def __init__(self, own: Sequence[Language] = (), bundled: bool = True) -> None:
        self._own = own
        replaced = {language.model.language.partition("-")[0].lower() for language in own}
        self._bundled = {
            s: code for s, code in _BUNDLED.items() if bundled and code not in replaced
        }
        self._last_script = own[0].script if own else next(iter(_BUNDLED))

    def script_at(self, context: Sequence[str]) -> str:
        """The script that the next word is likely to be in. One foreign term does not turn it."""
        scripts: list[str] = []
        for token in reversed(context):
            if len(scripts) == 3 or (scripts and token in _SENTENCE_BREAKS):
                break
            if is_word(token):
                scripts.append(script_of(token))
        if scripts:
            self._last_script = max(scripts, key=scripts.count)
        return self._last_script

    def choose(self, script: str, context: Sequence[str]) -> Language | None:
        """The model for a word in `script` after `context`, or None if no model fits the text."""
        words = [token for token in context if script_of(token) == script]
        fitting = [language for language in self._own if language.script == script]
        if script in self._bundled:
            fitting.append(_open_bundled(self._bundled[script]))
        odds = [language.odds(words) for language in fitting]
        return fitting[odds.index(max(odds))] if odds and max(odds) >= 0 else None


@cache
def _open_bundled(code: str) -> Language:
    return Language.open(MODELS / f"{code}.msgpack", installed=True)


def script_of(token: str) -> str:
    """The first word of the Unicode name of a word's first letter, as in "LATIN"."""
    return _script_of_letter(token[0])


@lru_cache(maxsize=1024)
def _script_of_letter(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0] if letter.isalpha() else ""
