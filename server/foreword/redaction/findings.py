"""What a detector reports, and the replacements that follow from it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter

Span = tuple[int, int]

_BLOCK = 1 << 16  # characters


class Verdict(Enum):
    REDACT = auto()
    DOUBTFUL = auto()
    """It may be a postcode, but cutting could damage other data. A person must look."""
    LOOK_ALIKE = auto()
    """It is shaped like a postcode, and reads as something else."""


@dataclass(slots=True)
class Replacement:
    """`text` takes the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


@dataclass(slots=True)
class Finding(Replacement):
    kind: str = "postcode"
    verdict: Verdict = Verdict.REDACT
    value: str = ""
    """The same however the item is spelt. A finding that has one gets a numbered placeholder."""
    kept: Span | None = None
    """A stretch in the middle that must stay, such as the delimiter between two cells."""

    def replacements(self) -> Sequence[Replacement]:
        if self.kept is None:
            return (self,)
        start, end = self.kept
        return Replacement(self.start, start, self.text), Replacement(end, self.end, "")


def item(kind: str, span: Span, value: str) -> Finding:
    """A finding whose placeholder is yet to be chosen."""
    return Finding(*span, "", kind, value=value)


def apply(text: str, replacements: Iterable[Replacement], span: Span | None = None) -> str:
    """The result for the whole text, or for a span that holds all the replacements."""
    done, end = span or (0, len(text))
    pieces: list[str] = []
    for replacement in replacements:
        pieces.append(text[done : replacement.start])
        pieces.append(replacement.text)
        done = replacement.end
    pieces.append(text[done:end])
    return "".join(pieces)


def apply_in_blocks(text: str, replacements: Sequence[Replacement]) -> Iterator[str]:
    """The result a block at a time, which spares two copies of a long text."""
    start = first = 0
    while start < len(text):
        end = start + _BLOCK
        last = bisect_left(replacements, end, first, key=attrgetter("start"))
        end = max(end, replacements[last - 1].end) if last else end
        yield apply(text, replacements[first:last], (start, end))
        start, first = end, last


def merge(text: str, replacements: Sequence[Replacement]) -> Replacement:
    """One replacement with the effect of them all."""
    span = replacements[0].start, replacements[-1].end
    return Replacement(*span, apply(text, replacements, span))
