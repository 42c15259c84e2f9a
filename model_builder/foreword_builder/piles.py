"""The third stage of a build: each window of tokens is dealt to the pile of its pivot.

A pile holds a range of pivots. One very common pivot has a pile to itself, which is cut into parts
by the word before the pivot, so that no part is much larger than the others.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Floats, Ints
from foreword_builder.resources import Resources
from foreword_builder.shelf import Shelf

PART = 1 << 17
"""About how many windows a part has, in a corpus of up to `_MOST_PARTS` of them."""

_MOST_PARTS = 2048
_DEALING_BYTES = 80


class Run(NamedTuple):
    """Whole paragraphs of one weight, each after its paragraph token."""

    ids: Callable[[], Ints]
    tokens: int
    weight: float


class Piles:
    def __init__(self, occurrences: Array, paragraph: int, order: int, shelf: Shelf) -> None:
        """How the parts are cut depends on `occurrences` alone, never on the machine."""
        self.paragraph = paragraph
        self.order = order
        self._shelf = shelf
        self._hands: list[int] = []
        self._weights: Floats = np.zeros(0, np.float32)
        self._bounds: Ints = np.zeros((0, 0), np.int64)

        before = np.cumsum(occurrences) - occurrences
        size = max(PART, occurrences.sum() // _MOST_PARTS)
        self._cuts = np.maximum(occurrences // size, 1).astype(np.uint32)
        is_cut = self._cuts > 1
        opens_pile = (np.diff(before // size, prepend=-1) > 0) | is_cut | np.roll(is_cut, 1)
        ends = np.cumsum(opens_pile * self._cuts)
        self._first_part = (ends - self._cuts).astype(np.uint16)
        self._position = (before / (occurrences.sum() + 1) * 2**16).astype(np.uint16)
        self._piles = list(map(range, self._first_part[opens_pile].tolist(), ends[opens_pile]))

    def deal(self, runs: Sequence[Run], using: Resources) -> None:
        hands = _join(runs, sum(run.tokens for run in runs) // 500)
        tokens = [sum(run.tokens for run in hand) for hand in hands]
        dealt = using.on_threads("Sorting", self._deal, hands, tokens, _DEALING_BYTES)
        tickets, bounds = zip(*dealt, strict=True)
        self._hands, self._bounds = list(tickets), np.array(bounds).T.copy()
        self._weights = np.array([hand[0].weight for hand in hands], np.float32)

    @property
    def sizes(self) -> list[int]:
        """How many windows each part has."""
        sizes: list[int] = np.diff(self._bounds.sum(axis=1)).tolist()
        return sizes

    @property
    def parts(self) -> list[list[int]]:
        """For each pile in the order of the pivots, those of its parts that are not empty."""
        sizes = self.sizes
        return [full for pile in self._piles if (full := [part for part in pile if sizes[part]])]

    def windows(self, part: int) -> tuple[Ints, Floats]:
        """A part's windows in the corpus's order, and their weights, for `counting.count`."""
        starts, ends = self._bounds[part : part + 2]
        slices = map(slice, starts.tolist(), ends.tolist())
        windows = np.concatenate(list(map(self._shelf.get, self._hands, slices)))
        if self._weights.min() == self._weights.max():
            return windows, np.array(self._weights[0])
        return windows, np.repeat(self._weights, ends - starts)

    def _deal(self, hand: Sequence[Run]) -> tuple[int, Ints]:
        edge = np.full(self.order, self.paragraph, np.int32)
        stream = np.concatenate([edge[2:], *(run.ids() for run in hand), edge[:1]])
        pivots, following = stream[self.order - 2 : -1], stream[self.order - 1 :]
        # Where the context is the pivot alone, the windows can be divided by what follows it.
        divider = following
        if self.order > 2:
            divider = np.where(pivots == self.paragraph, following, stream[self.order - 3 : -2])
        parts = (self._position.take(divider) * self._cuts.take(pivots) >> 16).astype(np.uint16)
        parts += self._first_part.take(pivots)

        rows = np.ndarray(len(pivots), f"V{4 * self.order}", stream, strides=(4,))
        windows = rows[np.argsort(parts, kind="stable")].view(np.int32).reshape(-1, self.order)
        sizes = np.bincount(parts, minlength=self._piles[-1].stop)
        return self._shelf.put(windows), np.cumsum(np.concatenate([[0], sizes]))


def _join(runs: Sequence[Run], tokens: int) -> list[list[Run]]:
    """Neighbouring runs of one weight, in groups of up to `tokens`, which need fewer reads."""
    hands: list[list[Run]] = []
    room = 0
    for run in runs:
        if run.tokens > room or run.weight != hands[-1][0].weight:
            hands.append([])
            room = tokens
        hands[-1].append(run)
        room -= run.tokens
    return hands
