"""A workspace's words, for prediction to learn from."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Corpus:
    """File n's tokens are `words[i] for i in ids[starts[n]:starts[n + 1]]`.

    They are what `tokens.tokenize` gives for the file's prose, or for the editor's text where that
    is not saved yet. Every file has a token, and every word occurs.
    """

    words: list[str]
    ids: NDArray[np.uint32]
    starts: NDArray[np.int64]
    paths: list[Path]
    """With links resolved."""
    modified: NDArray[np.float64]
    """Seconds since the epoch."""
