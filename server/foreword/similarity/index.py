"""The cosine of a text with every document, over features weighted by their rarity."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foreword.arrays import Offsets, run_starts
from foreword.similarity.documents import Documents
from foreword.similarity.features import (
    BELOW_FEATURE,
    Floats,
    document_of,
    feature_of,
    postings_of,
    strength_of,
)
from foreword.similarity.template import find_template
from foreword.similarity.terms import Hashes

# A feature that one document has to itself matches nothing. At full weight it would bury a
# document with an unusual vocabulary; at none, two files that share one word would score 100%.
# The floor is for workspaces of a few files, where chance would otherwise score high.
_UNSHARED, _UNSHARED_FLOOR = 0.3, 0.8
_BLOCK = 1 << 15  # postings at a time, so that working arrays stay in the processor's cache


class Vector(NamedTuple):
    """A document's features in order. Its weights have a length of one."""

    features: Hashes
    weights: Floats
    rarities: Floats
    starts: Offsets
    stops: Offsets
    """With `starts`, where in the index each feature's postings are."""

    def shares(self, features: Hashes, strengths: Floats) -> Floats:
        """What each of another document's features adds to the cosine, before its length counts."""
        if not len(self.features):
            return np.zeros(len(features))
        at = np.minimum(self.features.searchsorted(features), len(self.features) - 1)
        shares: Floats = (self.features[at] == features) * self.weights[at] * self.rarities[at]
        return shares * strengths

    def cosine(self, other: "Vector") -> float:
        return float(self.shares(other.features, other.weights / other.rarities).sum())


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
        starts = self.postings.searchsorted(features)
        stops = self.postings.searchsorted(features | BELOW_FEATURE, "right")
        rarities = _rarity(stops - starts, int(np.count_nonzero(self.norms)))
        weights = strength_of(postings) * rarities
        return Vector(features, weights / np.sqrt((weights**2).sum()), rarities, starts, stops)

    def scores(self, query: Vector) -> Floats:
        """The cosine of `query` with each document."""
        lengths, factors = query.stops - query.starts, query.weights * query.rarities
        lists = list(map(slice, query.starts.tolist(), query.stops.tolist()))
        sums = np.zeros(len(self.norms))
        bounds = [*run_starts(np.cumsum(lengths) // _BLOCK).tolist(), len(lists)]
        for first, stop in pairwise(bounds):
            found = np.concatenate([self.postings[part] for part in lists[first:stop]])
            products = strength_of(found)
            products *= factors[first:stop].repeat(lengths[first:stop])
            sums += np.bincount(document_of(found), products, len(sums))
        return np.divide(sums, self.norms, out=np.zeros(len(sums)), where=self.norms > 0)


def _rarity(holders: Offsets, documents: int) -> Floats:
    """The weight of features that this many of the documents have."""
    unshared = max(_UNSHARED * np.log(documents + 1), _UNSHARED_FLOOR)
    return np.where(holders < 2, unshared, np.log((documents + 1) / np.maximum(holders, 1)))


def _norms(postings: Hashes, documents: Documents) -> Floats:
    filled = np.zeros(len(documents), bool)
    step = max(_BLOCK, 4 * len(documents))
    # Blocks end between features, so that each sees all the holders of its own.
    blocks = np.split(postings, postings.searchsorted(feature_of(postings[step::step])))
    for block in blocks:
        filled[document_of(block)] = True
    rarities = _rarity(np.arange(len(documents) + 1), int(filled.sum()))
    squares = np.zeros(len(documents))
    for block in blocks:
        holders = np.diff(run_starts(feature_of(block)), append=len(block))
        weights = strength_of(block) * rarities[holders].repeat(holders)
        squares += np.bincount(document_of(block), weights**2, len(documents))
    return np.sqrt(squares)
