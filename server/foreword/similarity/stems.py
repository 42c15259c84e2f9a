"""nltk's Snowball stemmers, loaded when the first word needs them."""

import sys
from collections.abc import Callable
from functools import cache


def stem(word: str) -> str:
    """The stem of a folded English or Russian word. Words in other scripts stay whole."""
    english, russian = _stemmers()
    if "а" <= word[-1] <= "я":
        # nltk stems a Latin transcription, so it would turn other letters into Russian ones.
        return russian(word) if all("а" <= letter <= "я" for letter in word) else word
    return english(word)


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
