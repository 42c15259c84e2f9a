"""Writing a file so that readers see either all of the old contents or all of the new."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` when the block ends normally.

    After an exception, Ctrl-C included, `path` is as it was and no temporary file is left.
    A symbolic link is written through, and a file that is replaced keeps its permissions and,
    where the system allows, its owner. The folder must exist.
    """
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".foreword-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            _copy_access(target, temporary)  # Before any private text goes in.
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError) and error.filename == str(temporary):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def _copy_access(source: Path, destination: Path) -> None:
    try:
        status = source.stat()
    except FileNotFoundError:
        return
    if hasattr(os, "chown"):
        # Separately, because an ordinary user may change a file's group but not its owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(destination, owner, group)
    if hasattr(os, "listxattr"):  # Linux keeps access control lists here.
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(destination, name, os.getxattr(source, name))
    with suppress(OSError):  # Some file systems have no permissions.
        destination.chmod(stat.S_IMODE(status.st_mode))
