"""Examples for the ranker: held-out documents are retyped, and the evidence is written down.

The ranker must be right in every setting, so the documents are typed with and without a workspace,
into empty and long files, and with a full model, a plain one, a small one or none.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats
from foreword.prediction.draft import Draft, cursor_at
from foreword.prediction.languages import Languages
from foreword.prediction.predictor import Predictor
from foreword.prediction.sources import FEATURES
from foreword.prediction.workspace_counting import count_ngrams
from foreword.text.bulk import Encoder
from foreword.text.markup import Markup
from foreword.text.tokens import fold
from foreword_builder.retyping import WORDS


class Example(NamedTuple):
    context: Floats
    features: Floats
    answer: int
    """The row of the word that came."""


def examples(
    sources: Sequence[Sequence[str]],
    settings: Sequence[tuple[Languages, float]],
    count: int,
    seed: int,
) -> Iterator[Example]:
    """`count` examples from `sources` of documents. Each setting comes with its share."""
    chance = random.Random(seed)
    encoder = Encoder()
    encoded = [[encoder.encode(document) for document in source] for source in sources]
    choices, shares = zip(*settings, strict=True)
    while count > 0:
        [source] = chance.choices(range(len(sources)), [sum(map(len, e)) ** 0.5 for e in encoded])
        order = chance.sample(range(len(sources[source])), len(sources[source]))
        text, *others = (sources[source][index] for index in order)
        workspace, before, after = None, "", ""
        if (luck := chance.random()) < 0.1:  # one document among others in a long file
            some = others[: int(2 ** chance.uniform(0, 9))]
            cut = chance.randint(0, len(some))
            before, after = "".join(f"{d}\n\n" for d in some[:cut]), "\n\n".join(["", *some[cut:]])
        elif luck < 0.55:  # a workspace, mostly of the same writers
            files = [encoded[source][index] for index in order[1:]] if luck < 0.5 else []
            files = files[: int(2 ** chance.uniform(2, 11))] or chance.choice(
                [other for other in encoded if other is not encoded[source]]
            )
            if luck < 0.18:  # a note or two on the very subject: the document's other half
                middle = text.find("\n", len(text) // 2) + 1 or len(text) // 2
                files, text = [encoder.encode(text[:middle] or text)], text[middle:]
            workspace = count_ngrams(encoder.words, files)
        elif luck < 0.62:  # going back to write the start of a document
            middle = text.find("\n", chance.randrange(len(text) // 2 + 1)) % (len(text) + 1)
            text, after = text[:middle], "\n" + text[middle:]
        predictor = Predictor(chance.choices(choices, shares)[0], workspace)
        for example in _retype(text[:9000], before, after, predictor, chance):
            count -= 1
            yield example


def _retype(
    text: str, before: str, after: str, predictor: Predictor, chance: random.Random
) -> Iterator[Example]:
    draft = Draft(before + after, Markup.PLAIN)
    typed = 0
    words = list(WORDS.finditer(text))
    first = chance.randrange(len(words) - 250) if len(words) > 250 and chance.random() < 0.7 else 0
    for word in words[first : first + 250]:
        length = len(word[0])
        for letters in sorted({0, chance.randint(0, 1), chance.randint(1, min(length, 5))}):
            at = len(before) + typed
            draft.edit(at, at, text[typed : word.start() + letters])
            typed = word.start() + letters
            cursor = cursor_at(draft, len(before) + typed)
            suggester = predictor.suggester_at(draft, cursor)
            if table := suggester and suggester.ranking.table(cursor.typed):
                answer = [*table.words[:-1], fold(word[0])].index(fold(word[0]))
                context, features = table.arrays(FEATURES)
                yield Example(context, features.astype(np.float16), answer)
