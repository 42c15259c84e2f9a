"""The model file: a msgpack map with a description and named arrays, which are read in place.

A mapped file kills its reader when it is overwritten, and on Windows cannot even be replaced. So a
file is mapped only where neither can happen, and is otherwise read into one buffer.
"""

import math
import mmap
import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import msgpack
import numpy as np

from foreword.arrays import Array
from foreword.errors import ForewordError

VERSION = 1
LARGEST_FILE = 4_000_000_000  # a msgpack `bin` holds under 4 GiB

_START = b"\x88" + msgpack.packb("signature") + msgpack.packb("foreword-model")
_LONGEST_HEADER = 1 << 20
_ALIGNMENT = 64
_CHECKSUM_KEY = msgpack.packb("checksum") + b"\xc4\x0d" + bytes(5)  # 16 bytes, then the sum
_TYPES = {np.dtype(code).newbyteorder("<").str for code in "?bBhHiIqQefd"}


class Damaged(Exception):
    """The parts of a file contradict one another."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Damaged(fault)


def array_of(
    arrays: Mapping[str, Array], name: str, dtype: type[np.generic], length: int | None = None
) -> Array:
    """The flat array called `name`, which must have this type and length."""
    require(name in arrays, f"{name} is missing")
    array = arrays[name]
    require(array.dtype == dtype and array.ndim == 1, f"{name} has the wrong type")
    require(length in (None, len(array)), f"{name} has the wrong length")
    return array


def write(file: BinaryIO, about: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    parts: list[Array] = []
    index = {}
    size = 0
    for name, array in arrays.items():
        stored = np.asarray(array, array.dtype.newbyteorder("<"), order="C")
        if stored.dtype.str not in _TYPES:
            raise ForewordError(f"{name}: a model cannot hold an array of {array.dtype}")
        index[name] = {"type": stored.dtype.str, "shape": stored.shape, "offset": size}
        data = stored.reshape(-1).view(np.uint8)
        whole = len(data) - len(data) % _ALIGNMENT  # the padding costs a copy of the tail alone
        parts += [data[:whole], np.pad(data[whole:], (0, -len(data) % _ALIGNMENT))]
        size += whole + len(parts[-1])

    header = _START + b"".join(
        map(msgpack.packb, ("version", VERSION, "about", about, "arrays", index, "size", size))
    )
    data_key = msgpack.packb("data") + b"\xc6" + size.to_bytes(4, "big")
    header += msgpack.packb("padding")
    header += msgpack.packb(bytes(-(len(header) + 2 + len(data_key)) % _ALIGNMENT)) + data_key
    checksum = 0
    for part in (np.frombuffer(header, np.uint8), *parts, np.frombuffer(_CHECKSUM_KEY, np.uint8)):
        file.write(part.data)
        checksum += _sum(part)
    file.write((checksum % 2**64).to_bytes(8, "little"))


def read(path: Path, installed: bool = False) -> tuple[dict[str, Any], dict[str, Array]]:
    """The description and the arrays. Nothing is allocated on the word of the header alone.

    An `installed` file is one that only a package manager touches, by replacing it whole.
    """
    if not stat.S_ISREG(path.stat().st_mode):
        raise ForewordError(f"{path}: not a file")
    with path.open("rb") as file:
        length = os.fstat(file.fileno()).st_size
        header, start = _read_header(file, path)
        expected = start + header["size"] + len(_CHECKSUM_KEY) + 8
        if length < expected:
            raise ForewordError(f"{path}: the file is cut short ({length:,} of {expected:,} bytes)")
        require(length == expected and length % 8 == 0, "it has the wrong length")
        if installed and os.name == "posix":
            content = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)
        else:
            content = np.empty(length, np.uint8)
            file.seek(0)
            require(file.readinto(content.data) == length, "it changed while it was read")
            content.flags.writeable = False
            require(_sum(content[:-8]) == _sum(content[-8:]), "its checksum is wrong")
    data = content[start : start + header["size"]]
    return header["about"], {name: _view(data, entry) for name, entry in header["arrays"].items()}


def _read_header(file: BinaryIO, path: Path) -> tuple[dict[str, Any], int]:
    """The entries before the data, and the offset at which the data starts."""
    start = file.read(len(_START))
    if not start:
        raise ForewordError(f"{path}: the file is empty")
    if not _START[1:].startswith(start[1:]) or start[0] >> 4 != _START[0] >> 4:
        raise ForewordError(f"{path}: not a Foreword model")
    unpacker = msgpack.Unpacker(file, read_size=4096, max_buffer_size=_LONGEST_HEADER)
    header = {}
    try:
        for key, kind in {"version": int, "about": dict, "arrays": dict, "size": int}.items():
            require(unpacker.unpack() == key, f"its header has no {key}")
            header[key] = unpacker.unpack()
            require(isinstance(header[key], kind), f"its header has a bad {key}")
            if header["version"] > VERSION:
                raise ForewordError(
                    f"{path}: the model has format version {header['version']}, and this Foreword"
                    f" reads version {VERSION}; upgrade Foreword or build the model again"
                )
        for _ in ("padding", "its value", "data"):
            unpacker.skip()
    except msgpack.OutOfData:
        raise ForewordError(f"{path}: the file is cut short") from None
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Damaged("its header cannot be read") from None
    return header, len(_START) + unpacker.tell() + 5


def _view(data: Array, entry: Any) -> Array:
    match entry:
        case {"type": str(code), "shape": list(shape), "offset": int(offset)} if (
            code in _TYPES
            and len(shape) <= 8
            and all(type(side) is int and 0 <= side <= len(data) for side in (offset, *shape))
            and offset % _ALIGNMENT == 0
        ):
            dtype = np.dtype(code)
            end = offset + math.prod(shape) * dtype.itemsize
            require(end <= len(data), "an array lies outside the file")
            stored = data[offset:end].view(dtype).reshape(shape)
            native: Array = stored.astype(dtype.type, copy=False).view(dtype.type)
            return native
    raise Damaged("its list of arrays cannot be read")


def _sum(data: Array) -> int:
    return int(data.view("<u8").sum(dtype=np.uint64))
