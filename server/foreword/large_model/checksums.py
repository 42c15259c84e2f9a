"""Noticing that an installed file has changed since it was written."""

import hashlib
from pathlib import Path

from foreword.large_model import store

_LIST = "SHA256SUMS"  # in the format of sha256sum


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record(folder: Path) -> None:
    (folder / _LIST).write_bytes(b"".join(_line(folder / name) + b"\n" for name in store.FILES))


def damaged(folder: Path) -> list[str]:
    """The names of the files that are missing or changed. Reads them all."""
    if not (folder / _LIST).is_file():
        return [_LIST]
    recorded = (folder / _LIST).read_bytes().splitlines()
    paths = (folder / name for name in store.FILES)
    return [path.name for path in paths if not path.is_file() or _line(path) not in recorded]


def _line(path: Path) -> bytes:
    return f"{sha256(path)}  {path.name}".encode()
