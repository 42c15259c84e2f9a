"""Reading a corpus: files, folders and standard input, plain or compressed, as prose.

`read_prose` is the whole way. It is `read_batches`, which must run in order, and then `prose_of`,
which does most of the work and can be shared among processes.
"""

import bz2
import codecs
import gzip
import io
import logging
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from foreword.errors import ForewordError
from foreword.text import markup
from foreword.text.decoding import encoding_of
from foreword.text.markup import Markup
from foreword.text.secrets import hide_secrets
from foreword.workspace.ignores import IGNORE_FILES, Rules, is_ignored

STANDARD_INPUT = Path("-")
BLOCK = 1 << 21
"""About how many characters come at a time."""

_READ = 1 << 18
_LARGE_TEXT = 1 << 16
_COMPRESSED = (".gz", ".bz2", ".xz")
_ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".rar", ".zst")
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}

Progress = Callable[[int], object]
Batch = list[tuple[str, Markup | None]]
"""Texts of whole lines, each with the markup that has yet to be removed from it."""


@dataclass(frozen=True)
class Source:
    """A file, a folder or standard input. Its weight says how much each of its words counts."""

    path: Path
    weight: float = 1.0


class _NotText(ForewordError):
    pass


def files_of(path: Path) -> list[Path]:
    """`path` itself, or the prose files in and below a folder that are not hidden or ignored."""
    if path == STANDARD_INPUT or not path.is_dir():
        return [path]
    if found := list(_files_in(str(path.resolve()), [])):
        return found
    raise ForewordError(f"{path}: no prose files (.txt, .md, ...) that are not hidden or ignored")


def size_of(path: Path) -> int:
    """The bytes that reading `path` will report as its progress; 0 for standard input."""
    return sum(file.stat().st_size for file in files_of(path) if file != STANDARD_INPUT)


def read_prose(
    path: Path, sample: float = 1.0, seed: int = 0, progress: Progress = lambda size: None
) -> Iterator[str]:
    """The prose of a source in blocks of whole lines, one paragraph a line, without markup.

    Each paragraph is kept with the probability `sample`.
    """
    for number, batch in enumerate(read_batches([path], progress)):
        yield prose_of(batch, sample, (seed, number))


def read_batches(paths: Iterable[Path], progress: Progress) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for path in paths:
        for file in files_of(path):
            try:
                for text, kind in _read_file(file, progress, is_named=file == path):
                    batch.append((text, kind))
                    size += len(text)
                    if size >= BLOCK // 2:
                        yield batch
                        batch, size = [], 0
            except _NotText as error:
                if file == path:
                    raise
                logging.getLogger(__name__).warning("Skipped %s", error)
    if batch:
        yield batch


def prose_of(batch: Batch, sample: float, seed: tuple[int, int]) -> str:
    prose = "".join(_prose(text, kind) for text, kind in batch)
    if sample >= 1:
        return prose
    lines = prose.split("\n")
    draws = np.random.default_rng([*seed, len(prose)]).random(len(lines))
    return "".join(f"{line}\n" for line in compress(lines, draws < sample))


def read_words(path: Path) -> list[str]:
    """The words of a word list."""
    return "".join(_decoded(path, lambda size: None)).split()


def _files_in(folder: str, rules: list[Rules]) -> Iterator[Path]:
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    names = {entry.name for entry in entries}
    own = (Rules.read(folder, os.path.join(folder, name)) for name in IGNORE_FILES if name in names)
    rules = [*rules, *filter(None, own)]
    for entry in entries:
        is_folder = entry.is_dir(follow_symlinks=False)
        if entry.name.startswith(".") or is_ignored(entry.path, is_folder, rules):
            continue
        if is_folder:
            yield from _files_in(entry.path, rules)
        elif markup.is_prose_file(_inner_name(entry.name)) and os.path.isfile(entry):
            yield Path(entry)


def _prose(text: str, kind: Markup | None) -> str:
    if kind is None:
        return text
    if kind is Markup.PLAIN and len(text) > _LARGE_TEXT and not _is_wrapped(text):
        return hide_secrets(text.removesuffix("\n")) + "\n"  # a corpus, as it is meant to be
    return markup.prose(text, kind)


def _is_wrapped(text: str) -> bool:
    """Whether most lines in the middle of plain text stop in mid-paragraph."""
    middle = text[len(text) // 2 :][: _LARGE_TEXT // 4]
    lines = sum(1 for line in middle.split("\n") if line.strip())
    return markup.prose(middle, Markup.PLAIN).count("\n") < 0.6 * lines


def _read_file(
    path: Path, progress: Progress, is_named: bool
) -> Iterator[tuple[str, Markup | None]]:
    name = _inner_name(path.name)
    if name.lower().endswith(_ARCHIVES):
        raise ForewordError(f"{path}: unpack this archive first; gzip, bzip2 and xz can be read")
    kind = markup.markup_of(name)
    state = markup.START
    for block, is_last in _blocks(_decoded(path, progress)):
        if not is_named and state == markup.START and markup.is_generated(block, kind):
            raise _NotText(f"{path}: generated by a program; name the file to have it read")
        if kind is Markup.PLAIN or (is_last and state == markup.START):
            yield block, kind
        else:  # a code block, say, may be open where one block ends and the next begins
            prose, state = markup.read(block, kind, state)
            yield prose, None


def _blocks(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Text cut at the best break before each `BLOCK` characters, and whether it ends there."""
    held: list[str] = []
    for piece in pieces:
        held.append(piece)
        while sum(map(len, held)) > BLOCK:
            text = "".join(held)
            breaks = (text.rfind(mark, BLOCK * 7 // 8, BLOCK) + 1 for mark in ("\n\n", "\n", " "))
            cut = next(filter(None, breaks), BLOCK)
            yield text[:cut], False
            held = [text[cut:]]
    yield "".join(held), True


def _decoded(path: Path, progress: Progress) -> Iterator[str]:
    """A file's text, with line feeds. Its first bytes beyond ASCII settle the encoding."""
    name = "standard input" if path == STANDARD_INPUT else str(path)
    encoding = "ascii"
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for number, data in enumerate(chain(_decompressed(path, name, progress), [b""])):
        if data and encoding == "ascii" and not (number and data.isascii()):
            encoding = _encoding(data, name)
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield newlines.decode(decoder.decode(data, not data), not data)


def _encoding(data: bytes, name: str) -> str:
    # Text may be padded with NUL or end in Ctrl-Z, which in other places are signs of binary data.
    for probe in (data, data.replace(b"\0", b" ").replace(b"\x1a", b" ")):
        try:
            return encoding_of(probe, name)
        except ForewordError as error:
            fault = str(error)
    raise _NotText(fault)


def _decompressed(path: Path, name: str, progress: Progress) -> Iterator[bytes]:
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as raw:
        file = io.BufferedReader(_Counted(raw, progress), _READ)
        start = file.peek()
        opener = next((how for mark, how in _DECOMPRESSORS.items() if start.startswith(mark)), None)
        try:
            with opener(file) if opener else file as content:
                while data := content.read(_READ) + content.readline(_READ):
                    yield data
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            cause = f"the compressed data is damaged or cut short ({error})" if opener else error
            raise ForewordError(f"{name}: {cause}") from error


class _Counted(io.RawIOBase):
    """Reports the bytes that are read from a file, which may be a pipe."""

    def __init__(self, file: BinaryIO, progress: Progress) -> None:
        self._file = file
        self._progress = progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._progress(len(data))
        return len(data)


def _inner_name(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(_COMPRESSED) else name
