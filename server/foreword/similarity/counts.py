"""The textbook method: the cosine of raw stem counts, as R's quanteda computes it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from foreword.similarity.ranking import MOST_TERMS
from foreword.similarity.stems import stem
from foreword.similarity.stopwords import TEXTBOOK_STOP_WORDS

_TOKEN = re.compile(r"\w+(?:['.-]\w+|(?<=\d),\d+)*")
_NUMBER = re.compile(r"[\d.,]+")


def compare(query: str, others: Iterable[str]) -> Iterator[tuple[float, list[str]]]:
    """The cosine of `query` with each of the others, and the words that add most to it."""
    stem_once = cache(lambda word: stem(word.replace("ё", "е")))
    own, *rest = rows = [
        Counter(map(stem_once, _words(text))) for texts in ([query], others) for text in texts
    ]
    totals: Counter[str] = Counter()
    for row in rows:
        totals.update(row)
    spelling = {stem_once(word): word for word, _ in Counter(_words(query)).most_common()[::-1]}

    def norm(row: Counter[str]) -> float:
        return math.sqrt(sum(count**2 for term, count in row.items() if totals[term] >= 2))

    own_norm = norm(own)
    for row in rest:
        shared = Counter({term: count * own[term] for term, count in row.items() if term in own})
        score = shared.total() / (own_norm * norm(row)) if shared else 0
        yield score, [spelling[term] for term, _ in shared.most_common(MOST_TERMS)]


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    return [
        word
        for word in _TOKEN.findall(plain)
        if word.replace("ё", "е") not in TEXTBOOK_STOP_WORDS and not _NUMBER.fullmatch(word)
    ]
