"""How words and n-grams are encoded in a model's arrays, for the reader and the builder alike.

docs/model-format.md describes the arrays.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from foreword.arrays import Floats

CASES: tuple[Callable[[str], str], ...] = (str, str.capitalize, str.upper)
"""For each regular case code, how a folded word becomes its spelling."""
IRREGULAR = len(CASES)
"""The case code of a word whose spelling is stored whole."""
CASE_BITS = 3
OFFERABLE = 4
"""A word's flags are its case code, under the mask `CASE_BITS`, and this bit."""

STEPS_PER_NAT = 1024
"""The unit in which the surprisal of a single word is stored."""
COMPRESSED = ".zlib"
"""How the name of a compressed list of words ends."""
MOST_COMPRESSION = 50
"""No list expands by more than this, so a damaged file cannot fill the memory."""

KEY_BITS = 16
"""These low bits of a context's earliest word are its key, and the others choose its bucket."""
LOW_BITS = 8
"""Each offset stores these low bits, and the others follow from the carries."""
SPARE_BYTES = 1
"""Padding after the records, so that a last one of three bytes can be read as four."""
RESTS: Floats = np.exp(1.5 * np.sinh(np.linspace(-2.9, 2.9, 256))).astype(np.float32)
"""The value that each rest code stands for."""


class Layout:
    """The widths that follow from the size of the vocabulary."""

    def __init__(self, vocabulary_size: int) -> None:
        word_bits = (vocabulary_size - 1).bit_length()
        self.record_bytes = 3 if word_bits <= 18 else 4
        self.share_bits = min(8, 8 * self.record_bytes - word_bits)
        self.buckets = ((vocabulary_size - 1) >> KEY_BITS) + 1
        steps = np.linspace(0, 1, 1 << self.share_bits)
        self.shares: Floats = np.exp(-6 * steps - 9 * steps**3).astype(np.float32)
        """The value that each share code stands for."""


class OrderNames(NamedTuple):
    """The names of one order's arrays. `buckets` and `successors` are offsets."""

    keys: str
    rests: str
    records: str
    buckets: str
    successors: str

    @classmethod
    def of(cls, order: int) -> Self:
        return cls(*(f"{order}.{field}" for field in cls._fields))


def offset_names(name: str) -> tuple[str, str]:
    """The names of the two arrays that hold offsets: their low bits, and their carries."""
    return f"{name}.low", f"{name}.carries"
