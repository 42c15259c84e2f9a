"""A small perceptron that turns all the evidence on the candidates into their probabilities."""

from collections.abc import Mapping
from functools import cache
from typing import Self

import numpy as np

from foreword.arrays import Array, Floats
from foreword.ngram import container
from foreword.prediction.languages import MODELS


class Ranker:
    """One set of weights serves every model; `foreword_builder.learned.ranker` fits it."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = weights

    @classmethod
    @cache
    def bundled(cls) -> Self:
        return cls(container.read(MODELS / "ranker.msgpack")[1])

    def probabilities(self, place: Floats, candidates: Floats) -> Floats:
        weights = self._weights
        hidden = candidates @ weights["candidate"]
        hidden += place @ weights["place"] + weights["bias"]
        hidden = np.maximum(hidden, 0, out=hidden) @ weights["second"]
        hidden += weights["second_bias"]
        scores: Floats = np.maximum(hidden, 0, out=hidden) @ weights["last"]
        scores += candidates @ weights["direct"]
        scores -= np.logaddexp.reduce(scores)
        return np.exp(scores, out=scores)
