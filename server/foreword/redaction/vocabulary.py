"""English words: the months, and which are everyday ones by the bundled model's counts."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foreword.ngram.model import Model

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_EVERYDAY = 2e-6


@lru_cache(maxsize=1 << 16)
def is_everyday_word(word: str) -> bool:
    """Whether it is common and usually has no capital: "hope" and "mill", but not "smith"."""
    return (
        share_of(word) >= _EVERYDAY and not _english().capitalised[_english().id_of(word.lower())]
    )


def share_of(word: str) -> float:
    """Its share of all words, in any letter case."""
    index = _english().words.find(word.lower())
    return float(_english().frequency[index]) if index >= 0 else 0


@cache
def _english() -> "Model":
    from foreword.ngram.model import MODELS, Model  # With numpy, it takes a tenth of a second.

    return Model.open(MODELS / "en.msgpack", installed=True)
