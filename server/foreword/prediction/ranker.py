"""A small perceptron that turns all the evidence on the candidates into their probabilities."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np

from foreword.arrays import Array, Floats
from foreword.errors import ForewordError
from foreword.ngram import container
from foreword.ngram.model import MODELS
from foreword.prediction.features import FeatureNames, FeatureTable
from foreword.prediction.sources import FEATURES


class Ranker:
    """One set of weights serves every model; `foreword_builder.learned.ranker` fits it."""

    def __init__(self, names: FeatureNames, weights: Mapping[str, Array]) -> None:
        self.names, self.weights = names, weights

    @classmethod
    def open(cls, path: Path, names: FeatureNames) -> Self:
        about, weights = container.read(path)
        if about.get("features") != _listed(names):
            raise ForewordError(f"{path}: the ranker was fitted on other features; fit it again")
        return cls(names, weights)

    @classmethod
    @cache
    def bundled(cls) -> Self:
        return cls.open(MODELS / "ranker.msgpack", FEATURES)

    def write(self, file: BinaryIO, about: Mapping[str, Any]) -> None:
        container.write(file, {**about, "features": _listed(self.names)}, self.weights)

    def probabilities(self, table: FeatureTable) -> Floats:
        weights = self.weights
        context, words = table.arrays(self.names)
        hidden = words @ weights["word"]
        hidden += context @ weights["context"] + weights["bias"]
        hidden = np.maximum(hidden, 0, out=hidden) @ weights["second"]
        hidden += weights["second_bias"]
        scores: Floats = np.maximum(hidden, 0, out=hidden) @ weights["last"]
        scores += words @ weights["direct"]
        scores -= np.logaddexp.reduce(scores)
        return np.exp(scores, out=scores)


def _listed(names: FeatureNames) -> dict[str, list[str]]:
    return {"word": list(names.word), "context": list(names.context)}
