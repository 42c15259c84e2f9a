"""The converted graph, against the same model in plain numpy."""

from dataclasses import asdict

import numpy as np
import pytest
from tokenizers import Tokenizer

import tiny_transformer
from foreword.large_model import store
from foreword.large_model.config import Config
from foreword.large_model.conversion import convert
from foreword.large_model.transformer import CHUNK, Transformer
from llama_reference import reference_logits

CAPACITY = 3 * CHUNK + 5
TEXT = np.random.default_rng(1).integers(0, 400, CAPACITY).tolist()
ROUNDING = 0.15  # what 8 bits may cost the worst row of so narrow a model


def unrounded_linear(llama, value, matrix):
    return llama._graph.node("MatMul", value, llama._graph.constant(matrix.T))


@pytest.fixture(scope="module", params=["8 bits", "float32"])
def precision(request):
    """Rounding could hide a small mistake, so the same graph is checked without it too."""
    return request.param


@pytest.fixture(scope="module")
def folder(tmp_path_factory, precision):
    with pytest.MonkeyPatch.context() as patch:
        if precision == "float32":
            patch.setattr("foreword.large_model.conversion._Llama._linear", unrounded_linear)
        return tiny_transformer.install(tmp_path_factory.mktemp("data"))


@pytest.fixture
def tolerance(precision):
    return 1e-4 if precision == "float32" else ROUNDING


@pytest.fixture
def model(folder):
    return Transformer(folder, CAPACITY)


@pytest.fixture(scope="module")
def reference(folder):
    config = Config.read(folder / store.CONFIG)
    weights = tiny_transformer.random_weights(config)
    return lambda tokens: reference_logits(asdict(config), weights, tokens)


def error(logits, expected):
    """The worst row's error, as a share of that row's size."""
    assert logits.shape == expected.shape
    assert logits.dtype == np.float32
    return (np.linalg.norm(logits - expected, axis=1) / np.linalg.norm(expected, axis=1)).max()


@pytest.mark.parametrize("step", [1, 3, CHUNK, CHUNK + 1, CAPACITY])
def test_reading_in_steps_of_any_size(model, reference, tolerance, step):
    parts = [TEXT[start : start + step] for start in range(0, CAPACITY, step)]
    logits = np.concatenate([model.extend(part, len(part)) for part in parts])
    assert error(logits, reference(TEXT)) < tolerance
    assert model.tokens == TEXT


@pytest.mark.parametrize("outputs", [1, 5, 6, CHUNK + 7])
def test_only_the_last_outputs_are_given(model, reference, tolerance, outputs):
    assert error(model.extend(TEXT, outputs), reference(TEXT)[-outputs:]) < tolerance


def test_reading_with_no_output(model, reference, tolerance):
    assert len(model.extend([], 0)) == len(model.extend(TEXT[:40], 0)) == 0
    assert error(model.extend(TEXT[40:41]), reference(TEXT[:41])[-1:]) < tolerance


@pytest.mark.parametrize("length", [0, 1, 7, CAPACITY - 2])
def test_truncating_forgets_the_rest(model, reference, tolerance, length):
    model.extend(TEXT, 0)
    model.truncate(length)
    assert error(model.extend([9, 8], 2), reference([*TEXT[:length], 9, 8])[-2:]) < tolerance
    assert model.tokens == [*TEXT[:length], 9, 8]


def test_a_result_outlives_the_next_pass(model):
    first = model.extend([1])
    copy = first.copy()
    model.extend([2])
    assert np.array_equal(first, copy)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.extend(TEXT), "at most"),
        (lambda model: model.extend([1], 2), "cannot give"),
        (lambda model: model.extend([*TEXT[:40], 10**6]), "vocabulary"),
        (lambda model: model.truncate(-1), "negative"),
    ],
)
def test_a_refused_call_changes_nothing(model, reference, tolerance, call, message):
    model.extend(TEXT[:5])
    with pytest.raises(ValueError, match=message):
        call(model)
    assert error(model.extend(TEXT[5:6]), reference(TEXT[:6])[-1:]) < tolerance


def test_one_huge_neuron_does_not_blur_the_others(tmp_path):
    config = tiny_transformer.publish(tmp_path).config
    weights = tiny_transformer.random_weights(config)
    weights["model.layers.0.mlp.up_proj.weight"][3] *= 1024
    weights["model.layers.0.mlp.gate_proj.weight"][3] *= 4
    weights["model.layers.0.mlp.down_proj.weight"][:, 3] /= 1024
    tiny_transformer.write_safetensors(tmp_path / store.CHECKPOINT, weights)
    (tmp_path / "converted").mkdir()
    convert(config, tmp_path, tmp_path / "converted")
    logits = Transformer(tmp_path / "converted").extend(TEXT, len(TEXT))
    assert error(logits, reference_logits(asdict(config), weights, TEXT)) < ROUNDING


def test_the_installed_tokenizer_loads(folder):
    tokenizer = Tokenizer.from_file(folder / store.TOKENIZER).compile()
    assert len(tokenizer.encode(" thank you for your help").ids) == 5
    assert tokenizer.decode(tokenizer.encode("Zoë, 42").ids) == "Zoë, 42"
    assert list(tokenizer.encode(tiny_transformer.END_OF_TEXT).ids) == [0]
