"""Turning a Llama checkpoint with tied embeddings into an ONNX graph with 8-bit weights.

The residual stream and the attention values stay rotated throughout (see `quantisation`), and the
norms' gains are folded into the weights after them, so neither costs anything at run time.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np

from foreword.large_model import store
from foreword.large_model.checkpoint import Checkpoint
from foreword.large_model.config import Config
from foreword.large_model.graph import CONTRIB, Graph
from foreword.large_model.quantisation import ZERO_POINT, Floats, hadamard, quantise, rotate

_EMBEDDINGS = "model.embed_tokens"


def convert(
    config: Config, source: Path, target: Path, report: Callable[[float], None] = lambda _: None
) -> None:
    """Write `store.FILES` into `target`, from the published files in `source`.

    `report` is given the share of the work that is done.
    """
    checkpoint = Checkpoint(source / store.CHECKPOINT)
    config.write(target / store.CONFIG)
    shutil.copyfile(source / store.TOKENIZER, target / store.TOKENIZER)
    (target / store.EMBEDDINGS).write_bytes(checkpoint.bfloat16(f"{_EMBEDDINGS}.weight").data)
    with (target / store.WEIGHTS).open("wb") as weights:
        graph = Graph(weights, store.WEIGHTS)
        _Llama(config, checkpoint, graph).write(report)
    (target / store.GRAPH).write_bytes(graph.serialise())


class _Llama:
    """Writes the graph whose inputs and outputs `Transformer` binds."""

    def __init__(self, config: Config, checkpoint: Checkpoint, graph: Graph) -> None:
        self._config, self._checkpoint, self._graph = config, checkpoint, graph
        # A block is a head wide, so that rotated values never mix two heads.
        self._rotation = hadamard(config.head_size)
        self._rotation_name = graph.constant(self._rotation)
        self._zero_point = graph.constant(np.array(ZERO_POINT, np.uint8))
        self._attention_inputs = [
            graph.input("last_index", np.int32, [1]),
            graph.input("total_length", np.int32, [1]),
            graph.input("cos", np.float32, ["capacity", config.head_size // 2]),
            graph.input("sin", np.float32, ["capacity", config.head_size // 2]),
        ]

    def write(self, report: Callable[[float], None]) -> None:
        config, graph = self._config, self._graph
        embeddings = graph.input("embeddings", np.float32, [1, "rows", config.hidden_size])
        hidden = self._rotated(embeddings, config.hidden_size)
        for layer in range(config.num_hidden_layers):
            report(layer / config.num_hidden_layers)
            hidden = graph.node("Add", hidden, self._attention(layer, hidden))
            hidden = graph.node("Add", hidden, self._feed_forward(layer, hidden))
        rows = graph.input("output_rows", np.int64, ["outputs"])
        normed = self._norm(graph.node("Gather", hidden, rows, axis=1), config.hidden_size)
        head = self._reading(_EMBEDDINGS, norm="model.norm")
        # onnxruntime holds a matrix twice while it repacks it, so the largest goes in parts.
        parts = [self._linear(normed, part) for part in np.array_split(head, 8)]
        logits = graph.output("logits", np.float32, [1, "outputs", config.vocab_size])
        graph.node("Concat", *parts, outputs=[logits], axis=-1)

    def _attention(self, layer: int, hidden: str) -> str:
        config, graph, prefix = self._config, self._graph, f"model.layers.{layer}"
        query, key, value = (
            self._reading(f"{prefix}.self_attn.{part}_proj", norm=f"{prefix}.input_layernorm")
            for part in "qkv"
        )
        packed = np.concatenate([query, key, self._writing(value)])
        cache = (1, config.num_key_value_heads, "capacity", config.head_size)
        kinds = (f"key.{layer}", f"value.{layer}")
        attended = graph.node(
            "GroupQueryAttention",
            self._linear(self._norm(hidden, config.hidden_size), packed),
            "",  # The keys and the values come packed with the queries.
            "",
            *(graph.input(f"past_{kind}", np.float32, cache) for kind in kinds),
            *self._attention_inputs,
            outputs=[
                graph.name(),
                *(graph.output(f"present_{kind}", np.float32, cache) for kind in kinds),
            ],
            domain=CONTRIB,
            num_heads=config.num_attention_heads,
            kv_num_heads=config.num_key_value_heads,
            do_rotary=1,
        )
        output = self._writing(self._weight(f"{prefix}.self_attn.o_proj"))
        return self._scaled_linear(attended, rotate(output, self._rotation))

    def _feed_forward(self, layer: int, hidden: str) -> str:
        config, graph, prefix = self._config, self._graph, f"model.layers.{layer}"
        norm = f"{prefix}.post_attention_layernorm"
        gate, up = (self._reading(f"{prefix}.mlp.{part}_proj", norm) for part in ("gate", "up"))
        down = self._writing(self._weight(f"{prefix}.mlp.down_proj"))

        # On a text's first token a few neurons fire thousands of times harder than the rest, too
        # hard for a rotation to hide. The block with the largest weights goes down unrounded.
        strength = np.prod([np.linalg.norm(matrix, axis=1) for matrix in (gate, up, down.T)], 0)
        order = np.argsort(strength)
        gate, up, down = gate[order], up[order], down[:, order]
        rounded = config.intermediate_size - config.head_size

        normed = self._norm(hidden, config.hidden_size)
        # QuickGelu is x * sigmoid(alpha * x), so this is SiLU in one operator.
        silu = graph.node("QuickGelu", self._linear(normed, gate), domain=CONTRIB, alpha=1.0)
        neurons = graph.node("Mul", silu, self._linear(normed, up))
        weak, strong = graph.name(), graph.name()
        sizes = graph.constant(np.array([rounded, config.head_size], np.int64))
        graph.node("Split", neurons, sizes, outputs=[weak, strong], axis=-1)
        return graph.node(
            "Add",
            self._scaled_linear(
                self._rotated(weak, rounded), rotate(down[:, :rounded], self._rotation)
            ),
            graph.node("MatMul", strong, graph.constant(down[:, rounded:].T)),
        )

    def _weight(self, name: str) -> Floats:
        return self._checkpoint.float32(f"{name}.weight")

    def _reading(self, name: str, norm: str) -> Floats:
        """A matrix made to read the rotated residual stream, with the gain of `norm` in it."""
        return rotate(self._weight(name) * self._weight(norm), self._rotation)

    def _writing(self, matrix: Floats) -> Floats:
        """`matrix`, made to give its output rotated."""
        return rotate(matrix.T, self._rotation).T

    def _rotated(self, value: str, width: int) -> str:
        graph = self._graph
        blocks = graph.constant(np.array([-1, len(self._rotation)], np.int64))
        product = graph.node("MatMul", graph.node("Reshape", value, blocks), self._rotation_name)
        return graph.node("Reshape", product, graph.constant(np.array([1, -1, width], np.int64)))

    def _norm(self, value: str, width: int, factor: str = "") -> str:
        """RMS normalisation with no gain. `factor` names what each row was multiplied by."""
        return self._graph.node(
            "SimplifiedLayerNormalization",
            value,
            self._graph.constant(np.ones(width, np.float32)),
            outputs=[self._graph.name(), factor],
            epsilon=self._config.rms_norm_eps,
        )

    def _linear(self, value: str, matrix: Floats) -> str:
        """Multiply in 8 bits. All rows of `value` share one scale, so they should be normalised."""
        values, scales = quantise(matrix)
        weights = (self._graph.constant(values.T), self._graph.constant(scales), self._zero_point)
        return self._graph.node("DynamicQuantizeMatMul", value, *weights, domain=CONTRIB)

    def _scaled_linear(self, value: str, matrix: Floats) -> str:
        """`_linear` for rows of unlike sizes, of which the largest would blur the others."""
        factor = self._graph.name()
        normed = self._norm(value, matrix.shape[1], factor)
        return self._graph.node("Div", self._linear(normed, matrix), factor)
