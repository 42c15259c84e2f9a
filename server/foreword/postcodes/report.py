"""Telling the user what was redacted and what was left, without quoting the text."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence


def counted(number: int, noun: str = "postcode") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def locate(text: str, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The line and column, from 1, of each rising offset, in one pass over the text."""
    line, line_start, done = 1, int(text.startswith("\ufeff")), 0
    for offset in offsets:
        passed = text[done:offset]
        last_end = max(passed.rfind("\n"), passed.rfind("\r"))
        if last_end >= 0:
            line += passed.count("\n")
            if "\r" in passed:
                line += passed.count("\r") - passed.count("\r\n")
            line_start = done + last_end + 1
        done = offset
        yield line, offset - line_start + 1


def name_look_alikes(
    text: str, offsets: Sequence[int], wraps: Sequence[int] = (), most: int | None = None
) -> str:
    """As "2 look-alikes on lines 4, 9", numbering lines as they are once `wraps` are joined."""
    named = offsets[:most]
    lines = dict.fromkeys(
        line - bisect(wraps, offset)
        for offset, (line, _) in zip(named, locate(text, named), strict=True)
    )
    listing = ", ".join(map(str, lines)) + (" and later" if len(named) < len(offsets) else "")
    noun = "line" if len(lines) == 1 else "lines"
    return f"{counted(len(offsets), 'look-alike')} on {noun} {listing}"
