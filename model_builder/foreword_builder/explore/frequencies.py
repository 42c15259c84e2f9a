"""Counting runs of terms, and what their counts say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foreword.arrays import Ints
from foreword_builder.explore.terms import GAP

MOST_TERMS = 2**21 - 1
"""Three term numbers must fit one 64-bit key."""

_POINTS = 80


@dataclass(frozen=True)
class Entry:
    text: str
    count: int
    share: float


@dataclass(frozen=True)
class Coverage:
    """How much of a text its commonest entries make up."""

    total: int
    distinct: int
    for_50_percent: int
    for_90_percent: int
    curve: list[tuple[int, float]]


def count_runs(ids: Ints, length: int, base: int) -> tuple[Ints, Ints]:
    """Each distinct run of terms without a gap, as a number in `base`, and its count."""
    size = max(len(ids) - length + 1, 0)
    keys = np.zeros(size, np.int64)
    broken = np.zeros(size, np.bool_)
    for place in range(length):
        column = ids[place : place + size]
        keys *= base
        keys += column
        broken |= column == GAP
    keys = keys[~broken]
    return np.unique(keys, return_counts=True)


def commonest(keys: Ints, counts: Ints, length: int, names: Sequence[str], top: int) -> list[Entry]:
    """The `top` runs. Among equals, the one with the commoner first term comes first."""
    least = np.partition(counts, -top)[-top] if len(counts) > top else 0
    chosen = np.concatenate([np.flatnonzero(counts > least), np.flatnonzero(counts == least)[:top]])
    chosen = chosen[np.argsort(-counts[chosen], kind="stable")][:top]
    runs = np.transpose(np.unravel_index(keys[chosen], (len(names),) * length))
    total = int(counts.sum())
    return [
        Entry(" ".join(names[term] for term in run), count, count / total)
        for run, count in zip(runs, counts[chosen].tolist(), strict=True)
    ]


def coverage(counts: Ints) -> Coverage:
    covered = np.cumsum(np.sort(counts[counts > 0])[::-1])
    if not len(covered):
        return Coverage(0, 0, 0, 0, [])
    total = int(covered[-1])
    half, most = (int(np.searchsorted(covered, -(-total * part // 100))) + 1 for part in (50, 90))
    ranks = {half, most, *map(round, np.geomspace(1, len(covered), _POINTS).tolist())}
    curve = [(rank, int(covered[rank - 1]) / total) for rank in sorted(ranks)]
    return Coverage(total, len(covered), half, most, curve)
