"""The published model that Foreword installs, pinned to the byte."""

from dataclasses import dataclass

from foreword.large_model import store
from foreword.large_model.config import Config


@dataclass(frozen=True)
class File:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Release:
    repository: str
    revision: str
    files: tuple[File, ...]
    config: Config

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


RELEASE = Release(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    (
        File(
            store.TOKENIZER,
            2_104_556,
            "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        ),
        File(
            store.CHECKPOINT,
            269_060_552,
            "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        ),
    ),
    Config(
        vocab_size=49152,
        hidden_size=576,
        intermediate_size=1536,
        num_hidden_layers=30,
        num_attention_heads=9,
        num_key_value_heads=3,
        rms_norm_eps=1e-5,
        rope_theta=100_000,
    ),
)
