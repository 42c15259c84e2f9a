"""Finding the corpus's own typos: words that are one slip away from a far commoner word.

With a dictionary, every kind of slip counts against a word that it does not list. Without one, only
swapped letters and lost apostrophes count, so that jargon and rare words stay.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain

import numpy as np

from foreword.arrays import Mask
from foreword.text.tokens import fold, is_word
from foreword_builder.vocabulary import Vocabulary

# How many times commoner the meant word must be than a slip of up to 4, 5 or 6, and more letters.
_Odds = Mapping[str, tuple[float, float, float]]
_WITHOUT_DICTIONARY: _Odds = {
    "apostrophe": (20, 20, 20),
    "swap": (10_000, 200, 200),
    "edge swap": (20_000, 20_000, 20_000),
}
_WITH_DICTIONARY: _Odds = {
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

_Slip = tuple[str, str, str]  # what was typed, what was meant, and the kind of slip


def find_typos(vocabulary: Vocabulary, dictionary: Collection[str]) -> Mask:
    words = vocabulary.words
    occurrences = dict(zip(words, vocabulary.occurrences.tolist(), strict=True))
    spellings = dict(zip(words, vocabulary.spellings, strict=True))
    listed = set(dictionary)
    listed.update([fold(word) for word in listed if word.islower() and not word.isascii()])
    slips = _lost_apostrophes_and_swaps(occurrences)
    odds = _WITHOUT_DICTIONARY
    if listed:
        unlisted = (word for word in words if word not in listed and spellings[word].islower())
        slips = chain(slips, _all_slips(occurrences, unlisted))
        odds = _WITH_DICTIONARY

    typos = np.zeros(len(words), np.bool_)
    for typed, meant, kind in slips:
        spelling = spellings[typed]
        length = 0 if len(typed) <= 4 else 1 if len(typed) <= 6 else 2
        if not kind or occurrences[meant] < odds[kind][length] * occurrences[typed]:
            continue
        # Dictionaries list "cant" and "wont", which are seldom what was meant.
        is_listed = (typed in listed or spelling in listed) and meant != typed[:-1] + "'t"
        is_name = not spelling.islower() and not _is_contraction(spelling, meant, kind)
        is_derived = kind in ("vowel", "letter", "edge") and _is_derived(typed, listed)
        if not (is_listed or is_name or is_derived):
            typos[bisect_left(words, typed)] = True
    return typos


def _lost_apostrophes_and_swaps(occurrences: Mapping[str, float]) -> Iterator[_Slip]:
    least = min(_WITHOUT_DICTIONARY["swap"])
    for meant, count in occurrences.items():
        if "'" in meant and (typed := meant.replace("'", "", 1)) in occurrences:
            yield typed, meant, "apostrophe"
        for n in range(len(meant) - 1) if count >= least else ():
            typed = meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :]
            if typed != meant and typed in occurrences:
                yield typed, meant, _kind_of_slip(typed, meant)


def _all_slips(occurrences: Mapping[str, float], suspects: Iterable[str]) -> Iterator[_Slip]:
    least = min(map(min, _WITH_DICTIONARY.values()))
    common = [word for word, count in occurrences.items() if count >= least and is_word(word)]
    commonest = sorted(common, key=occurrences.__getitem__)[-_LITTLE_WORDS:]
    little_words = [word for word in commonest if len(word) <= 2]
    near = defaultdict(list)
    for meant in common:
        for variant in _variants(meant):
            near[variant].append(meant)

    for typed in suspects:
        for variant in _variants(typed) if len(typed) > 1 else ():
            for meant in near.get(variant, ()):
                if occurrences[meant] >= least * occurrences[typed]:
                    yield typed, meant, _kind_of_slip(typed, meant)
        for little in little_words:
            rest = typed.removeprefix(little)
            if 2 < len(rest) < len(typed) and rest in occurrences:
                yield typed, rest, "space"


def _variants(word: str) -> list[str]:
    """The word, and the word without each letter. Words one slip apart have one in common."""
    return [word, *(word[:n] + word[n + 1 :] for n in range(len(word)))]


def _kind_of_slip(typed: str, meant: str) -> str:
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
