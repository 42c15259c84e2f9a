"""The files of a run, and their places in a redacted copy."""

import os
import stat
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from foreword.atomic import atomic_write
from foreword.errors import ForewordError

STDIN = "-"
# Rewriting their files would break a repository, and they are no part of a copy.
_HISTORIES = (".git", ".hg", ".svn")


class Entry(NamedTuple):
    path: str
    inside: PurePath
    """Its place in a copy."""
    problem: str = ""
    is_skipped: bool = False
    """Whether the problem is a reason to pass it over, and no failure."""


def entries(arguments: Sequence[str], output: Path | None = None) -> Iterator[Entry]:
    """Every file, hidden and ignored ones too: whoever gets the folder gets those."""
    for argument in dict.fromkeys(arguments):
        if argument != STDIN and os.path.isdir(argument):
            top = PurePath(os.path.abspath(argument)).name if arguments[1:] else ""
            yield from _walk(argument, PurePath(top), os.path.realpath(output) if output else None)
        else:
            yield Entry(argument, PurePath(PurePath(argument).name))


def _walk(folder: str, inside: PurePath, output: str | None) -> Iterator[Entry]:
    try:
        children = sorted(os.scandir(folder), key=lambda child: child.name)
    except OSError as error:
        yield Entry(folder, inside, error.strerror or "cannot be read")
        return
    for child in children:
        entry = Entry(child.path, inside / child.name)
        if child.name in _HISTORIES:
            yield entry._replace(problem="version history is not searched", is_skipped=True)
        elif child.is_symlink():
            yield entry._replace(problem="a link, which is followed only if you name it")
        elif not child.is_dir():
            yield entry if child.is_file() else entry._replace(problem="not a regular file")
        elif os.path.realpath(child) != output:
            yield from _walk(child.path, entry.inside, output)


class Copy:
    """A folder of redacted files. It never replaces a file that is there already."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places: dict[tuple[Path, str], Path] = {}
        self._taken: set[str] = set()

    def write(self, entry: Entry, names: Sequence[str], data: bytes) -> Path:
        """`names` are the parts of `entry.inside`, redacted."""
        originals = [*reversed(PurePath(entry.path).parents), entry.path][-len(names) :]
        target = self._folder
        for original, name in zip(originals, names, strict=True):
            target = self._place(target, str(original), name)
        if os.path.lexists(target):
            if not target.is_file() or target.read_bytes() != data:
                raise ForewordError(f"{entry.path}: {target} exists and differs; remove it first")
            return target
        target.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(target) as file:
            os.chmod(file.name, stat.S_IMODE(os.stat(entry.path).st_mode))
            file.write(data)
        return target

    def _place(self, folder: Path, original: str, name: str) -> Path:
        """Two names may be the same once they are redacted."""
        if (folder, original) not in self._places:
            path = folder / name
            numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
            place = path
            while str(place).casefold() in self._taken:
                place = next(numbered)
            self._taken.add(str(place).casefold())
            self._places[folder, original] = place
        return self._places[folder, original]
