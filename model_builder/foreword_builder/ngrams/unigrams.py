"""Packing what a model holds on single words: their text, spelling, flags and probabilities."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from foreword.arrays import Array, Floats, Mask
from foreword.ngram.layout import (
    CASES,
    COMPRESSED,
    IRREGULAR,
    MOST_COMPRESSION,
    OFFERABLE,
    STEPS_PER_NAT,
)
from foreword.ngram.words import Words


def pack_vocabulary(
    words: Sequence[str], spellings: Sequence[str], offerable: Mask, frequency: Array, plain: int
) -> dict[str, Array]:
    """The file's arrays for single words. Text of more than `plain` bytes is compressed."""
    cases = list(map(_case_of, words, spellings))
    irregular = (form for form, case in zip(spellings, cases, strict=True) if case == IRREGULAR)
    return {
        **_pack_text("words", words, plain),
        "flags": (np.array(cases) | offerable * OFFERABLE).astype(np.uint8),
        **_pack_text("spellings", irregular, plain),
        "frequency": _surprisals(frequency),
    }


def pack_unigram(unigram: Floats) -> dict[str, Array]:
    return {"unigram": _surprisals(unigram)}


def _pack_text(name: str, words: Iterable[str], room: int) -> dict[str, Array]:
    """Compressed text leaves more room for n-grams, and makes the model slower to open."""
    text = Words.pack(words)
    if len(text) > room:
        compressed = zlib.compress(text.data, 4)
        if len(text) <= MOST_COMPRESSION * len(compressed):
            return {name + COMPRESSED: np.frombuffer(compressed, np.uint8)}
    return {name: text}


def _case_of(word: str, spelling: str) -> int:
    for case, change in enumerate(CASES):
        if change(word) == spelling:
            return case
    return IRREGULAR


def _surprisals(amounts: Array) -> Array:
    nats = -np.log(np.maximum(amounts / amounts.sum(), 1e-20))
    steps: Array = np.rint(nats * STEPS_PER_NAT).astype(np.uint16)
    return steps
