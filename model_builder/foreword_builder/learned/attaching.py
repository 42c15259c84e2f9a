"""Turns a trained network into the arrays that a model file carries."""

from collections.abc import Mapping, Sequence

import numpy as np

from foreword.arrays import Array
from foreword.ngram.model import Model


def attachments(
    weights: Mapping[str, Array], common: Sequence[str], heads: int
) -> dict[str, Array]:
    """From PyTorch's weights. `common` are the words with vectors of their own; see `fitted`."""
    vectors = weights["vectors.weight"]
    scales = np.abs(vectors).max(axis=1) / 127

    def reordered(gates: Array) -> Array:
        take, keep, news, show = np.split(gates, 4)
        return np.concatenate([take, keep, show, news]).astype(np.float16)

    return {
        "vectors": np.rint(vectors / scales[:, None]).astype(np.int8),
        "scales": scales.astype(np.float32),
        "own": np.array(common),
        "heads": np.array([heads], np.int32),
        "gates": reordered(np.hstack([weights["lstm.weight_ih_l0"], weights["lstm.weight_hh_l0"]])),
        "gate_bias": reordered(weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"]),
        "output": weights["output.weight"].astype(np.float16),
        "output_bias": weights["output.bias"].astype(np.float16),
    }


def detached(model: Model) -> dict[str, Array]:
    """A model's network, as `attachments` gives it."""
    own = model.attachments["own"]
    common = [""] * int(own.max())
    for word in np.flatnonzero(own).tolist():
        common[own.item(word) - 1] = model.words[word]
    return {**model.attachments, "own": np.array(common)}


def fitted(network: Mapping[str, Array], model: Model) -> dict[str, Array]:
    """The arrays to attach to `model`, in which `own` goes by that model's word ids."""
    own = np.zeros(len(model.words), np.uint16)
    for row, word in enumerate(network["own"].tolist(), start=1):
        if (number := model.id_of(word)) != model.unknown:
            own[number] = row
    return {**network, "own": own}


def size_of(network: Mapping[str, Array], vocabulary_size: int) -> int:
    """The most bytes that a network adds to a model file."""
    arrays = sum(array.nbytes for name, array in network.items() if name != "own")
    return arrays + 2 * vocabulary_size + 2000
