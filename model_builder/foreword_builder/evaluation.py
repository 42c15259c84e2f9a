"""How good a model is on a test text: by its n-grams' perplexity, and by the typing it saves."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError
from foreword.ngram.model import Model
from foreword.prediction.languages import Language, Languages
from foreword.prediction.predictor import Predictor
from foreword.text.tokens import PARAGRAPH, fold, is_word, tokenize
from foreword_builder.corpus import files_of, read_prose
from foreword_builder.retyping import WORDS, Score, listed, retype


class Evaluation(NamedTuple):
    """The last four are percentages."""

    model: str
    bytes: int
    words: int
    perplexity: float
    unknown: float
    top1: float
    top3: float
    saved: float


def read_documents(paths: Iterable[Path], most_words: int) -> list[str]:
    """The prose of each file in turn, cut off after `most_words` in all."""
    documents: list[str] = []
    left = most_words
    for file in (file for path in paths for file in files_of(path)):
        documents.append("")
        for prose in read_prose(file):
            # As it would be typed: an accented letter is one key, and every space is the space bar.
            block = re.sub(r"[^\S\n]", " ", unicodedata.normalize("NFC", prose))
            for word in WORDS.finditer(block):
                if not (left := left - 1):
                    documents[-1] += block[: word.end()]
                    return documents
            documents[-1] += block
    if left == most_words:
        raise ForewordError("The test text has no words in it")
    return documents


def evaluate(path: Path, documents: Sequence[str], typed: Iterable[str]) -> Evaluation:
    """`typed` is `documents` again, perhaps behind a progress bar."""
    language = Language.open(path)
    score = Score()
    offers = listed(Predictor(Languages([language], bundled=False)))
    for document in typed:
        retype(document, offers, score)
    shares = score.percentages()
    perplexity, unknown = _fit(language.model, documents)
    figures = perplexity, unknown, shares["top1"], shares["top3"], shares["saved"]
    return Evaluation(str(path), path.stat().st_size, score.words, *(round(f, 2) for f in figures))


def _fit(model: Model, documents: Iterable[str]) -> tuple[float, float]:
    """The perplexity over the tokens that the model knows, and the share of words it does not."""
    surprise, known, words, unknown = 0.0, 0, 0, 0
    for token, context in _in_context(model, documents):
        number = model.id_of(token)
        words += is_word(token)
        if number == model.unknown:
            unknown += is_word(token)
        else:
            surprise -= log(model.distribution(context, np.array([number])).item())
            known += 1
    return exp(surprise / max(known, 1)), 100 * unknown / max(words, 1)


def _in_context(model: Model, documents: Iterable[str]) -> Iterator[tuple[str, list[int]]]:
    for document in documents:
        context = [model.id_of(PARAGRAPH)]
        for token in [*map(fold, tokenize(document)[1:]), PARAGRAPH]:
            yield token, context
            context = [*context, model.id_of(token)][1 - model.order :]
