"""What the reader of a format gives: the text that a person would see."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from foreword.redaction.findings import Replacement, Span
from foreword.redaction.formats.views import View


@dataclass
class Part:
    """An encoded stretch of the source, decoded. It is read as a file of its own."""

    start: int
    end: int
    text: str
    extension: str
    encode: Callable[[Sequence[Replacement]], Sequence[Replacement]]
    """Turns replacements in `text` into replacements in the source, counted from `start`."""
    locate: Callable[[int], int] = field(default=lambda offset: 0)
    """Turns an offset in `text` into one in the source, counted from `start`."""
    label: str = ""
    """What the source calls it, such as "Name"."""

    def within(self, stretches: Sequence[Span]) -> list[Span]:
        """Stretches of the source as stretches of `text`. Base64 is taken whole."""
        offsets = range(len(self.text))
        if self.locate(len(offsets)) == 0:
            return [(0, len(offsets))]

        def inside(offset: int) -> int:
            return bisect_left(offsets, offset - self.start, key=self.locate)

        return [(inside(start), inside(end)) for start, end in stretches]


class Unread(NamedTuple):
    """Something in the source that cannot be searched."""

    offset: int
    what: str
    has_text: bool
    """True for a document, and false for a picture or data of an unknown kind."""


@dataclass
class Reading:
    views: list[View]
    """Where the findings of two views overlap, the earlier view decides."""
    parts: list[Part] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    delimiter: str = ""
    """Set when the whole text is one table."""


Reader = Callable[[str, str], Reading | None]
"""Takes a text and its file's extension, and gives None for a text in another format."""
