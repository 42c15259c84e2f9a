"""Sentences, headings and labels that nearly every document has, and that make none alike."""

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Offsets
from foreword.similarity.documents import Documents
from foreword.similarity.terms import BREAK, CAPITAL, Hashes

_SAMPLE = 100  # documents to look at
_SHARE = 0.75  # a template is in more than this share of them
_FEWEST = 3  # in two documents, shared text cannot be told from a shared subject
_LONGEST = 300  # terms; documents that share more than this are drafts of one text


def find_template(documents: Documents) -> Hashes:
    """The hashes of the template's sentences."""
    filled = np.flatnonzero(documents.lengths)
    sample = filled[:: 1 + len(filled) // _SAMPLE].tolist()
    if len(sample) < _FEWEST:
        return np.zeros(0, np.uint64)
    found, sizes = [], []
    for number in sample:
        terms = documents.terms[documents.between(number, number + 1).ids]
        hashes, starts = _sentences(terms)
        distinct, first = np.unique(hashes, return_index=True)
        found.append(distinct)
        sizes.append(np.add.reduceat(terms > BREAK, starts)[first])
    hashes, first, counts = np.unique(np.concatenate(found), return_index=True, return_counts=True)
    shared = (counts > _SHARE * len(sample)) & (hashes != 0)
    template: Hashes = hashes[shared & (np.concatenate(sizes)[first][shared].sum() <= _LONGEST)]
    return template


def in_template(terms: Hashes, document: Offsets, template: Hashes) -> NDArray[np.bool_]:
    """Which terms to leave out. A document that is nothing but the template keeps it."""
    hashes, starts = _sentences(terms)
    inside = np.isin(hashes, template).repeat(np.diff(starts, append=len(terms))) & (terms > BREAK)
    has_more = np.bincount(document, ~inside & (terms > BREAK)) > 0
    return np.logical_and(inside, has_more[document])


def _sentences(terms: Hashes) -> tuple[Hashes, Offsets]:
    """Each sentence's hash and start. Every text opens with a break, so none is missed."""
    breaks = terms == BREAK
    starts = np.flatnonzero(breaks)
    return np.add.reduceat((terms & ~CAPITAL) * ~breaks, starts), starts
