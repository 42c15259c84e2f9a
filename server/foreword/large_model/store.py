"""Where the converted model is kept, and whether it is there."""

from importlib.util import find_spec
from pathlib import Path

import platformdirs

# Raise this when the converted files change, so that older ones are not loaded.
VERSION = 2
LIBRARIES = ("onnxruntime", "onnx", "tokenizers", "huggingface_hub")

CHECKPOINT = "model.safetensors"  # as published; not kept
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
GRAPH = "model.onnx"
WEIGHTS = "weights.bin"
EMBEDDINGS = "embeddings.bin"
FILES = (CONFIG, TOKENIZER, GRAPH, WEIGHTS, EMBEDDINGS)


def root() -> Path:
    """The folder that holds the model, and any installation under way."""
    return platformdirs.user_data_path("foreword", appauthor=False) / "large-model"


def model_folder() -> Path:
    return root() / f"v{VERSION}"


def missing_libraries() -> list[str]:
    return [name for name in LIBRARIES if find_spec(name) is None]


def installed() -> Path | None:
    """The model's folder, if the model and its libraries are there. No file is read."""
    folder = model_folder()
    present = all((folder / name).is_file() for name in FILES)
    return folder if present and not missing_libraries() else None
