"""The second stage of a build: which words the model knows, and how each is written."""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from foreword.arrays import Array, Ints
from foreword.ngram.model import STAND_INS
from foreword.text.bulk import Numbering
from foreword.text.tokens import BLOCKED, UNKNOWN, fold, is_word
from foreword_builder import forms

_LEAST_FORMS = 1_000_000
_BYTES_BESIDE_LETTERS = 6


class Vocabulary(NamedTuple):
    words: list[str]
    """Folded and sorted."""
    spellings: list[str]
    frequency: Array
    """Weighted occurrences."""
    occurrences: Array
    serials: Ints
    """The serial numbers of the written forms that the census still knows, in order."""
    ids: Ints
    """The word of each of those, and last the unknown word."""

    def ids_of(self, serials: Ints) -> Ints:
        places = np.searchsorted(self.serials, serials)
        places[self.serials.take(places, mode="clip") != serials] = -1
        return self.ids[places]


class Census:
    """Counts of every written form. Past a million or so forms, the rarest are forgotten."""

    def __init__(self, vocabulary_size: int) -> None:
        self._size = vocabulary_size
        self._forms = Numbering()
        # The columns of `forms.tally` by weight, and then plain occurrences.
        self._counts: Array = np.zeros((0, forms.COLUMNS + 1))
        self._forgotten = np.zeros(forms.COLUMNS + 1)
        self._serials: Ints = np.zeros(0, np.int64)
        self._forms.of(list(STAND_INS))
        self._make_room()

    def add(self, written: list[str], counts: Ints, weight: float) -> Ints:
        """Returns a serial number for each form, which the `Vocabulary` can turn into an id."""
        rows = self._forms.of(written)
        self._make_room()
        self._counts[rows] += np.column_stack([counts * weight, counts[:, forms.TOTAL]])
        serials = self._serials[rows]
        if len(self._forms) > (most := max(_LEAST_FORMS, 4 * self._size)):
            self._keep_commonest(most * 2 // 3)
        return serials

    def choose(self, room: int, blocked: Collection[str]) -> Vocabulary:
        """The commonest words, as many as are allowed and fit in `room` bytes."""
        written = self._forms.strings
        counts = self._counts[: len(written)]
        folded = Numbering()
        word_of = folded.of(list(map(fold, written)))
        words = folded.strings
        if banned := set(map(fold, blocked)).difference(STAND_INS):
            is_banned = np.array([word.removesuffix("'s") in banned for word in words])
            is_banned[[folded[word] for word in banned & folded.keys()]] = True
            word_of[is_banned[word_of]] = folded[BLOCKED]

        frequency = np.bincount(word_of, counts[:, forms.TOTAL], len(words))
        frequency[: len(STAND_INS)] = np.inf
        chosen = _commonest(words, frequency, self._size, room)
        ids = np.full(len(words), chosen.index(folded[UNKNOWN]))
        unknown = int(ids[0])
        ids[chosen] = np.arange(len(chosen))
        ids = ids[word_of]

        def total(column: int) -> Array:
            sums = np.bincount(ids, counts[:, column], len(chosen))
            sums[unknown] += self._forgotten[column]
            return sums

        words = [words[word] for word in chosen]
        return Vocabulary(
            words,
            _spellings(words, written, ids, counts),
            total(forms.TOTAL),
            total(-1),
            self._serials[: len(ids)],
            np.append(ids, unknown).astype(np.int32),
        )

    def _make_room(self) -> None:
        """Keep at least one spare row, whose serial number is the highest ever given."""
        if (lacking := len(self._forms) + 1 - len(self._counts)) > 0:
            more = lacking + len(self._counts) // 2
            self._counts = np.pad(self._counts, ((0, more), (0, 0)))
            unused = self._serials.max(initial=0) + 1 + np.arange(more)
            self._serials = np.concatenate([self._serials, unused])

    def _keep_commonest(self, how_many: int) -> None:
        counts = self._counts[: len(self._forms)]
        stays = counts[:, forms.TOTAL] > np.sort(counts[:, forms.TOTAL])[-how_many]
        stays[: len(STAND_INS)] = True
        self._forgotten += counts[~stays].sum(axis=0)
        stays = np.pad(stays, (0, len(self._counts) - len(stays)), constant_values=True)
        self._counts, self._serials = self._counts[stays], self._serials[stays]
        written = list(compress(self._forms.strings, stays.tolist()))
        self._forms = Numbering()
        self._forms.of(written)


def _commonest(words: Sequence[str], frequency: Array, most: int, room: int) -> list[int]:
    """Indexes into `words`, in the words' order. Among equally common words, the longer win."""
    least = np.sort(frequency)[-most:][0]
    candidates = np.flatnonzero((frequency >= least) & (frequency > 0))
    candidates = np.array(sorted(candidates.tolist(), key=words.__getitem__))
    lengths = np.array([len(words[word].encode()) for word in candidates.tolist()])
    ranked = np.lexsort((-lengths, -frequency[candidates]))[:most]
    fitting = ranked[np.cumsum(lengths[ranked] + _BYTES_BESIDE_LETTERS) <= room]
    chosen: list[int] = candidates[np.sort(fitting)].tolist()
    return chosen


def _spellings(words: list[str], written: Sequence[str], ids: Ints, counts: Array) -> list[str]:
    """Each word's usual form. Most have one form that outweighs the rest, which settles it."""
    is_own = np.array(list(map(is_word, words)))[ids]
    trusted = counts[:, forms.MID_SENTENCE]
    has_yo = np.bincount(ids, ["ё" in form or "Ё" in form for form in written])[ids] > 0
    leads = is_own & ~has_yo & (trusted > 0.6 * np.bincount(ids, trusted)[ids])
    spellings = list(words)
    for row, word in zip(np.flatnonzero(leads).tolist(), ids[leads].tolist(), strict=True):
        spellings[word] = written[row]

    doubtful = np.flatnonzero(is_own & ~np.isin(ids, ids[leads]))
    seen: dict[int, dict[str, list[float]]] = {}
    for row, word, count in zip(
        doubtful.tolist(), ids[doubtful].tolist(), counts[doubtful].tolist(), strict=True
    ):
        seen.setdefault(word, {})[written[row]] = count
    for word, found in seen.items():
        spellings[word] = forms.usual_form(found)
    return spellings
