"""Made-up corpora, quick builds of them, and Kneser-Ney written the slow and obvious way."""

import random
from collections import Counter, defaultdict
from itertools import product

from foreword.ngram.model import Model
from foreword.text.tokens import PARAGRAPH, fold, tokenize
from foreword_builder.build import Options, build
from foreword_builder.corpus import Source
from foreword_builder.resources import Resources

SYLLABLES = [consonant + vowel for consonant in "bglmnrvz" for vowel in "aeiou"]


def made_up_words(how_many):
    names = product(SYLLABLES, repeat=4 if how_many > 60_000 else 3)
    return ["".join(next(names)) for _ in range(how_many)]


def babble(lines, words=60, seed=0):
    """Text in which words have uneven frequencies and depend on the words before them."""
    chance = random.Random(seed)
    vocabulary = made_up_words(words)
    text = []
    for _ in range(lines):
        line = [0, 0]
        for _ in range(chance.randint(1, 14)):
            habit = (3 * line[-1] + line[-2] * chance.randint(0, 1) + 1) % words
            line.append(habit if chance.random() < 0.4 else int(words ** chance.random()) - 1)
        text.append(" ".join(vocabulary[word] for word in line[2:]) + ".\n")
    return "".join(text)


def built(folder, *texts, **options):
    """The path of a model of the texts, each of which may be a pair of a text and its weight."""
    sources = []
    for number, text in enumerate(texts):
        text, weight = (text, 1) if isinstance(text, str) else text
        sources.append(Source(folder / f"{number}.txt", weight))
        # Blank lines keep lines without capitals from reading as one hard-wrapped paragraph.
        sources[-1].path.write_text(text.replace("\n", "\n\n"), encoding="utf-8")
    build(sources, folder / "model.msgpack", Options(**options), Resources(cores=1))
    return folder / "model.msgpack"


def model_of(folder, *texts, **options):
    return Model.open(built(folder, *texts, **options))


def paragraphs(text):
    return [[*map(fold, tokenize(line)), PARAGRAPH] for line in text.splitlines() if line.strip()]


def contexts_in(text, length):
    found = (line[max(n - length, 0) : n] for line in paragraphs(text) for n in range(1, len(line)))
    return sorted(set(map(tuple, found)))


class SlowKneserNey:
    """Each n-gram has a list of weights, one for each time that it counts."""

    def __init__(self, weighted_texts, order, vocabulary):
        self.vocabulary = vocabulary
        seen = defaultdict(list)
        for text, weight in weighted_texts:
            for line in paragraphs(text):
                for end in range(2, len(line) + 1):
                    seen[tuple(line[max(end - order, 0) : end])].append(weight)
        for length in range(order, 1, -1):
            for ngram in [ngram for ngram in seen if len(ngram) == length]:
                seen[ngram[1:]].append(sum(seen[ngram]) / len(seen[ngram]))
        self.after = defaultdict(dict)
        for ngram, weights in seen.items():
            self.after[ngram[:-1]][ngram[-1]] = weights
        self.discounts = [
            self._discounts(Counter(len(w) for ngram, w in seen.items() if len(ngram) == length))
            for length in range(1, order + 1)
        ]

    @staticmethod
    def _discounts(n):
        if n[1] and n[2] and n[3] and n[4]:
            y = n[1] / (n[1] + 2 * n[2])
            found = [1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2], 3 - 4 * y * n[4] / n[3]]
            if min(found) > 0:
                return found
        return [0.5, 1, 1.5]

    def distribution(self, context):
        if context:
            lower = self.distribution(context[1:])
        else:
            lower = [1 / len(self.vocabulary)] * len(self.vocabulary)
        if context not in self.after:
            return lower
        total = sum(map(sum, self.after[context].values()))
        shares = {}
        for word, weights in self.after[context].items():
            discount = self.discounts[len(context)][min(len(weights), 3) - 1]
            shares[word] = sum(weights) * (1 - discount / len(weights)) / total
        rest = 1 - sum(shares.values())
        return [shares.get(w, 0) + rest * p for w, p in zip(self.vocabulary, lower, strict=True)]
