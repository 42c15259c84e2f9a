"""Turns tokens as written into the terms that a survey counts."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

import numpy as np

from foreword.arrays import Ints, Mask
from foreword.cores import usable_cores
from foreword.similarity.stems import stem
from foreword.similarity.stopwords import TEXTBOOK_STOP_WORDS
from foreword.text import tokens
from foreword.text.bulk import Numbering

GAP = 0
"""The term for whatever is not counted. No pair or triple reaches across it."""

_PROFANITY = "<profanity>"
_WORTH_PROCESSES = 50_000  # distinct words; with fewer, starting them takes longer than stemming


@dataclass(frozen=True)
class Options:
    sample: float = 1.0
    seed: int = 0
    drop_stop_words: bool = False
    drop_numbers: bool = False
    drop_punctuation: bool = False
    drop_profanity: bool = False
    stem: bool = False
    top: int = 50


class Terms:
    """Numbers a corpus's terms. All spellings of a word are one, named after the commonest."""

    def __init__(self, forms: Sequence[str], counts: Ints, options: Options) -> None:
        terms = Numbering()
        self.names = [""]
        self.of_form = np.full(len(forms), terms[""], np.uint32)
        for number in np.argsort(-counts, kind="stable").tolist():
            name = _PROFANITY if forms[number] == tokens.BLOCKED else forms[number].lower()
            if not _is_dropped(name, options):
                self.of_form[number] = term = terms[tokens.fold(name)]
                if term == len(self.names):
                    self.names.append(name)

        stems = Numbering()
        self.stems: Ints = stems.of(["", *_stems_of(terms.strings[1:])])
        if options.stem:
            self.of_form = self.stems[self.of_form]
            self.names = stems.strings
            self.stems = np.arange(len(self.names))
        self.are_words: Mask = np.array([_is_word(name) for name in self.names])


def _is_word(name: str) -> bool:
    return name == _PROFANITY or name[:1].isalpha()


def _is_dropped(name: str, options: Options) -> bool:
    if name in (tokens.PARAGRAPH, tokens.OPAQUE):
        return True
    if name == tokens.NUMBER:
        return options.drop_numbers
    if name == _PROFANITY:
        return options.drop_profanity
    if not tokens.is_word(name):
        return options.drop_punctuation
    return options.drop_stop_words and tokens.fold(name) in TEXTBOOK_STOP_WORDS


def _stem_of(term: str) -> str:
    return (tokens.is_word(term) and stem(term)) or term


def _stems_of(terms: list[str]) -> list[str]:
    if len(terms) < _WORTH_PROCESSES or usable_cores() == 1:
        return list(map(_stem_of, terms))
    with ProcessPoolExecutor(min(usable_cores(), 8), get_context("spawn")) as pool:
        return list(pool.map(_stem_of, terms, chunksize=5_000))
