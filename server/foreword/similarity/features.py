"""What documents are compared by: their stems, their names, and pairs of neighbouring stems.

A posting says that a document has a feature, and how often. It is one number, with the feature in
its high bits, so sorting postings is all that it takes to build an inverted index.
"""

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Offsets, run_starts
from foreword.similarity.documents import Documents
from foreword.similarity.template import in_template
from foreword.similarity.terms import BREAK, CAPITAL, SKIP, Hashes

Floats = NDArray[np.float64]

_COUNT_BITS = 6
_DOCUMENT_BITS = 18
MOST_DOCUMENTS = 1 << _DOCUMENT_BITS
BELOW_FEATURE = np.uint64((1 << _COUNT_BITS + _DOCUMENT_BITS) - 1)
_COUNT = np.uint64((1 << _COUNT_BITS) - 1)

# What one occurrence adds to a feature's count. Names, of one word or two, count as stems too.
_STEM, _NAME, _TITLE_FACTOR = 3, 1, 3
# Counts are kept in quarters of a doubling, and weigh a little more than their square root.
_STEPS = 4
_STRENGTHS = (2 ** (np.arange(1 << _COUNT_BITS) / _STEPS)) ** 0.55
_PAIR_SALT, _NAME_SALT = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


def postings_of(documents: Documents, template: Hashes, first: int = 0) -> Hashes:
    """The sorted postings of documents that are numbered from `first`."""
    tokens = documents.terms.take(documents.ids)
    kept = np.flatnonzero(tokens != SKIP)
    terms = tokens[kept]
    lengths = np.diff(kept.searchsorted(documents.starts))
    numbers = np.arange(len(documents)).repeat(2)
    if len(template) and len(terms):
        terms[in_template(terms, numbers.repeat(lengths), template)] = BREAK
    factors = np.tile([_TITLE_FACTOR, 1], len(documents))
    where = ((numbers + first) << _COUNT_BITS | factors).astype(np.uint64).repeat(lengths)

    is_stem = terms > BREAK
    stems = np.flatnonzero(is_stem)
    pairs = np.flatnonzero(is_stem[:-1] & is_stem[1:])
    has_capital = (terms & CAPITAL).astype(bool)
    long_names = np.flatnonzero(has_capital[:-1] & has_capital[1:])
    names = np.flatnonzero(has_capital)
    names = names[tokens[kept[names] - 1] != BREAK]  # a sentence's first capital names nothing
    terms &= ~CAPITAL
    kinds = (
        (terms[stems], stems, _STEM),
        (terms[pairs] * _PAIR_SALT + terms[pairs + 1], pairs, _STEM),
        (terms[names] * _NAME_SALT, names, _NAME),
        (terms[long_names] * _NAME_SALT + terms[long_names + 1], long_names, _NAME),
    )
    occurrences = []
    for hashes, at, weight in kinds:
        place = where[at]
        occurrences.append(feature_of(hashes) | place + (place & _COUNT) * np.uint64(weight - 1))
    return _counted(np.concatenate(occurrences))


def _counted(occurrences: Hashes) -> Hashes:
    """One posting for each feature in each document."""
    occurrences.sort()
    keys = occurrences & ~_COUNT
    starts = run_starts(keys)
    counts = np.add.reduceat(occurrences & _COUNT, starts).astype(np.float32)
    steps = np.minimum(np.log2(counts) * _STEPS + 0.5, int(_COUNT))
    postings: Hashes = keys[starts] | steps.astype(np.uint64)
    return postings


def feature_of(hashes: Hashes) -> Hashes:
    """The feature of a posting, or that of a term's stem."""
    return hashes & ~BELOW_FEATURE


def document_of(postings: Hashes) -> Offsets:
    return ((postings & BELOW_FEATURE) >> np.uint64(_COUNT_BITS)).view(np.int64)


def strength_of(postings: Hashes) -> Floats:
    return _STRENGTHS.take((postings & _COUNT).view(np.int64), mode="wrap")
