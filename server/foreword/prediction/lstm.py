"""A small recurrent network that judges how well a word suits the sentence so far.

N-grams see three words back and know nothing of a word's kin. The network reads the whole
sentence, and builds each word from three vectors: the word's own, its beginning's and its
ending's. So it has a view even on words that it has never met, such as a Russian case form.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Self
from zlib import crc32

import numpy as np

from foreword.arrays import Array, Floats
from foreword.ngram.container import require
from foreword.ngram.model import Model

TAILS = 2048
_ARRAYS = ("vectors", "scales", "own", "heads", "gates", "gate_bias", "output", "output_bias")

LstmState = tuple[Floats, Floats]
"""The LSTM's output and its cell."""


def shared_rows(word: str, heads: int) -> tuple[int, int]:
    """The rows of the vector table for a folded word's ending and for its beginning."""
    tail, head = (crc32(part.encode(errors="replace")) for part in (word[-3:], word[:5]))
    return tail % TAILS, TAILS + head % heads


class Lstm:
    """Runs the arrays that a model file carries as attachments; see docs/model-format.md."""

    def __init__(self, model: Model) -> None:
        arrays: Mapping[str, Array] = model.attachments
        require(all(name in arrays for name in _ARRAYS), "its network is incomplete")
        self._model = model
        self._rows = lru_cache(maxsize=4096)(self._find_rows)
        self._vectors, self._scales, self._own = arrays["vectors"], arrays["scales"], arrays["own"]
        self._gates, self._gate_bias, self._output, self._output_bias = (
            arrays[name].astype(np.float32) for name in _ARRAYS[4:]
        )
        self.heads = int(arrays["heads"].item())
        (rows, width), memory = self._vectors.shape, self._output.shape[-1]
        require(
            self._scales.shape == (rows,)
            and self._own.shape == (len(model.words),)
            and 0 <= self._own.min() <= self._own.max() < rows - TAILS - self.heads < rows - TAILS
            and self._gates.shape == (*self._gate_bias.shape, width + memory)
            and self._gate_bias.shape == (4 * memory,)
            and self._output.shape == (*self._output_bias.shape, memory) == (width, memory),
            "the parts of its network do not fit together",
        )
        self.start: LstmState = (np.zeros(memory, np.float32), np.zeros(memory, np.float32))
        # The logistic function is tanh, stretched: one call then serves all four gates.
        for weights in (self._gates, self._gate_bias):
            weights[: 3 * memory] /= 2

    @classmethod
    def of(cls, model: Model) -> Self | None:
        """The model's LSTM, if it has one. It may have other attachments."""
        return cls(model) if any(name in model.attachments for name in _ARRAYS) else None

    def read(self, state: LstmState, words: Sequence[str]) -> LstmState:
        """The state after more folded tokens."""
        output, cell = state
        rows = np.array([*map(self._rows, words)])
        for vector in (self._vectors[rows] * self._scales[rows][..., None]).sum(axis=1):
            gates = np.tanh(self._gates @ np.concatenate([vector, output]) + self._gate_bias)
            news = gates[3 * len(cell) :]
            take, keep, show = (gates[: 3 * len(cell)] * 0.5 + 0.5).reshape(3, -1)
            cell = keep * cell + take * news
            output = show * np.tanh(cell)
        return output, cell

    def expectation(self, state: LstmState) -> Floats:
        expected: Floats = self._output @ state[0] + self._output_bias
        return expected

    def scores(self, expectation: Floats, words: Sequence[str]) -> Floats:
        """For each word, the log of how much likelier it is here than anywhere, plus a constant."""
        flat = np.fromiter(chain.from_iterable(map(self._rows, words)), np.intp)
        parts = self._vectors.take(flat, axis=0).astype(np.float32) @ expectation
        parts *= self._scales[flat]
        scores: Floats = parts[::3] + parts[1::3] + parts[2::3]
        return scores

    def _find_rows(self, word: str) -> tuple[int, int, int]:
        """The three rows of the vector table for a folded word."""
        own = self._own.item(self._model.id_of(word))
        return *shared_rows(word, self.heads), TAILS + self.heads + own
