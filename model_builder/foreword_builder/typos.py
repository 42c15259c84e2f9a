"""Finding the corpus's own typos: words that are one slip away from a far commoner word.

A dictionary lets every kind of slip count. Without one, only those kinds count that seldom lead
from one real word to another, so that jargon and rare words stay.
"""

from collections import defaultdict
from collections.abc import Collection
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from foreword.ngram.arrays import Mask
from foreword.text.tokens import fold, is_word
from foreword_builder.vocabulary import Vocabulary

_NEVER = float("inf")
_VOWELS = frozenset("aeiouyаеиоуыэюя")


class _Odds(NamedTuple):
    """How many times commoner a word must be than its slip, by the slip's length."""

    short: float  # up to 4 letters
    middling: float  # 5 or 6
    long: float


_WITH_DICTIONARY = {
    "apostrophe": _Odds(4, 4, 4),
    "swap": _Odds(200, 10, 5),
    "double": _Odds(200, 10, 5),
    "vowel": _Odds(500, 30, 10),
    "letter": _Odds(500, 100, 15),
    "edge": _Odds(500, 300, 100),
}
_WITHOUT_DICTIONARY = {
    "apostrophe": _Odds(20, 20, 20),
    "swap": _Odds(2000, 100, 25),
    "double": _Odds(_NEVER, 200, 40),
    "vowel": _Odds(_NEVER, _NEVER, 50),
    "letter": _Odds(_NEVER, _NEVER, 200),
    "edge": _Odds(_NEVER, _NEVER, _NEVER),
}


def find_typos(vocabulary: Vocabulary, dictionary: Collection[str]) -> Mask:
    odds = _WITH_DICTIONARY if dictionary else _WITHOUT_DICTIONARY
    least = min(min(kind) for kind in odds.values())
    listed = set(dictionary)
    listed_in_lower_case = {fold(word) for word in listed if word.islower()}
    occurrences: list[float] = vocabulary.occurrences.tolist()
    words = vocabulary.words

    near: dict[str, list[int]] = defaultdict(list)
    for common in np.flatnonzero(vocabulary.occurrences >= least).tolist():
        if is_word(words[common]):
            for variant in _variants(words[common]):
                near[variant].append(common)

    typos = np.zeros(len(words), np.bool_)
    for index, (word, spelling) in enumerate(zip(words, vocabulary.spellings, strict=True)):
        if len(word) < 2 or not is_word(word) or word in listed_in_lower_case or spelling in listed:
            continue
        is_name = not spelling.islower()
        size = 0 if len(word) <= 4 else 1 if len(word) <= 6 else 2
        for variant in (word,) if is_name else _variants(word):
            for common in near.get(variant, ()):
                ratio = occurrences[common] / occurrences[index]
                if ratio >= least and (kind := _slip(word, words[common])):
                    if is_name and (kind != "apostrophe" or spelling.isupper()):
                        continue
                    if ratio >= odds[kind][size]:
                        typos[index] = True
                        WHY[word] = (words[common], kind, int(ratio), int(occurrences[index]))
    return typos


WHY = {}


def _variants(word: str) -> list[str]:
    """The word, and the word without each letter. Words one slip apart have one in common."""
    return [word, *(word[:n] + word[n + 1 :] for n in range(len(word)))]


def _slip(typed: str, meant: str) -> str | None:
    """The kind of single slip that turns `meant` into `typed`, if there is one."""
    start = len(commonprefix([typed, meant]))
    end = len(commonprefix([typed[start:][::-1], meant[start:][::-1]]))
    wrong, right = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if len(wrong) == 2 and wrong == right[::-1]:
        return "swap"
    if len(wrong) > 1 or len(right) > 1:
        return None
    if wrong + right == "'":
        return "apostrophe" if right else None
    if start and wrong + right == typed[start - 1]:
        return "double"
    if not start or not end:
        return "edge"
    return "vowel" if _VOWELS.issuperset(wrong + right) else "letter"
