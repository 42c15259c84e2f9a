"""Looking at files that may change, vanish or turn out to be something else at any moment."""

import os
import stat

from foreword.workspace.scope import LARGEST_FILE

Stamp = tuple[int, int, int]
"""A size, and the times of the last change to contents and to status, in nanoseconds."""

GONE: Stamp = (-1, 0, 0)

# Opening a named pipe would otherwise wait for a writer.
_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_TIMES = 2**63  # File systems hold dates that do not fit the cache's integers.


def stamp_from(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns % _TIMES, status.st_ctime_ns % _TIMES


def stamp_of(path: str) -> Stamp:
    try:
        return stamp_from(os.stat(path))
    except OSError:
        return GONE


def read_bytes(path: str) -> bytes:
    """A regular file's contents. Anything else, or one past the size limit, gives none."""
    descriptor = os.open(path, _FLAGS)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_FILE:
            return b""
        return os.read(descriptor, status.st_size)
    finally:
        os.close(descriptor)
