"""Building a model: tokenise, choose the words, partition, count, smooth, pack and write."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from foreword.arrays import Array, Ints
from foreword.errors import ForewordError
from foreword.ngram import container
from foreword.ngram.model import LARGEST_VOCABULARY, ORDERS, Model
from foreword.ngram.words import Words
from foreword.text.tokens import PARAGRAPH, is_word
from foreword_builder.corpus import STANDARD_INPUT, Source, size_of
from foreword_builder.ngrams.estimation import Estimator
from foreword_builder.ngrams.partitions import Partitions, Run
from foreword_builder.ngrams.spilling import Handle, SpillStore
from foreword_builder.ngrams.unigrams import pack_unigram, pack_vocabulary
from foreword_builder.output import check_output, writing
from foreword_builder.resources import Resources, reuse_freed_memory
from foreword_builder.tokenising import tokenise
from foreword_builder.typos import find_typos
from foreword_builder.vocabulary import Census, Vocabulary

_SMALLEST_MODEL = 10_000
_HEADER_ROOM = 4_500  # the description, the list of arrays, and padding
_WEIGHT_RATIO = 10_000


@dataclass(frozen=True)
class Options:
    language: str = "en"
    order: int = 4
    max_size: int = 25_000_000
    vocabulary: int = 131_072
    sample: float = 1.0
    seed: int = 0
    blocked: Collection[str] = ()
    """Words that count as profanity does."""
    dictionary: Collection[str] = ()
    """Words that are certainly not typos."""

    def __post_init__(self) -> None:
        for holds, rule in (
            (
                re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}", self.language),
                "the language must be a code such as en, ru or pt-BR",
            ),
            (self.order in ORDERS, f"the order must be from {ORDERS[0]} to {ORDERS[-1]}"),
            (self.max_size >= _SMALLEST_MODEL, "the maximum size must be at least 10KB"),
            (
                10 <= self.vocabulary <= LARGEST_VOCABULARY,
                f"the vocabulary must be from 10 to {LARGEST_VOCABULARY:,} words",
            ),
            (0 < self.sample <= 1, "the sample must be above 0 and at most 1"),
            (self.seed >= 0, "the seed must not be negative"),
        ):
            if not holds:
                raise ForewordError(rule)


def build(
    sources: Sequence[Source],
    output: Path,
    options: Options | None = None,
    using: Resources | None = None,
) -> None:
    """Write a model of `sources`. If that fails, `output` is as it was.

    This starts processes, so a script must call it under `if __name__ == "__main__"`.
    """
    options = options or Options()
    using = using or Resources()
    using = replace(using, scratch=using.scratch or output.absolute().parent)
    _check(sources, output)
    reuse_freed_memory()
    room = min(options.max_size, container.LARGEST_FILE) - _HEADER_ROOM

    with (
        using.spill_store(0.5) as partitioned,
        using.spill_store(0.5) as counted,
        using.spill_store(0.5) as smoothed,
        ThreadPoolExecutor(1) as aside,
    ):
        with using.spill_store(0.25) as tokenised:
            vocabulary, runs = _read(sources, options, using, tokenised)
            packing = aside.submit(_pack_words, vocabulary, options)
            paragraph = vocabulary.words.index(PARAGRAPH)
            partitions = Partitions(vocabulary.occurrences, paragraph, options.order, partitioned)
            partitions.fill(runs, using)
        estimator = Estimator(options.order, len(vocabulary.words), using)
        estimator.count(partitions, counted)
        partitioned.clear()

        words = packing.result()
        room -= sum(array.nbytes for array in words.values())
        room -= words["frequency"].nbytes  # the unigrams take as much again
        unigram = estimator.smooth(room, counted, smoothed)
        counted.clear()
        arrays = words | pack_unigram(unigram) | estimator.pack(smoothed)

    tokens = int(vocabulary.occurrences.sum())
    about = {"language": options.language, "order": options.order, "tokens": tokens}
    with writing(output) as file:
        container.write(file, about, arrays)


def attach(model: Path, attachments: Mapping[str, Array], output: Path) -> None:
    """Write a copy of a model that holds `attachments`. `output` may be the model itself."""
    with writing(output) as file:
        Model.open(model).write(file, attachments)


def _check(sources: Sequence[Source], output: Path) -> None:
    """Refuse now what would otherwise fail, or do harm, after minutes of work."""
    if not sources:
        raise ForewordError("name a file or folder to build from, or - for standard input")
    heaviest = max(source.weight for source in sources)
    for source in sources:
        if not 0 < source.weight < math.inf or source.weight * _WEIGHT_RATIO < heaviest:
            raise ForewordError(
                f"{source.path}: a weight must be above 0, and at least 1/10,000 of the largest"
            )
    check_output(output, [source.path for source in sources])


def _read(
    sources: Sequence[Source], options: Options, using: Resources, store: SpillStore
) -> tuple[Vocabulary, list[Run]]:
    census = Census(options.vocabulary)
    stored = []
    total = sum(size_of(source.path) for source in sources)
    has_input = any(source.path == STANDARD_INPUT for source in sources)
    with using.bar("Reading", None if has_input else total, "B") as bar:
        for block in tokenise(sources, options.sample, options.seed, using, bar.update):
            if len(block.ids):
                serials = census.add(Words.unpack(block.forms), block.counts, block.weight)
                stored.append((store.put_all((serials, block.ids)), len(block.ids), block.weight))
    vocabulary = census.choose((options.max_size - _HEADER_ROOM) // 2, options.blocked)
    if not any(map(is_word, vocabulary.words)):
        raise ForewordError("the corpus has no words" + " in this sample" * (options.sample < 1))

    def ids(handles: list[Handle]) -> Ints:
        serials, indexes = store.get_all(handles)
        return vocabulary.ids_of(serials).take(indexes)

    return vocabulary, [
        Run(partial(ids, handles), size, weight) for handles, size, weight in stored
    ]


def _pack_words(vocabulary: Vocabulary, options: Options) -> dict[str, Array]:
    words = vocabulary.words
    offerable = np.array(list(map(is_word, words))) & ~find_typos(vocabulary, options.dictionary)
    plain = options.max_size // 12
    return pack_vocabulary(words, vocabulary.spellings, offerable, vocabulary.frequency, plain)
