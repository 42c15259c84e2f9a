"""Llama's forward pass in plain numpy, with no cache and no quantisation."""

import numpy as np


def reference_logits(config, weights, tokens):
    """The logits after each of `tokens`. `weights` maps the checkpoint's names to arrays."""
    heads = config["num_attention_heads"]
    group = heads // config["num_key_value_heads"]
    size = config["hidden_size"] // heads
    count = len(tokens)
    angles = np.outer(np.arange(count), config["rope_theta"] ** (-np.arange(0, size, 2) / size))
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

    def norm(x, name):
        mean_square = (x * x).mean(axis=-1, keepdims=True)
        return x / np.sqrt(mean_square + config["rms_norm_eps"]) * weights[f"{name}.weight"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T

    def by_head(x):
        return x.reshape(count, -1, size).transpose(1, 0, 2)

    def rotate(x):
        first, second = np.split(x, 2, axis=-1)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    hidden = weights["model.embed_tokens.weight"][list(tokens)]
    for number in range(config["num_hidden_layers"]):
        layer = f"model.layers.{number}"
        x = norm(hidden, f"{layer}.input_layernorm")
        query, key, value = (by_head(linear(x, f"{layer}.self_attn.{p}_proj")) for p in "qkv")
        scores = rotate(query) @ rotate(key).repeat(group, axis=0).transpose(0, 2, 1) / size**0.5
        scores = np.where(np.tri(count, dtype=bool), scores, -np.inf)
        attention = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attention /= attention.sum(axis=-1, keepdims=True)
        attended = (attention @ value.repeat(group, axis=0)).transpose(1, 0, 2).reshape(count, -1)
        hidden = hidden + linear(attended, f"{layer}.self_attn.o_proj")

        x = norm(hidden, f"{layer}.post_attention_layernorm")
        gate, up = linear(x, f"{layer}.mlp.gate_proj"), linear(x, f"{layer}.mlp.up_proj")
        hidden = hidden + linear(gate / (1 + np.exp(-gate)) * up, f"{layer}.mlp.down_proj")
    return linear(norm(hidden, "model.norm"), "model.embed_tokens")
