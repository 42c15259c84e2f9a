"""A unified diff, straight from the replacements: comparing two long texts would take minutes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from foreword.redaction.findings import Replacement, apply

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def unified_diff(name: str, text: str, replacements: Sequence[Replacement]) -> str:
    """It has no lines of context, and is empty if nothing changes."""
    old = _LINE.findall(text) if replacements else []
    starts = [0, *accumulate(map(len, old))]
    hunks, shift = [], 0
    for first, last, inside in _changed_lines(starts, replacements):
        new = _LINE.findall(apply(text, inside, (starts[first], starts[last])))
        hunks.append(f"@@ -{first + 1},{last - first} +{first + 1 + shift},{len(new)} @@\n")
        hunks += (*_marked("-", old[first:last]), *_marked("+", new))
        shift += len(new) - (last - first)
    return f"--- {name}\n+++ {name}\n{''.join(hunks)}" if hunks else ""


def _changed_lines(
    starts: list[int], replacements: Sequence[Replacement]
) -> Iterator[tuple[int, int, list[Replacement]]]:
    first = last = 0
    inside: list[Replacement] = []
    for one in replacements:
        line = bisect_right(starts, one.start) - 1
        if inside and line >= last:
            yield first, last, inside
            inside = []
        first = first if inside else line
        last = min(bisect_right(starts, one.end), len(starts) - 1)
        inside.append(one)
    if inside:
        yield first, last, inside


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield sign + (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
