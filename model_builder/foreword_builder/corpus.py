"""Reading a corpus: files, folders and standard input, plain or compressed, as prose."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from foreword.errors import ForewordError
from foreword.text.decoding import encoding_of

STANDARD_INPUT = Path("-")
BLOCK = 1 << 21
"""About how many characters come at a time."""

_COMPRESSIONS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}

Progress = Callable[[int], object]


@dataclass(frozen=True)
class Source:
    """A file, a folder or standard input. Its weight says how much each of its words counts."""

    path: Path
    weight: float = 1.0


def files_of(path: Path) -> list[Path]:
    """`path` itself, or if it is a folder the prose files in and below it, in a fixed order."""
    if path == STANDARD_INPUT or not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and ".txt" in file.name)


def size_of(path: Path) -> int:
    """The bytes that `read_prose` will report as its progress; 0 if that is not known."""
    return sum(file.stat().st_size for file in files_of(path) if file != STANDARD_INPUT)


def read_prose(
    path: Path, sample: float = 1.0, seed: int = 0, progress: Progress = lambda size: None
) -> Iterator[str]:
    """The prose of a source in blocks of whole lines, one paragraph a line, without markup.

    Each paragraph is kept with the probability `sample`.
    """
    random = np.random.default_rng(seed)
    for file in files_of(path):
        for block in _read_text(file, progress):
            if sample < 1:
                lines = block.split("\n")
                block = "\n".join(
                    lines[i] for i in np.flatnonzero(random.random(len(lines)) < sample)
                )
            yield block


def _read_text(path: Path, progress: Progress) -> Iterator[str]:
    with path.open("rb") as raw:
        file = _COMPRESSIONS.get(path.suffix.lower(), lambda raw: raw)(raw)
        done = 0
        while data := file.read(BLOCK) + file.readline():
            progress(raw.tell() - done)
            done = raw.tell()
            yield data.decode("utf-8", "replace")
