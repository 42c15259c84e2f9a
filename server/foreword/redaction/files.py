"""Reading and rewriting a file so that every byte outside a finding stays as it is."""

import codecs
import os
import re
import stat
from pathlib import Path
from typing import BinaryIO, NamedTuple

from foreword.atomic import atomic_write
from foreword.errors import ForewordError
from foreword.text.decoding import encoding_of

MAX_BYTES = 1_000_000_000

_UTF16_STRETCH = re.compile(r"\0(?:[ -~]\0){5}")


class Codec(NamedTuple):
    """Turns bytes into text and back without loss, byte order mark and stray bytes included."""

    name: str
    errors: str

    def encode(self, text: str) -> bytes:
        return text.encode(self.name, self.errors)


def read(stream: BinaryIO, name: str) -> tuple[str, Codec]:
    return decode(_read_all(stream, name), name)


def decode(data: bytes, name: str) -> tuple[str, Codec]:
    if data.startswith(b"%PDF-"):  # It may be all ASCII, and still hide its text.
        raise ForewordError(f"{name}: not a text file")
    codec = _lossless_codec(data, name)
    try:
        text = data.decode(codec.name, codec.errors)
    except UnicodeDecodeError as error:
        raise ForewordError(f"{name}: damaged {codec.name} text at byte {error.start}") from None
    if "\0" in text and _UTF16_STRETCH.search(text):  # A postcode there would go unseen.
        raise ForewordError(f"{name}: not a text file, or partly UTF-16; save it in one encoding")
    return text, codec


def read_file(path: Path) -> tuple[str, Codec]:
    with open(path, "rb", opener=_open_without_waiting) as stream:
        status = os.fstat(stream.fileno())
        _check_size(status.st_size, str(path))
        if stat.S_ISFIFO(status.st_mode) and not stream.peek(1):
            raise ForewordError(f"{path}: nothing is being written to this pipe")
        return read(stream, str(path))


def rewrite(path: Path, data: bytes, when_read: os.stat_result) -> None:
    """Replace the file atomically, unless that would leak or lose text."""
    if when_read.st_nlink > 1:
        raise ForewordError(
            f"{path}: has other hard links, which would keep the old text; redact it to a new file"
        )
    if not os.access(path, os.W_OK):
        raise ForewordError(f"{path}: is read-only")
    with atomic_write(path) as file:
        file.write(data)
        now = path.stat()
        if (now.st_mtime_ns, now.st_size) != (when_read.st_mtime_ns, when_read.st_size):
            raise ForewordError(f"{path}: changed while it was being redacted; run again")


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a named pipe would otherwise wait for ever for a writer."""
    no_wait = getattr(os, "O_NONBLOCK", 0)
    descriptor = os.open(path, flags | no_wait)
    if no_wait:
        os.set_blocking(descriptor, True)
    return descriptor


def _read_all(stream: BinaryIO, name: str) -> bytes:
    blocks = []
    size = 0
    while block := stream.read(1 << 26):
        blocks.append(block)
        size += len(block)
        _check_size(size, name)
    return b"".join(blocks)


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise ForewordError(f"{name}: larger than {MAX_BYTES // 10**9} GB; split it first")


def _lossless_codec(data: bytes, name: str) -> Codec:
    encoding = encoding_of(data, name)
    if not encoding.startswith(("utf-16", "utf-32")):
        # The rest all spell a postcode as ASCII does, so a wrong guess among them cannot matter.
        return Codec("utf-8", "surrogateescape")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    return Codec(encoding, "surrogatepass")
