"""Patterns in the style of .gitignore, each list with the folder that it applies to."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from foreword.workspace.files import read_bytes

IGNORE_FILES = (".gitignore", ".ignore")
"""In rising order of precedence."""

_WILD = re.compile(r"^!|\[.*\]|[*?/\\\s]")
_CASELESS = sys.platform in ("darwin", "win32")  # as git is on their usual file systems


class Rules:
    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec  # Slow to import, and many folders need none.

        self._skip = len(os.path.join(folder, ""))
        valid = []
        for line in map(_comparable, lines):
            with suppress(ValueError, re.error):  # git passes over a malformed pattern too
                if line.strip() and not line.startswith("#"):
                    valid.append((line, GitIgnoreSpec.from_lines([line]).patterns[0]))
        self._spec = GitIgnoreSpec([pattern for _, pattern in valid])
        # A path can match a pattern only if it holds the pattern's longest plain part. Looking
        # for those first spares most paths a regular expression for each line of a long file.
        self._clues = {max(_WILD.split(line), key=len) for line, _ in valid}

    @classmethod
    def read(cls, folder: str, file: str) -> "Rules | None":
        try:
            text = read_bytes(file).decode("utf-8-sig", "surrogateescape")  # git's own reading
        except OSError:
            return None
        return cls(folder, re.split("\r?\n", text))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the patterns ignore a path below their folder, or None if they do not say."""
        relative = _comparable(path[self._skip :].replace(os.sep, "/")) + "/" * is_folder
        if not any(map(relative.__contains__, self._clues)):
            return None
        return self._spec.check_file(relative).include


def is_ignored(path: str, is_folder: bool, stack: list[Rules]) -> bool:
    """The last rules in `stack` that speak of `path` decide."""
    for rules in reversed(stack):
        if (verdict := rules.verdict(path, is_folder)) is not None:
            return verdict
    return False


def _comparable(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    return composed.lower() if _CASELESS else composed
