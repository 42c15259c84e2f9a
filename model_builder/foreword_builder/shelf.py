"""Somewhere to put arrays down between the stages of a build."""

import tempfile
import threading
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from foreword.ngram.arrays import Array


class _Spilled(NamedTuple):
    offset: int
    dtype: np.dtype[np.generic]
    shape: tuple[int, ...]


class Shelf(AbstractContextManager["Shelf"]):
    """Holds `room` bytes in memory and the rest in a file, which even a crash leaves no trace of."""

    def __init__(self, room: int, folder: Path | None) -> None:
        self._room = room
        self._folder = folder
        self._items: list[Array | _Spilled] = []
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def __exit__(self, *_: object) -> None:
        self._items.clear()
        if self._file:
            self._file.close()

    def put(self, array: Array) -> int:
        """Keep `array`, and return the ticket that gets it back."""
        with self._lock:
            if array.nbytes <= self._room:
                self._room -= array.nbytes
                self._items.append(array)
            else:
                self._items.append(self._spill(array))
            return len(self._items) - 1

    def get(self, ticket: int, rows: slice = slice(None)) -> Array:
        item = self._items[ticket]
        if not isinstance(item, _Spilled):
            return item[rows]
        start, end, _ = rows.indices(item.shape[0])
        array = np.empty((end - start, *item.shape[1:]), item.dtype)
        if array.size:
            with self._lock:
                assert self._file
                self._file.seek(item.offset + start * array.strides[0])
                self._file.readinto(array.data)  # type: ignore[attr-defined]
        return array

    def _spill(self, array: Array) -> _Spilled:
        try:
            self._file = self._file or tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
            offset = self._file.seek(0, 2)
            self._file.write(np.ascontiguousarray(array).data)
            self._file.flush()
        except OSError as error:
            folder = self._folder or tempfile.gettempdir()
            raise OSError(error.errno, error.strerror, f"temporary files in {folder}") from error
        return _Spilled(offset, array.dtype, array.shape)
