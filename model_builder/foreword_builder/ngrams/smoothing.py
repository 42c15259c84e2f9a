"""Interpolated modified Kneser-Ney smoothing.

With weights, an n-gram of count c and mean weight w holds w * (c - discount) of its context's
total w * c. Equal weights cancel, which leaves the textbook formula.
"""

from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword_builder.ngrams.counting import Counts

_SMALL_CORPUS_DISCOUNTS = (0.5, 1.0, 1.5)


class Smoothed(NamedTuple):
    """For each n-gram of one order: probability = share + backed_off."""

    shares: Floats
    backed_off: Floats


def counts_of_counts(counts: Ints) -> Ints:
    """How many n-grams have the count 1, 2, 3 and 4."""
    return np.array([np.count_nonzero(counts == count) for count in (1, 2, 3, 4)])


def discounts_from(tally: Ints) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more, given `counts_of_counts`."""
    if tally.all():
        ratio = tally[0] / (tally[0] + 2 * tally[1])
        found = [k - (k + 1) * ratio * tally[k] / tally[k - 1] for k in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0, *found], np.float32)
    return np.array([0, *_SMALL_CORPUS_DISCOUNTS], np.float32)


def smooth_unigrams(counts: Ints, weights: Array) -> Floats:
    """The lowest order, from how many distinct words come before each word."""
    discounts = discounts_from(counts_of_counts(counts))
    shares = weights * (counts - discounts.take(counts, mode="clip")) / (weights * counts).sum()
    probabilities: Floats = (shares + (1 - shares.sum()) / len(counts)).astype(np.float32)
    return probabilities


def smooth(table: Counts, discounts: Floats, lower: Floats) -> Smoothed:
    """One order, given the probabilities of the order below."""
    masses = table.weights * table.counts.astype(np.float32)
    taken = table.weights * discounts.take(table.counts, mode="clip")
    totals = np.bincount(table.contexts, masses)
    rests = (np.bincount(table.contexts, taken) / totals).astype(np.float32)
    return Smoothed(
        shares=np.divide(masses - taken, totals.astype(np.float32).take(table.contexts)),
        backed_off=rests.take(table.contexts) * lower.take(table.suffixes),
    )
