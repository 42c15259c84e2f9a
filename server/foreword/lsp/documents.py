"""Open documents, and the one place where LSP positions become offsets and back.

pygls' own store also ends lines at form feeds and U+2028, so its copy drifts from the editor's.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

Place = tuple[int, int]
"""A line, and a column in the units of the position encoding."""


class Edit(NamedTuple):
    """The characters from `start` to `end` were replaced by `text`."""

    start: int
    end: int
    text: str


def path_of(uri: str) -> Path | None:
    """The file that `uri` names, or None for an untitled or virtual document."""
    path = to_fs_path(uri)
    return Path(path) if path else None


class Document:
    """A list of lines, so that an edit costs its own line and not the file.

    Positions out of range mean the nearest one in range, as the specification asks.
    """

    def __init__(
        self, uri: str, text: str, language_id: str = "", version: int = 0, encoding: str = "utf-16"
    ) -> None:
        self.uri = uri
        self.language_id = language_id
        self.version = version
        self.length = len(text)
        self._codec, self._unit = _UNITS[encoding]
        self._lines = _lines_of(text)
        # The last line visited and its offset: the next visit is nearly always close by.
        self._finger = self._finger_offset = 0

    @cached_property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @property
    def name(self) -> str:
        return PurePosixPath(unquote(urlsplit(self.uri).path)).name

    @property
    def text(self) -> str:
        return "".join(self._lines)

    def blocks(self) -> Iterator[str]:
        """The text, some hundreds of lines at a time."""
        for first in range(0, len(self._lines), 500):
            yield "".join(self._lines[first : first + 500])

    def replace(self, span: tuple[Place, Place] | None, text: str) -> Edit:
        """Put `text` in place of `span`, or of everything."""
        start, end = sorted(span or ((0, 0), (len(self._lines), 0)))
        last, right = self._locate(*end)
        first, left = (last, right) if start == end else self._locate(*start)
        edit = Edit(self._line_offset(first) + left, self._line_offset(last) + right, text)
        joined = self._lines[first][:left] + text + self._lines[last][right:]
        if first and joined.startswith("\n") and self._lines[first - 1].endswith("\r"):
            first -= 1  # a CR and an LF have met
            joined = self._lines[first] + joined
        self._line_offset(first)
        if first == last and not _has_line_end(text):
            self._lines[first] = joined
        else:
            lines = _lines_of(joined)
            self._lines[first : last + 1] = lines if last == len(self._lines) - 1 else lines[:-1]
        self.length += len(text) - (edit.end - edit.start)
        return edit

    def offset(self, line: int, character: int) -> int:
        line, column = self._locate(line, character)
        return self._line_offset(line) + column

    def span(self, where: types.Range) -> tuple[int, int]:
        """The offsets of a range's ends, in order."""
        start, end = sorted(self.offset(p.line, p.character) for p in (where.start, where.end))
        return start, end

    def positions(self, offsets: Iterable[int]) -> Iterator[types.Position]:
        """The positions of rising offsets, in one pass over the text."""
        line = line_start = column = character = 0
        for offset in offsets:
            while line < len(self._lines) - 1 and offset >= line_start + len(self._lines[line]):
                line_start += len(self._lines[line])
                line, column, character = line + 1, 0, 0
            character += self.width(self._lines[line][column : offset - line_start])
            column = offset - line_start
            yield types.Position(line=line, character=character)

    def clamp(self, line: int, character: int) -> Place:
        """The nearest place that exists."""
        line, column = self._locate(line, character)
        return line, self.width(self._lines[line][:column])

    def width(self, text: str) -> int:
        """The length of `text` in the units of the position encoding."""
        if text.isascii():
            return len(text)
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _locate(self, line: int, character: int) -> tuple[int, int]:
        """The line, and the index into it."""
        if line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        line = max(line, 0)
        text = self._lines[line]
        length = len(text) - text.endswith(("\n", "\r")) - text.endswith("\r\n")
        column = max(0, min(character, length))
        if text.isascii():
            return line, column
        units = text[:column].encode(self._codec, "surrogatepass")
        cut = max(character, 0) * self._unit
        if cut >= len(units):
            return line, column
        while True:  # a position inside a character means that character's start
            try:
                head = units[:cut].decode(self._codec, "surrogatepass")
                return line, len(head) - (head[-1:] != text[len(head) - 1 : len(head)])
            except UnicodeDecodeError:
                cut -= self._unit

    def _line_offset(self, line: int) -> int:
        if line > self._finger:
            self._finger_offset += sum(map(len, self._lines[self._finger : line]))
        elif line < self._finger:
            self._finger_offset -= sum(map(len, self._lines[line : self._finger]))
        self._finger = line
        return self._finger_offset


def _has_line_end(text: str) -> bool:
    return "\n" in text or "\r" in text


def _lines_of(text: str) -> list[str]:
    """Lines with their ends. The last has none, and may be empty."""
    lines = _LINE.findall(text)
    if not lines or lines[-1].endswith(("\n", "\r")):
        lines.append("")
    return lines
