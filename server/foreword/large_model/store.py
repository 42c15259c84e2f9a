"""Where the converted model is kept, and whether it is there."""

from importlib.util import find_spec
from pathlib import Path

import platformdirs

# Raise this when the converted files change, so that older ones are not loaded.
VERSION = 1

# The extra `large`: each library's lowest version, and the first that is too new.
LIBRARIES = {
    "huggingface_hub": ("2.9", "3"),
    "onnx": ("1.24", "2"),
    "onnxruntime": ("1.32", "2"),
    "tokenizers": ("1.0.1", "2"),
}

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


def installed() -> Path | None:
    """The model's folder, if the model and its libraries are there. No file is read."""
    folder = model_folder()
    present = all((folder / name).is_file() for name in FILES)
    return folder if present and all(map(find_spec, LIBRARIES)) else None
