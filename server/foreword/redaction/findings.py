"""What a detector reports, and the replacements that follow from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

Span = tuple[int, int]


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


def apply(text: str, replacements: Iterable[Replacement]) -> str:
    pieces: list[str] = []
    done = 0
    for replacement in replacements:
        pieces += (text[done : replacement.start], replacement.text)
        done = replacement.end
    pieces.append(text[done:])
    return "".join(pieces)


def merge(text: str, replacements: Sequence[Replacement]) -> Replacement:
    """One replacement with the effect of them all."""
    start, end = replacements[0].start, replacements[-1].end
    inside = (Replacement(one.start - start, one.end - start, one.text) for one in replacements)
    return Replacement(start, end, apply(text[start:end], inside))
