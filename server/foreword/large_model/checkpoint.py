"""Reading a safetensors file of bfloat16 weights, a type that numpy lacks."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class Checkpoint:
    """The file holds a header's length, the header as JSON, and then the tensors."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._start = file.tell()

    def bfloat16(self, name: str) -> NDArray[np.uint16]:
        entry = self._header[name]
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        start, end = entry["data_offsets"]
        values = np.fromfile(self._path, "<u2", (end - start) // 2, offset=self._start + start)
        return values.reshape(entry["shape"])

    def float32(self, name: str) -> NDArray[np.float32]:
        return widen(self.bfloat16(name))


def widen(bfloat16: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A bfloat16 is the upper half of a float32."""
    return (bfloat16.astype(np.uint32) << 16).view(np.float32)
