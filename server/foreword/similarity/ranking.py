"""From scores to a short list, with the words that explain each match."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from foreword.similarity.documents import Documents
from foreword.similarity.features import Floats, feature_of, run_starts
from foreword.similarity.index import Vector

WEAKEST = 0.01
"""Documents that score less have no more in common than a stray word or two."""

MOST_TERMS = 6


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


def shared_words(query: Documents, vector: Vector, document: Documents) -> list[str]:
    """The words that do most to make two documents alike, in a form that both use if one is."""
    features = feature_of(document.terms[document.ids])
    ordered = np.sort(features)
    starts = run_starts(ordered)
    stems, counts = ordered[starts], np.diff(starts, append=len(ordered))
    shares = vector.weights_of(stems) * np.sqrt(counts)
    best = [stems[n] for n in np.argsort(-shares, kind="stable")[:MOST_TERMS] if shares[n]]

    def spellings(source: Documents, ids: list[int]) -> Iterator[str]:
        return (source.words[number].lower() for number in ids)

    own = feature_of(query.terms)
    words = []
    for stem in best:
        ours = list(spellings(query, np.flatnonzero(own == stem).tolist()))
        theirs = spellings(document, document.ids[features == stem].tolist())
        words.append(next((word for word in theirs if word in ours), ours[0]))
    return words
