"""Which folders are read. Light enough for the server's own process."""

import os
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from foreword.text.markup import is_prose_file

LARGEST_FILE = 10_000_000  # bytes
MOST_FILES = 200_000
MOST_BYTES = 500_000_000
MOST_ENTRIES = 2_000_000  # files and folders of any kind that one scan looks at

_GLANCE = 1_000


@dataclass(frozen=True)
class Scope:
    """Folders by their real paths, and gitignore-style patterns for what to leave out of each."""

    folders: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    subfolders: bool = True

    @classmethod
    def of(cls, folders: Iterable[Path], exclude: Iterable[str] = ()) -> "Scope":
        """The folders that the user opened, less any that is too wide to crawl."""
        real = {os.path.realpath(folder) for folder in folders if not is_too_wide(folder)}
        return cls(tuple(sorted(real)), tuple(exclude))

    @classmethod
    def beside(cls, file: Path, exclude: Iterable[str] = ()) -> "Scope":
        """The file's own folder alone. Nobody chose it, so it must be nobody else's either."""
        folder = Path(os.path.realpath(file.parent))
        refused = is_too_wide(folder) or _is_shared(folder)
        return cls(() if refused else (str(folder),), tuple(exclude), subfolders=False)

    def may_hold_prose(self) -> bool:
        """False when a glance shows that there is nothing to index."""
        for folder in self.folders:
            with suppress(OSError), os.scandir(folder) as entries:
                seen = list(islice(entries, _GLANCE))
                if len(seen) == _GLANCE or any(map(self._is_promising, seen)):
                    return True
        return False

    def _is_promising(self, entry: os.DirEntry[str]) -> bool:
        wanted = self.subfolders if entry.is_dir() else is_prose_file(entry.name)
        return wanted and not entry.name.startswith(".")


def home_folder(user: str = "") -> str:
    return os.path.realpath(os.path.expanduser(f"~{user}"))


def is_too_wide(folder: Path) -> bool:
    """Whether `folder` is the root, somebody's home folder, or the folder of home folders."""
    real = Path(os.path.realpath(folder))
    if real.parts[1:] in ((), ("home",), ("Users",)) or real == Path(home_folder()):
        return True
    return real.parent.name in ("home", "Users") and real == Path(home_folder(real.name))


def _is_shared(folder: Path) -> bool:
    with suppress(OSError):
        anyones = stat.S_ISVTX | stat.S_IWOTH  # the mode of /tmp and its like
        if folder.stat().st_mode & anyones != anyones:
            return folder.samefile(tempfile.gettempdir())
    return True


def as_spelled(path: str, folders: Iterable[Path]) -> Path:
    """A real path, by way of whichever of `folders` holds it."""
    for folder in folders:
        real = os.path.join(os.path.realpath(folder), "")
        if path.startswith(real):
            return folder / path[len(real) :]
    return Path(path)
