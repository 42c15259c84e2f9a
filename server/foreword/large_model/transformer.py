"""Running the converted model: tokens in, logits out, over a key-value cache."""

import weakref
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from foreword.large_model import store
from foreword.large_model.checkpoint import widen
from foreword.large_model.config import Config

# The most tokens in one pass of `extend`. Working memory grows with it, and speed hardly does.
CHUNK = 32


class Transformer:
    """A language model and the tokens that it has read. For one thread at a time."""

    def __init__(self, folder: Path, capacity: int = 1088) -> None:
        self.capacity = capacity
        self.tokens: list[int] = []
        self._config = config = Config.read(folder / store.CONFIG)
        self.vocabulary_size = config.vocab_size
        self._table = (folder / store.EMBEDDINGS).open("rb", buffering=0)
        weakref.finalize(self, self._table.close)
        self._session = _open_session(folder / store.GRAPH)
        self._binding = self._session.io_binding()

        # The binding only points at these arrays, so they must live as long as it does.
        self._cos, self._sin = _rotary_tables(config, capacity)
        self._binding.bind_cpu_input("cos", self._cos)
        self._binding.bind_cpu_input("sin", self._sin)
        shape = (1, config.num_key_value_heads, capacity, config.head_size)
        self._cache = np.zeros((config.num_hidden_layers, 2, *shape), np.float32)
        for layer, pair in enumerate(self._cache):
            for kind, array in zip(("key", "value"), pair, strict=True):
                # With past and present in one buffer, a pass writes only its own rows.
                value = onnxruntime.OrtValue.ortvalue_from_numpy(array)
                self._binding.bind_ortvalue_input(f"past_{kind}.{layer}", value)
                self._binding.bind_ortvalue_output(f"present_{kind}.{layer}", value)

    def truncate(self, length: int) -> None:
        """Forget all but the first `length` tokens."""
        if length < 0:
            raise ValueError("the length is negative")
        del self.tokens[length:]

    def extend(self, tokens: Sequence[int], outputs: int = 1) -> NDArray[np.float32]:
        """Read `tokens`, and return the logits after each of the last `outputs` of them."""
        if not 0 <= outputs <= len(tokens):
            raise ValueError(f"{len(tokens)} tokens cannot give {outputs} outputs")
        self._check(tokens)
        logits = np.empty((outputs, self._config.vocab_size), np.float32)
        first_output = len(tokens) - outputs
        for start in range(0, len(tokens), CHUNK):
            chunk = tokens[start : start + CHUNK]
            rows = range(max(first_output - start, 0), len(chunk))
            done = max(start - first_output, 0)
            self._run(chunk, rows, logits[done : done + len(rows)])
            self.tokens.extend(chunk)
        return logits

    def _check(self, tokens: Sequence[int]) -> None:
        if len(self.tokens) + len(tokens) > self.capacity:
            raise ValueError(f"the cache holds at most {self.capacity} tokens")
        if not all(0 <= token < self._config.vocab_size for token in tokens):
            raise ValueError("a token is not in the vocabulary")

    def _run(self, tokens: Sequence[int], output_rows: range, logits: NDArray[np.float32]) -> None:
        total = len(self.tokens) + len(tokens)
        inputs = {
            "embeddings": self._embed(tokens),
            "last_index": np.array([total - 1], np.int32),
            "total_length": np.array([total], np.int32),
            "output_rows": np.array(output_rows, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        output = onnxruntime.OrtValue.ortvalue_from_numpy(logits[None])
        self._binding.bind_ortvalue_output("logits", output)
        self._session.run_with_iobinding(self._binding)

    def _embed(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        # Read row by row: a memory map of the table would end up resident, all 57 MB of it.
        rows = np.empty((1, len(tokens), self._config.hidden_size), "<u2")
        for token, row in zip(tokens, rows[0], strict=True):
            self._table.seek(token * row.nbytes)
            if self._table.readinto(row) != row.nbytes:
                raise EOFError(f"{self._table.name} is cut short")
        return widen(rows)


def _open_session(graph: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are the editor's, and no idle thread spins
    # The graph is written with fused operators already, so optimising only slows the loading.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # A memory pattern is planned and kept for each shape of input, and ours change at every pass.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _rotary_tables(
    config: Config, positions: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    frequencies = config.rope_theta ** (-np.arange(0, config.head_size, 2) / config.head_size)
    angles = np.outer(np.arange(positions), frequencies)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
