"""Building a model: read the corpus, choose the words, estimate the n-grams, write the file."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from foreword.atomic import atomic_write
from foreword.ngram import container
from foreword.ngram.arrays import Array
from foreword.ngram.model import STAND_INS, Model, pack_vocabulary
from foreword.text import tokens
from foreword.text.bulk import Encoder
from foreword_builder import forms
from foreword_builder.corpus import Source, read_prose
from foreword_builder.estimation import Run, estimate
from foreword_builder.resources import Resources


@dataclass(frozen=True)
class Options:
    language: str = "en"
    order: int = 4
    max_size: int = 25_000_000
    vocabulary: int = 131_072
    sample: float = 1.0
    seed: int = 0
    blocked: Collection[str] = ()
    dictionary: Collection[str] = ()


def build(
    sources: Sequence[Source],
    output: Path,
    options: Options = Options(),
    using: Resources = Resources(),
) -> None:
    encoder = Encoder()
    traits: list[int] = []
    counts = np.zeros((3, 1 << 23), np.int64)
    top = max(source.weight for source in sources)
    with using.shelf() as shelf:
        blocks = []
        for source in sources:
            for text in read_prose(source.path, options.sample, options.seed):
                ids = encoder.encode(text)
                if len(ids):
                    traits += map(forms.traits_of, encoder.words[len(traits) :])
                    weight = round(source.weight / top * 2**20)
                    forms.tally(ids, np.array(traits, np.uint8), counts, weight)
                    blocks.append((shelf.put(ids), weight / 2**20))
        written = encoder.words
        folded = list(map(tokens.fold, written))
        members = defaultdict(list)
        totals: dict[str, int] = defaultdict(int)
        for i, (word, total) in enumerate(zip(folded, counts[0].tolist())):
            members[word].append(i)
            totals[word] += total
        limit = min(options.vocabulary, options.max_size // 60) - len(STAND_INS)
        best = sorted(totals.keys() - set(STAND_INS), key=lambda w: (-totals[w], w))[:limit]
        words = sorted({*best, *STAND_INS})
        index = {word: i for i, word in enumerate(words)}
        ids_of = np.array([index.get(w, index[tokens.UNKNOWN]) for w in folded], np.int32)
        frequency = np.bincount(ids_of, counts[0, : len(ids_of)], len(words))
        rows = counts[:, : len(ids_of)].T.tolist()
        offerable = np.array(list(map(tokens.is_word, words)))
        spellings = [
            forms.usual_form([written[i] for i in members[w]], [rows[i] for i in members[w]])
            if tokens.is_word(w)
            else w
            for w in words
        ]
        read = lambda ticket: ids_of.take(shelf.get(ticket))
        occurrences = sum(np.bincount(read(t), minlength=len(words)) for t, _ in blocks)
        runs = [Run(partial(read, t), weight) for t, weight in blocks]
        lexicon = partial(pack_vocabulary, words, spellings, offerable, frequency)
        room = options.max_size - sum(a.nbytes for a in lexicon(frequency).values()) - 5000
        found = estimate(runs, occurrences, index[tokens.PARAGRAPH], options.order, room, using)
    about = {"language": options.language, "order": options.order}
    with atomic_write(output) as file:
        container.write(file, about, lexicon(found.unigram) | found.arrays)


def attach(model: Path, attachments: Mapping[str, Array], output: Path) -> None:
    """Write a copy of a model that holds `attachments`. `output` may be the model itself."""
    with atomic_write(output) as file:
        Model.open(model).write(file, attachments)
