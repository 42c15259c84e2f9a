"""A tiny Llama with random weights, published and installed as the large model is."""

import json
import os
import tempfile
from itertools import count
from pathlib import Path
from unittest import mock

import numpy as np

from foreword.large_model import checksums, store
from foreword.large_model.checkpoint import widen
from foreword.large_model.config import Config
from foreword.large_model.conversion import convert
from foreword.large_model.release import File, Release

END_OF_TEXT = "<|endoftext|>"
WORDS = (
    "the of and to a in is that it for you was with on as have be at we not this but they from "
    "by or an will my one all would there their what so up out if about who get which go me when "
    "make can like time no just know take people into year your good some could them see other "
    "than then now look only come over think also back after use two how our work first well way "
    "thank help very much The We It Thank I London"
).split()


def install(data_home, words=WORDS, seed=0):
    """Install the model as if `data_home` were XDG_DATA_HOME. Gives the model's folder."""
    with mock.patch.dict(os.environ, XDG_DATA_HOME=str(data_home)):
        folder = store.model_folder()
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as source:
        convert(publish(Path(source), words, seed).config, Path(source), folder)
    checksums.record(folder)
    return folder


def publish(folder, words=WORDS, seed=0):
    """Write the files that the hub would hold. Each of `words` is one token after a space."""
    tokenizer = tokenizer_of(words)
    config = Config(
        vocab_size=len(tokenizer["model"]["vocab"]),
        hidden_size=64,
        intermediate_size=96,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        rms_norm_eps=1e-5,
        rope_theta=1000,
    )
    (folder / store.TOKENIZER).write_text(json.dumps(tokenizer))
    write_safetensors(folder / store.CHECKPOINT, random_weights(config, seed))
    paths = (folder / store.TOKENIZER, folder / store.CHECKPOINT)
    files = tuple(File(path.name, path.stat().st_size, checksums.sha256(path)) for path in paths)
    return Release("tests/tiny", "0123456789" * 4, files, config)


def random_weights(config, seed=0):
    """Arrays of float32 by name, each of which bfloat16 holds exactly."""
    chance = np.random.default_rng(seed)
    width, inner = config.hidden_size, config.intermediate_size
    shared = config.num_key_value_heads * config.head_size

    def matrix(rows, columns):
        return chance.normal(0, columns**-0.5, (rows, columns))

    def gain():
        return chance.uniform(0.5, 1.5, width)

    weights = {"embed_tokens": matrix(config.vocab_size, width), "norm": gain()}
    for layer in range(config.num_hidden_layers):
        weights |= {
            f"layers.{layer}.input_layernorm": gain(),
            f"layers.{layer}.self_attn.q_proj": matrix(width, width),
            f"layers.{layer}.self_attn.k_proj": matrix(shared, width),
            f"layers.{layer}.self_attn.v_proj": matrix(shared, width),
            f"layers.{layer}.self_attn.o_proj": matrix(width, width),
            f"layers.{layer}.post_attention_layernorm": gain(),
            f"layers.{layer}.mlp.gate_proj": matrix(inner, width),
            f"layers.{layer}.mlp.up_proj": matrix(inner, width),
            f"layers.{layer}.mlp.down_proj": matrix(width, inner),
        }
    return {f"model.{name}.weight": widen(bfloat16(array)) for name, array in weights.items()}


def bfloat16(array):
    return (array.astype(np.float32).view(np.uint32) >> 16).astype("<u2")


def write_safetensors(path, weights):
    header, data = {}, b""
    for name, array in weights.items():
        start = len(data)
        data += bfloat16(array).tobytes()
        header[name] = {"dtype": "BF16", "shape": array.shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


def tokenizer_of(words):
    """A byte-level BPE in the large model's format, with each prefix of each word as a token."""
    printable = {*range(33, 127), *range(161, 173), *range(174, 256)}
    stand_ins = count(256)
    letters = [chr(byte if byte in printable else next(stand_ins)) for byte in range(256)]
    vocabulary = {token: number for number, token in enumerate([END_OF_TEXT, *letters])}
    merges = []
    for word in words:
        prefix = letters[ord(" ")]
        for letter in (letters[byte] for byte in word.encode()):
            if prefix + letter not in vocabulary:
                vocabulary[prefix + letter] = len(vocabulary)
                merges.append(f"{prefix} {letter}")
            prefix += letter
    byte_level = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": True,
    }
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "added_tokens": [{"id": 0, "content": END_OF_TEXT, "special": True, **flags}],
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": merges},
    }
