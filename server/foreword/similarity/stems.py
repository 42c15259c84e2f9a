"""nltk's Snowball stemmers, loaded when the first word needs them."""

import re
import sys
from collections.abc import Callable
from functools import cache

_RUSSIAN = re.compile("[а-я]+")
# Every suffix that the English stemmer acts on ends in one of these. A third of all words do not.
_ENGLISH_ENDINGS = (*"eilsy'", "ed", "ing", "er", "or", "ion", "ism", "ic", "nt")


def stem(word: str) -> str:
    """The stem of a folded English or Russian word. Words in other scripts stay whole."""
    if "а" <= word[-1] <= "я":
        # nltk stems a Latin transcription, so it would turn other letters into Russian ones.
        return _stemmers()[1](word) if _RUSSIAN.fullmatch(word) else word
    return _stemmers()[0](word) if word.endswith(_ENGLISH_ENDINGS) else word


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
