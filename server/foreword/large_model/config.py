"""The dimensions of a Llama model, named as in the `config.json` that is published with it."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Config:
    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    rms_norm_eps: float
    rope_theta: float

    @classmethod
    def read(cls, path: Path) -> Self:
        values = json.loads(path.read_bytes())
        return cls(**{field.name: values[field.name] for field in fields(cls)})

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2))

    @property
    def head_size(self) -> int:
        return self.hidden_size // self.num_attention_heads
