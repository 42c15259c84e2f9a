"""Turns a trained network into the arrays that a model file carries."""

from collections.abc import Mapping, Sequence

import numpy as np

from foreword.arrays import Array
from foreword.ngram.model import Model


def attachments(
    weights: Mapping[str, Array], common: Sequence[str], heads: int, model: Model
) -> dict[str, Array]:
    """`weights` are PyTorch's, and `common` the words that have vectors of their own."""
    vectors = weights["vectors.weight"]
    scales = np.abs(vectors).max(axis=1) / 127
    own = np.zeros(len(model.words), np.uint16)
    for row, word in enumerate(common, start=1):
        if (number := model.id_of(word)) != model.unknown:
            own[number] = row

    def reordered(gates: Array) -> Array:
        take, keep, news, show = np.split(gates, 4)
        return np.concatenate([take, keep, show, news]).astype(np.float16)

    return {
        "vectors": np.rint(vectors / scales[:, None]).astype(np.int8),
        "scales": scales.astype(np.float32),
        "own": own,
        "heads": np.array([heads], np.int32),
        "gates": reordered(np.hstack([weights["lstm.weight_ih_l0"], weights["lstm.weight_hh_l0"]])),
        "gate_bias": reordered(weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"]),
        "output": weights["output.weight"].astype(np.float16),
        "output_bias": weights["output.bias"].astype(np.float16),
    }


def size_of_attachments(weights: Mapping[str, Array], vocabulary_size: int) -> int:
    """The most bytes that `attachments` add to a model file."""
    vectors = weights["vectors.weight"]
    others = sum(array.size for name, array in weights.items() if name.startswith(("lstm", "out")))
    return vectors.size + 4 * len(vectors) + 2 * others + 2 * vocabulary_size + 2000
