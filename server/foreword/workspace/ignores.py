"""Patterns in the style of .gitignore, each list with the folder that it applies to."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from foreword.errors import ForewordError
from foreword.text.decoding import decode
from foreword.workspace.files import read_bytes

if TYPE_CHECKING:
    from pathspec import Pattern

IGNORE_FILES = (".gitignore", ".ignore")
"""In rising order of precedence."""

_WILD = re.compile(r"^!|\[.*\]|[*?/\\]")
_TRAILING_SPACE = re.compile(r"(?<![\\ ]) ++$")
_CASELESS = sys.platform in ("darwin", "win32")  # as git is on their usual file systems

# pathspec lets a pattern for a folder speak for all below it, so that "!notes/" would bring back
# files that git still ignores. Ending pattern and path alike with this keeps it to the path itself.
_END = "\0"


class _Rule(NamedTuple):
    pattern: "Pattern"
    folders_only: bool
    clue: str
    """The pattern's longest plain part. Looking for it first spares most paths the pattern."""


class Rules:
    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        self._skip = len(os.path.join(folder, ""))
        self._last_first = [rule for line in lines if (rule := _rule(line))][::-1]

    @classmethod
    def read(cls, folder: str, file: str) -> "Rules | None":
        try:
            return cls(folder, re.split("[\r\n]", decode(read_bytes(file), file)))
        except (OSError, ForewordError):
            return None

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the patterns ignore a path below their folder, or None if they do not say."""
        relative = _comparable(path[self._skip :].replace(os.sep, "/")) + _END
        for pattern, folders_only, clue in self._last_first:
            if clue in relative and is_folder >= folders_only and pattern.match_file(relative):
                return pattern.include
        return None


def _rule(line: str) -> _Rule | None:
    from pathspec import GitIgnoreSpec  # Slow to import, and many folders need none.

    line = _TRAILING_SPACE.sub("", _comparable(line))
    glob = line.removesuffix("/")
    if not glob or glob.startswith("#"):
        return None
    whole = glob + "/*" * glob.endswith("/**") + _END
    try:
        [pattern] = GitIgnoreSpec.from_lines([whole]).patterns
    except (ValueError, re.error):
        return None  # git passes over a malformed pattern too
    return _Rule(pattern, glob != line, max(_WILD.split(glob), key=len))


def is_ignored(path: str, is_folder: bool, stack: list[Rules]) -> bool:
    """The last rules in `stack` that speak of `path` decide."""
    for rules in reversed(stack):
        if (verdict := rules.verdict(path, is_folder)) is not None:
            return verdict
    return False


def _comparable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    return composed.lower() if _CASELESS else composed
