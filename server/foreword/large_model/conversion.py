"""Turning a Llama checkpoint with tied embeddings into an ONNX graph with 8-bit weights."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper

from foreword.large_model import store
from foreword.large_model.checkpoint import Checkpoint
from foreword.large_model.config import Config

CHECKPOINT = "model.safetensors"
BLOCK = 64
_EMBEDDINGS = "model.embed_tokens.weight"
_CONTRIB = "com.microsoft"
_ALIGNMENT = 4096


def convert(source: Path, target: Path) -> None:
    config = Config.read(source / store.CONFIG)
    checkpoint = Checkpoint(source / CHECKPOINT)
    for name in (store.CONFIG, store.TOKENIZER):
        shutil.copyfile(source / name, target / name)
    (target / store.EMBEDDINGS).write_bytes(checkpoint.bfloat16(_EMBEDDINGS).data)
    with (target / store.WEIGHTS).open("wb") as weights:
        model = _Llama(config, checkpoint, weights).build()
    (target / store.GRAPH).write_bytes(model.SerializeToString())


def quantise(matrix: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Round each block of a row to 8 bits around a zero point of 128; also give the scales."""
    blocks = matrix.reshape(len(matrix), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.finfo(np.float32).tiny)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales


class _Llama:
    def __init__(self, config: Config, checkpoint: Checkpoint, weights: BinaryIO) -> None:
        self._config = config
        self._checkpoint = checkpoint
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._initializers: list[TensorProto] = []

    def build(self) -> ModelProto:
        config = self._config
        layers = range(config.num_hidden_layers)
        hidden = "embeddings"
        for layer in layers:
            hidden = self._node("Add", [hidden, self._attention(layer, hidden)])
            hidden = self._node("Add", [hidden, self._feed_forward(layer, hidden)])
        hidden = self._node("Gather", [hidden, "output_rows"], axis=1)
        self._linear(self._norm(hidden, "model.norm.weight"), self._checkpoint.float32(_EMBEDDINGS))
        self._nodes[-1].output[0] = "logits"
        value = helper.make_tensor_value_info
        F = TensorProto.FLOAT
        cache = [1, config.num_key_value_heads, "capacity", config.head_size]
        inputs = [
            value("embeddings", F, [1, "rows", config.hidden_size]),
            value("position_ids", TensorProto.INT64, [1, "rows"]),
            value("attention_bias", F, [1, 1, "rows", "total"]),
            value("last_index", TensorProto.INT32, [1]),
            value("total_length", TensorProto.INT32, [1]),
            value("output_rows", TensorProto.INT64, ["outputs"]),
            value("cos", F, ["capacity", config.head_size // 2]),
            value("sin", F, ["capacity", config.head_size // 2]),
        ]
        outputs = [value("logits", F, [1, "outputs", config.vocab_size])]
        for layer in layers:
            for kind in ("key", "value"):
                inputs.append(value(f"past_{kind}.{layer}", F, cache))
                outputs.append(value(f"present_{kind}.{layer}", F, cache))
        graph = helper.make_graph(self._nodes, "llama", inputs, outputs, self._initializers)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _attention(self, layer: int, hidden: str) -> str:
        prefix = f"model.layers.{layer}"
        qkv = np.concatenate(
            [self._checkpoint.float32(f"{prefix}.self_attn.{p}_proj.weight") for p in "qkv"]
        )
        packed = self._linear(self._norm(hidden, f"{prefix}.input_layernorm.weight"), qkv)
        attended = self._node(
            "GroupQueryAttention",
            [
                packed,
                "",
                "",
                f"past_key.{layer}",
                f"past_value.{layer}",
                "last_index",
                "total_length",
                "cos",
                "sin",
                "position_ids",
                "attention_bias",
            ],
            [f"present_key.{layer}", f"present_value.{layer}"],
            domain=_CONTRIB,
            num_heads=self._config.num_attention_heads,
            kv_num_heads=self._config.num_key_value_heads,
            do_rotary=1,
        )
        return self._linear(attended, self._checkpoint.float32(f"{prefix}.self_attn.o_proj.weight"))

    def _feed_forward(self, layer: int, hidden: str) -> str:
        prefix = f"model.layers.{layer}"
        w = {
            n: self._checkpoint.float32(f"{prefix}.mlp.{n}_proj.weight")
            for n in ("gate", "up", "down")
        }
        normed = self._norm(hidden, f"{prefix}.post_attention_layernorm.weight")
        gate = self._node(
            "QuickGelu", [self._linear(normed, w["gate"])], domain=_CONTRIB, alpha=1.0
        )
        return self._linear(self._node("Mul", [gate, self._linear(normed, w["up"])]), w["down"])

    def _norm(self, hidden: str, name: str) -> str:
        gain = self._constant(self._checkpoint.float32(name))
        return self._node(
            "SimplifiedLayerNormalization", [hidden, gain], epsilon=self._config.rms_norm_eps
        )

    def _linear(self, hidden: str, matrix: NDArray[np.float32]) -> str:
        values, scales = quantise(matrix)
        return self._node(
            "MatMulNBits",
            [hidden, self._constant(values), self._constant(scales)],
            domain=_CONTRIB,
            N=matrix.shape[0],
            K=matrix.shape[1],
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
        )

    def _node(
        self,
        operator: str,
        inputs: Sequence[str],
        more_outputs: Sequence[str] = (),
        **attributes: Any,
    ) -> str:
        output = f"{operator}.{len(self._nodes)}"
        self._nodes.append(
            helper.make_node(operator, inputs, [output, *more_outputs], **attributes)
        )
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        tensor = TensorProto(
            name=f"weight.{len(self._initializers)}",
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            dims=array.shape,
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in (
            ("location", store.WEIGHTS),
            ("offset", self._weights.tell()),
            ("length", array.nbytes),
        ):
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.data)
        self._initializers.append(tensor)
        return tensor.name
