"""The first stage of a build: a corpus becomes blocks of numbered tokens, on every core."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ints
from foreword.ngram.words import Words
from foreword.text.bulk import Encoder
from foreword_builder import forms
from foreword_builder.corpus import Batch, Progress, Source, prose_of, read_batches
from foreword_builder.resources import Resources

_WEIGHT_STEPS = 1 << 20  # sums of such weights are exact, so their order does not matter


class Block(NamedTuple):
    """Whole paragraphs of one weight, each after its paragraph token."""

    weight: float
    forms: Ints
    """Its distinct tokens as they are written, packed as `Words`."""
    ids: Ints
    """Its tokens, as indexes into `forms`."""
    counts: Ints
    """For each of the `forms`, a row as `forms.tally` gives."""


class _Task(NamedTuple):
    batch: Batch
    weight: float
    sample: float
    seed: tuple[int, int]
    memory: int


class _Tokeniser:
    """Remembers the chunks that it has split, until they fill its memory."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._encoder = Encoder()
        self._traits = bytearray()

    def __call__(self, task: _Task) -> Block:
        if self._encoder.memory > task.memory:
            self._forget()
        ids = self._encoder.encode(prose_of(task.batch, task.sample, task.seed))
        known = self._encoder.words
        self._traits.extend(map(forms.traits_of, known[len(self._traits) :]))

        is_used = np.zeros(len(known), np.bool_)
        is_used[ids] = True
        used = np.flatnonzero(is_used)
        renumbered = np.empty(len(known), np.min_scalar_type(len(used)))
        renumbered[used] = np.arange(len(used))
        ids = renumbered.take(ids)
        counts = forms.tally(ids, np.frombuffer(self._traits, np.uint8)[used])
        return Block(task.weight, Words.pack([known[n] for n in used.tolist()]), ids, counts)


_workers_tokeniser = _Tokeniser()


def _in_worker(task: _Task) -> Block:
    return _workers_tokeniser(task)


def tokenise(
    sources: Sequence[Source], sample: float, seed: int, using: Resources, progress: Progress
) -> Iterator[Block]:
    """The corpus in order. Where one block ends depends on the text alone."""
    heaviest = max(source.weight for source in sources)
    batches = (
        (batch, round(weight / heaviest * _WEIGHT_STEPS) / _WEIGHT_STEPS)
        for weight, alike in groupby(sources, lambda source: source.weight)
        for batch in read_batches((source.path for source in alike), progress)
    )
    tasks = (
        _Task(batch, weight, sample, (seed, number), using.process_memory // 2)
        for number, (batch, weight) in enumerate(batches)
    )
    first = list(islice(tasks, 2))
    if len(first) < 2 or using.processes == 1:  # starting processes would cost more than it saves
        return map(_Tokeniser(), chain(first, tasks))
    return using.on_processes(_in_worker, chain(first, tasks))
