"""nltk's Snowball stemmers, loaded when the first word needs them."""

import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache

_RUSSIAN = re.compile("[а-я]+")
_RUSSIAN_HEAD = re.compile(".*[бджзкпрф]")  # No suffix has one of these letters.
_SYLLABLE_END = re.compile("[аеиоуыэюя][^аеиоуыэюяй]|й")
# Every suffix that the English stemmer acts on ends in one of these. A third of all words do not.
_ENGLISH_ENDINGS = (*"eilsy'", "ed", "ing", "er", "or", "ion", "ism", "ic", "nt")


def stem(word: str) -> str:
    """The stem of a folded English or Russian word. Words in other scripts stay whole."""
    if "а" <= word[-1] <= "я":
        # nltk stems a Latin transcription, so it would turn other letters into Russian ones.
        return _russian_stem(word) if _RUSSIAN.fullmatch(word) else word
    return _stemmers()[0](word) if word.endswith(_ENGLISH_ENDINGS) else word


def _russian_stem(word: str) -> str:
    """nltk takes 40 µs a word, so words that it must cut alike share one call.

    All that the stemmer sees of a word's head is whether it has no, one or more closed syllables.
    """
    if not (head := _RUSSIAN_HEAD.match(word)):
        return _stemmers()[1](word)
    stand_in = "б" + "аб" * min(2, len(_SYLLABLE_END.findall(head[0])))
    return head[0] + _remembered_russian(stand_in + word[head.end() :])[len(stand_in) :]


@lru_cache(maxsize=1 << 15)
def _remembered_russian(word: str) -> str:
    return _stemmers()[1](word)


@cache
def _stemmers() -> tuple[Callable[[str], str], Callable[[str], str]]:
    # nltk imports these if they are installed: a second and 80 MB that stemming has no use for.
    barred = [name for name in ("scipy", "sklearn") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(barred))  # type: ignore[arg-type]
    try:
        from nltk.stem.snowball import EnglishStemmer, RussianStemmer
    finally:
        for name in barred:
            sys.modules.pop(name, None)
    return EnglishStemmer().stem, RussianStemmer().stem
