"""From scores to a short list, with the words that explain each match."""

from typing import NamedTuple

import numpy as np

from foreword.arrays import run_starts
from foreword.similarity.documents import Documents
from foreword.similarity.features import Floats, feature_of
from foreword.similarity.index import Vector
from foreword.text.bulk import Ids

WEAKEST = 0.01
"""Documents that score less have no more in common than a stray word or two."""

MOST_TERMS = 6
_OPENING = 20_000  # tokens of a book-length match that are searched for shared words first


class Match(NamedTuple):
    path: str
    title: str
    score: float
    terms: list[str]


def best_first(scores: Floats, paths: list[str], limit: int) -> list[int]:
    """The numbers of the best documents. Equal scores go in the order of their paths."""
    floor = np.partition(scores, -limit)[-limit] if len(scores) > limit else 0
    numbers = np.flatnonzero(scores >= max(floor, WEAKEST)).tolist()
    return sorted(numbers, key=lambda number: (-scores[number], paths[number]))[:limit]


class Explainer:
    """Finds the words that do most to make a document like the query."""

    def __init__(self, query: Documents, vector: Vector) -> None:
        self._vector = vector
        self._spellings: dict[int, list[str]] = {}
        used = np.flatnonzero(np.bincount(query.ids))
        for word, stem in zip(used.tolist(), feature_of(query.terms[used]).tolist(), strict=True):
            self._spellings.setdefault(stem, []).append(query.words[word].lower())

    def shared_words(self, document: Documents) -> list[str]:
        """Each in a form that both texts use, or else in the query's."""
        opening = self._shared(document, document.ids[:_OPENING])
        if len(opening) > 1 or len(document.ids) <= _OPENING:
            return opening
        return self._shared(document, document.ids)

    def _shared(self, document: Documents, ids: Ids) -> list[str]:
        features = feature_of(document.terms.take(ids))
        order = features.argsort()
        ordered = features[order]
        starts = run_starts(ordered)
        stops = np.append(starts[1:], len(ordered))
        shares = self._vector.shares(ordered[starts], np.sqrt(stops - starts))
        words = []
        for n in (-shares).argsort()[: min(MOST_TERMS, np.count_nonzero(shares))].tolist():
            ours = self._spellings.get(int(ordered[starts[n]]), [])
            if len(ours) > 1:
                forms = set(ids[order[starts[n] : stops[n]]].tolist())
                theirs = {document.words[word].lower() for word in forms}
                ours = [word for word in ours if word in theirs] or ours
            words += ours[:1]
        return words
