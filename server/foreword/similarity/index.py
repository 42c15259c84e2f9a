"""The cosine of a text with every document, over features weighted by their rarity."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from foreword.similarity.documents import Documents
from foreword.similarity.features import (
    BELOW_FEATURE,
    Floats,
    document_of,
    feature_of,
    postings_of,
    run_starts,
    strength_of,
)
from foreword.similarity.template import find_template
from foreword.similarity.terms import Hashes
from foreword.text.bulk import Offsets, ranges

# A feature that one document has to itself matches nothing. At full weight it would bury a
# document with an unusual vocabulary; at none, two files that share one word would score 100%.
_UNSHARED = 0.5
_BLOCK = 1 << 17


class Vector(NamedTuple):
    """A document's features in order, with weights of length one."""

    features: Hashes
    weights: Floats

    def weights_of(self, features: Hashes) -> Floats:
        """This vector's weights for `features`: zero for those that it lacks."""
        if not len(self.features):
            return np.zeros(len(features))
        at = self.features.searchsorted(features).clip(max=len(self.features) - 1)
        return np.where(self.features[at] == features, self.weights[at], 0)

    def cosine(self, other: "Vector") -> float:
        return float((self.weights * other.weights_of(self.features)).sum())


@dataclass(frozen=True)
class Index:
    postings: Hashes
    norms: Floats
    template: Hashes

    @classmethod
    def of(cls, documents: Documents) -> "Index":
        template = find_template(documents)
        blocks = (postings_of(block, template, first) for first, block in documents.blocks())
        postings = np.concatenate([np.zeros(0, np.uint64), *blocks])
        postings.sort()
        return cls(postings, _norms(postings, documents), template)

    def vector(self, document: Documents) -> Vector:
        """The vector of one document, which need not be in the index."""
        postings = postings_of(document, self.template)
        features = feature_of(postings)
        starts, stops = self._spans(features)
        weights = strength_of(postings) * self._rarity(stops - starts)
        return Vector(features, weights / np.sqrt((weights**2).sum()))

    def scores(self, query: Vector) -> Floats:
        """The cosine of `query` with each document."""
        starts, stops = self._spans(query.features)
        found = self.postings[ranges(starts, stops)]
        products = strength_of(found)
        products *= (query.weights * self._rarity(stops - starts)).repeat(stops - starts)
        sums = np.bincount(document_of(found), products, len(self.norms))
        return np.divide(sums, self.norms, out=np.zeros(len(sums)), where=self.norms > 0)

    def _spans(self, features: Hashes) -> tuple[Offsets, Offsets]:
        last = features | BELOW_FEATURE
        return self.postings.searchsorted(features), self.postings.searchsorted(last, "right")

    def _rarity(self, holders: Offsets) -> Floats:
        return _rarity(holders, int(np.count_nonzero(self.norms)))


def _rarity(holders: Offsets, documents: int) -> Floats:
    """The weight of features that this many of the documents have."""
    weights: Floats = np.log((max(documents, 1) + 1) / np.maximum(holders, 1))
    weights[holders < 2] *= _UNSHARED
    return weights


def _norms(postings: Hashes, documents: Documents) -> Floats:
    filled = np.zeros(len(documents), bool)
    # Blocks end between features, so that each sees all the holders of its own.
    blocks = np.split(postings, postings.searchsorted(feature_of(postings[_BLOCK::_BLOCK])))
    for block in blocks:
        filled[document_of(block)] = True
    rarities = _rarity(np.arange(len(documents) + 1), int(filled.sum()))
    squares = np.zeros(len(documents))
    for block in blocks:
        holders = np.diff(run_starts(feature_of(block)), append=len(block))
        weights = strength_of(block) * rarities[holders].repeat(holders)
        squares += np.bincount(document_of(block), weights**2, len(documents))
    return np.sqrt(squares)
