"""Which script the next word will be in, where a text mixes two."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from foreword.text.tokens import PARAGRAPH, is_word

_SENTENCE_BREAKS = frozenset((PARAGRAPH, *".!?"))
_OPENING, _CLOSING = frozenset("“(["), frozenset("”)]")

# Each word votes for its script. Names and terms are borrowed freely; grammar is not.
_NAME, _CONTENT_WORD, _FUNCTION_WORD, _FIRST_WORD = 0.02, 0.25, 2.0, 2.0
_FUNCTION_WORD_FREQUENCY = 1e-3
_PER_WORD, _PER_SENTENCE = 0.85, 0.1  # what is left of a vote, further back


def script_of(token: str) -> str:
    """The first word of the Unicode name of a word's first letter, as in "LATIN"."""
    return _script_of_letter(token[0])


@lru_cache(maxsize=1024)
def _script_of_letter(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0] if letter.isalpha() else ""


def likely_script(context: Sequence[str], frequency: Callable[[str], float | None]) -> str | None:
    """The script that goes on after these tokens, or None if there is no word among them.

    `frequency` gives a word's frequency in its own language, or None for a name.
    """
    scripts = {*map(script_of, context)} - {""}
    if len(scripts) < 2:
        return next(iter(scripts), None)
    votes: dict[str, float] = defaultdict(float)
    weight, depth, has_voted, name_script = 1.0, 0, False, ""
    for index in reversed(range(len(context))):
        token = context[index]
        depth = (
            0 if token == PARAGRAPH else max(depth + (token in _CLOSING) - (token in _OPENING), 0)
        )
        if token in _SENTENCE_BREAKS and has_voted:
            weight, has_voted = weight * _PER_SENTENCE, False
        elif is_word(token):
            vote, script = (
                _vote(token, _opens_sentence(context, index), frequency),
                script_of(token),
            )
            # A finished quotation is borrowed too, and so is the "of" inside a name.
            if depth or (vote == _FUNCTION_WORD and script == name_script):
                vote = _NAME
            votes[script] += weight * vote
            name_script = script if vote == _NAME else ""
            if vote != _NAME:
                weight, has_voted = weight * _PER_WORD, True
    return max(votes, key=votes.__getitem__)


def _opens_sentence(context: Sequence[str], index: int) -> bool:
    return index > 0 and context[index - 1] in _SENTENCE_BREAKS | _OPENING


def _vote(word: str, is_first: bool, frequency: Callable[[str], float | None]) -> float:
    is_capitalised = not word.islower() and len(word) > 1
    if (is_capitalised and not is_first) or (found := frequency(word)) is None:
        return _NAME
    vote = _FUNCTION_WORD if found >= _FUNCTION_WORD_FREQUENCY else _CONTENT_WORD
    return vote + _FIRST_WORD if is_first and word[0].isupper() else vote
