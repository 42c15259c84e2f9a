"""A text with its markup and escapes resolved, and the way back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from foreword.redaction.findings import Finding, Replacement


class Piece(NamedTuple):
    """The source from `start` to `end` is seen as `shown`."""

    start: int
    end: int
    shown: str
    kept: str = ""
    """What stays of it inside a redacted stretch: a tag does, an escaped letter does not."""


class View:
    def __init__(self, source: str, pieces: Iterable[Piece] = (), is_partial: bool = False) -> None:
        """A view that `is_partial` shows excerpts, and another view shows the whole text."""
        self.is_partial = is_partial
        self._pieces = list(pieces)
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts: list[str] = []
        done = length = 0
        for start, end, shown, _ in self._pieces:
            parts += (source[done:start], shown)
            length += start - done
            self._starts.append(length)
            length += len(shown)
            self._ends.append(length)
            done = end
        self.text = "".join([*parts, source[done:]]) if parts else source

    @property
    def is_source(self) -> bool:
        return not self._pieces

    def locate(self, finding: Finding) -> Finding:
        """The finding with the source's offsets."""
        if self.is_source:
            return finding
        start, end = self.start_in_source(finding.start), self._end_in_source(finding.end)
        return replace(finding, start=start, end=end)

    def has_markup_at(self, finding: Finding) -> bool:
        """Whether a piece lies inside it or directly after."""
        return bisect_right(self._ends, finding.start) < bisect_right(self._starts, finding.end + 1)

    def start_in_source(self, offset: int) -> int:
        """Where the character at `offset` starts."""
        return self._in_source(offset, bisect_right(self._ends, offset))

    def _end_in_source(self, offset: int) -> int:
        """Where the character before `offset` ends."""
        return self._in_source(offset, bisect_left(self._starts, offset))

    def to_source(self, replacements: Sequence[Replacement]) -> Sequence[Replacement]:
        return [self._to_source(one) for one in replacements] if self._pieces else replacements

    def _in_source(self, offset: int, pieces_before: int) -> int:
        if not pieces_before:
            return offset
        last = pieces_before - 1
        after_piece = self._pieces[last].end + max(offset - self._ends[last], 0)
        following = self._pieces[pieces_before : pieces_before + 1]
        return min(after_piece, following[0].start) if following else after_piece

    def _to_source(self, replacement: Replacement) -> Replacement:
        # What stays the same keeps its own spelling in the source.
        old = self.text[replacement.start : replacement.end]
        same = sum(takewhile(bool, map(str.__eq__, old, replacement.text)))
        start, end = replacement.start + same, replacement.end
        first = bisect_left(self._starts, start) if same else bisect_right(self._ends, start)
        last = max(bisect_left(self._starts, end), first)
        kept = "".join(piece.kept for piece in self._pieces[first:last])
        span = self._in_source(start, first), self._in_source(end, last)
        return Replacement(*span, replacement.text[same:] + kept)


def markup(match: re.Match[str], shown: str = "") -> Piece:
    """A piece that gives the text its shape, and is never deleted."""
    return Piece(*match.span(), shown, match[0])


def escape(match: re.Match[str], shown: str) -> Piece:
    return Piece(*match.span(), shown)
