"""Deciding what to redact, and the edits that do it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from foreword.postcodes.context import PLACEHOLDER, REACH, Context
from foreword.postcodes.finding import Candidate, candidates, emphasis_in
from foreword.postcodes.identifiers import JOINERS, is_identifier
from foreword.postcodes.measures import MEASURES, is_measure

Style = Literal["outward", "full"]

_PART = 4096  # Characters: even a bare list of postcodes takes only a few milliseconds.
_LONGEST = 1000  # Characters in a postcode, however padded.
# A quick, generous test for a gap and an inward code. An escape or a tag may be part of a gap.
_INWARD_AHEAD = re.compile(r"[^A-Za-z0-9&%<={\\]{0,600}+(?:[0-9][A-Za-z]{2}|[&%<={\\])")


class Edit(NamedTuple):
    """`text[start:end]` is a postcode, and `replacement` takes its place."""

    start: int
    end: int
    replacement: str


@dataclass
class Plan:
    edits: list[Edit] = field(default_factory=list)
    look_alikes: list[int] = field(default_factory=list)
    """Where something well formed is left because of its context."""
    wraps: list[int] = field(default_factory=list)
    """Where an edit joins two lines."""

    def extend(self, later: "Plan") -> None:
        self.edits += later.edits
        self.look_alikes += later.look_alikes
        self.wraps += later.wraps


def plan(text: str, style: Style = "outward") -> Plan:
    return _plan(text, style, candidates(text, 0, len(text)))


def plans_over(text: str, style: Style, start: int, end: int) -> Iterator[Plan]:
    """The plan for the postcodes that overlap `text[start:end]`, in parts that each take a moment.

    Context comes from the whole text.
    """
    last = min(end + _LONGEST, len(text))
    for first in range(max(start - len("1AA"), 0), last, _PART):
        found = candidates(text, first, min(first + _PART, last))
        yield _plan(text, style, (one for one in found if one.start < end and one.end > start))


def apply(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += (text[done:start], replacement)
        done = end
    pieces.append(text[done:])
    return "".join(pieces)


def merge(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """At most one edit, with the effect of them all."""
    if not edits:
        return []
    start, end = edits[0].start, edits[-1].end
    inside = (Edit(edit.start - start, edit.end - start, edit.replacement) for edit in edits)
    return [Edit(start, end, apply(text[start:end], inside))]


def redact(text: str, style: Style = "outward") -> str:
    return apply(text, plan(text, style).edits)


def _plan(text: str, style: Style, found: Iterable[Candidate]) -> Plan:
    result = Plan()
    for candidate in found:
        if not _is_postcode(text, candidate):
            result.look_alikes.append(candidate.start)
            continue
        result.edits.append(_edit(text, candidate, style))
        if "\n" in candidate.gap or "\r" in candidate.gap:
            result.wraps.append(candidate.start)
    return result


def _is_postcode(text: str, candidate: Candidate) -> bool:
    if candidate.gap not in JOINERS and candidate.inward.upper() not in MEASURES:
        return True
    context = Context(text, candidate)
    return not (is_measure(context) or is_identifier(context))


def _edit(text: str, candidate: Candidate, style: Style) -> Edit:
    kept = candidate.outward if style == "outward" else PLACEHOLDER
    edit = Edit(candidate.start, candidate.end, kept)
    if candidate.gap.strip():
        edit = _balance_emphasis(text, candidate, edit)
    if style == "outward" and _would_form_postcode(text, edit):
        return edit._replace(replacement=edit.replacement + ":")
    return edit


def _balance_emphasis(text: str, candidate: Candidate, edit: Edit) -> Edit:
    """Keep marks in pairs where they part the two codes, as in "**N1** 9GU" or "N1 *9GU*"."""
    closing, opening = emphasis_in(candidate)
    start, end, kept = edit.start, edit.end, edit.replacement + closing
    partner = opening.replace("<", "</") if opening.startswith("<") else opening[::-1]
    if text.startswith(partner, end):
        return Edit(start, end + len(partner), kept)
    if candidate.gap != opening and text.startswith(" ", end):
        return Edit(start, end + 1, f"{kept} {opening}")
    return Edit(start, end, kept + opening)


def _would_form_postcode(text: str, edit: Edit) -> bool:
    """Whether the outward code would join what follows, as in "N1 9GU 2AB".

    Redacting again would then delete text that was never part of a postcode.
    """
    if not _INWARD_AHEAD.match(text, edit.end):
        return False
    lead = text[max(edit.start - REACH, 0) : edit.start]
    result = lead + edit.replacement + text[edit.end : edit.end + 3 * REACH]
    following = next(candidates(result, len(lead), len(result)), None)
    return (
        following is not None and following.start == len(lead) and _is_postcode(result, following)
    )
