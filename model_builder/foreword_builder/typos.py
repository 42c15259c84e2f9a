"""Finding the corpus's own typos: words that are one slip away from a far commoner word.

With a dictionary, every kind of slip counts against a word that it does not list. Without one, only
swapped letters and lost apostrophes count, so that jargon and rare words stay.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from foreword.ngram.arrays import Mask
from foreword.text.tokens import fold, is_word
from foreword_builder.vocabulary import Vocabulary

# How many times commoner the meant word must be than a slip of up to 4, 5 or 6, and more letters.
Odds = Mapping[str, tuple[float, float, float]]
_WITHOUT_DICTIONARY: Odds = {
    "apostrophe": (20, 20, 20),
    "swap": (10_000, 200, 200),
    "edge swap": (20_000, 20_000, 20_000),
}
_WITH_DICTIONARY: Odds = {
    "apostrophe": (4, 4, 4),
    "swap": (500, 20, 8),
    "edge swap": (500, 100, 30),
    "double": (500, 20, 5),
    "vowel": (2000, 100, 15),
    "letter": (2000, 200, 50),
    "edge": (2000, 1000, 200),
    "space": (100, 100, 100),
}
_VOWELS = frozenset("aeiouyаеиоуыэюя")
_ENDINGS = ("s", "r", "rs", "er", "ers", "ed", "ing", "ings")
_LITTLE_WORDS = 30


def find_typos(vocabulary: Vocabulary, dictionary: Collection[str]) -> Mask:
    occurrences = dict(zip(vocabulary.words, vocabulary.occurrences.tolist(), strict=True))
    listed = set(dictionary)
    listed.update([fold(word) for word in listed if word.islower() and not word.isascii()])
    odds = _WITH_DICTIONARY if listed else _WITHOUT_DICTIONARY
    neighbours = _Neighbours(occurrences, odds)

    def is_typo(word: str, spelling: str) -> bool:
        if word in listed or spelling in listed:
            # Dictionaries list "cant" and "wont", which are seldom what was meant.
            contracted = occurrences.get(word[:-1] + "'t", 0) if word.endswith("nt") else 0
            return bool(contracted > 15 * occurrences[word])
        length = 0 if len(word) <= 4 else 1 if len(word) <= 6 else 2
        for meant, kind in neighbours.of(word):
            if not spelling.islower() and not _is_contraction(spelling, meant, kind):
                continue  # a name
            if kind in ("vowel", "letter", "edge") and _is_derived(word, listed):
                continue
            if occurrences[meant] >= odds[kind][length] * occurrences[word]:
                return True
        return False

    suspects = zip(vocabulary.words, vocabulary.spellings, strict=True)
    return np.array([is_word(word) and is_typo(word, spelling) for word, spelling in suspects])


class _Neighbours:
    """Finds the common words that a word may be a slip for, by keys that the two have in common."""

    def __init__(self, occurrences: Mapping[str, float], odds: Odds) -> None:
        self._kinds = odds.keys()
        self._keys = _without_each_letter if "letter" in odds else _letters
        least = min(map(min, odds.values()))
        self._common = {w: n for w, n in occurrences.items() if n >= least and is_word(w)}
        commonest = sorted(self._common, key=self._common.__getitem__)[-_LITTLE_WORDS:]
        self._little = [word for word in commonest if len(word) <= 2 and "space" in odds]
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for word in self._common:
            for key in self._keys(word):
                self._by_key[key].append(word)
        self._occurrences = occurrences
        self._least = least

    def of(self, word: str) -> Iterator[tuple[str, str]]:
        """Each word that may have been meant, with the kind of slip."""
        least = self._least * self._occurrences[word]
        for key in self._keys(word) if len(word) > 1 else ():
            for meant in self._by_key.get(key, ()):
                if self._common[meant] >= least and (kind := _slip(word, meant)) in self._kinds:
                    yield meant, kind
        for little in self._little:
            rest = word.removeprefix(little)
            if 2 < len(rest) < len(word) and rest in self._common:
                yield rest, "space"


def _letters(word: str) -> list[str]:
    return ["".join(sorted(word.replace("'", "")))]


def _without_each_letter(word: str) -> list[str]:
    return [word, *(word[:n] + word[n + 1 :] for n in range(len(word)))]


def _slip(typed: str, meant: str) -> str:
    """The kind of single slip that turns `meant` into `typed`; "" if there is none."""
    start = _common_start(typed, meant)
    end = _common_start(typed[start:][::-1], meant[start:][::-1])
    wrong, right = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if len(wrong) == 2 and wrong == right[::-1]:
        return "swap" if start and end else "edge swap"
    if len(wrong) > 1 or len(right) > 1 or wrong == "'" or {wrong, right} == {"s", "z"}:
        return ""
    if (wrong, right) == ("", "'"):
        return "apostrophe"
    if start and wrong + right == typed[start - 1]:
        return "double"
    if not start or not end:
        return "edge"
    return "vowel" if _VOWELS.issuperset(wrong + right) else "letter"


def _common_start(one: str, other: str) -> int:
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _is_contraction(spelling: str, meant: str, kind: str) -> bool:
    """Whether a word with capitals is like "Im" or "Dont", and not like "ID" or "the Johnsons"."""
    return kind == "apostrophe" and not spelling.isupper() and not meant.endswith("'s")


def _is_derived(word: str, listed: Collection[str]) -> bool:
    """Whether this is a listed word with an ending, as "sharding" is."""
    return any(len(stem := word.removesuffix(end)) > 2 and stem in listed for end in _ENDINGS)
