"""Keeping arrays between the stages of a build, on disk once memory runs short."""

import io
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from foreword.arrays import Array

Handle = int
"""Identifies an array in the `SpillStore` that returned it."""


class _Spilled(NamedTuple):
    offset: int
    dtype: np.dtype[np.generic]
    shape: tuple[int, ...]


class SpillStore:
    """Holds `room` bytes in memory and the rest in a file, which does not outlive even a crash."""

    def __init__(self, room: int, folder: Path | None) -> None:
        self._room = room
        self._folder = folder
        self._items: list[Array | _Spilled] = []
        self._file: io.FileIO | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            if self._file:
                self._file.close()

    def put(self, array: Array) -> Handle:
        """Keep `array`, and return the handle that gets it back."""
        with self._lock:
            if array.nbytes <= self._room or array.size <= 1:
                self._room -= array.nbytes
                self._items.append(array)
            else:
                self._items.append(self._spill(array))
            return len(self._items) - 1

    def get(self, handle: Handle, rows: slice | None = None) -> Array:
        item = self._items[handle]
        if not isinstance(item, _Spilled):
            return item[rows] if rows else item
        start, end, _ = (rows or slice(None)).indices(item.shape[0])
        array = np.empty((end - start, *item.shape[1:]), item.dtype)
        unread = array.reshape(-1).view(np.uint8).data
        with self._lock:
            assert self._file
            self._file.seek(item.offset + start * array.strides[0])
            while unread:
                unread = unread[self._file.readinto(unread) :]
        return array

    def put_all(self, arrays: Iterable[Array]) -> list[Handle]:
        return list(map(self.put, arrays))

    def get_all(self, handles: list[Handle]) -> list[Array]:
        return list(map(self.get, handles))

    def _spill(self, array: Array) -> _Spilled:
        try:
            self._file = self._file or tempfile.TemporaryFile(buffering=0, dir=self._folder)  # noqa: SIM115
            offset = self._file.seek(0, io.SEEK_END)
            unwritten = array.ravel().view(np.uint8).data
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            where = f"temporary files in {self._folder}"
            raise OSError(error.errno, error.strerror, where) from error
        return _Spilled(offset, array.dtype, array.shape)
