"""Telling the user what was redacted and what was left, without quoting the text."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from foreword.redaction.findings import Finding, Replacement, Verdict
from foreword.redaction.kinds import KINDS
from foreword.redaction.planning import Plan

UNMARKED_NAMES = (
    "Names that no title, greeting, sign-off, label or column header marks were not looked for."
)
_LEFT = {Verdict.DOUBTFUL: "possible postcode", Verdict.LOOK_ALIKE: "look-alike"}


def caveat(kinds: Collection[str]) -> str:
    return UNMARKED_NAMES if "name" in kinds else "Names were not looked for."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(findings: Iterable[Finding]) -> str:
    """As "2 postcodes, 1 name and 3 phone numbers"."""
    counts = Counter(finding.kind for finding in findings)
    *others, last = (
        f"{counts[name]:,} {kind.one if counts[name] == 1 else kind.many}"
        for name, kind in KINDS.items()
        if name in counts
    )
    return f"{', '.join(others)} and {last}" if others else last


def noun_for(finding: Finding) -> str:
    return _LEFT.get(finding.verdict) or KINDS[finding.kind].one


def remains(text: str, plan: Plan, is_applied: bool, most: int | None = None) -> list[str]:
    """As "left 2 look-alikes on lines 4, 9", with lines numbered as the user now has them."""

    changes = plan.replacements if is_applied else []

    def lines(offsets: Sequence[int]) -> str:
        numbers = dict.fromkeys(_lines_after(text, changes, offsets[:most]))
        is_cut = len(offsets[:most]) < len(offsets)
        listing = ", ".join(map(str, numbers)) + " and later" * is_cut
        return f"{'line' if len(numbers) == 1 else 'lines'} {listing}"

    sentences = []
    for verdict, noun in _LEFT.items():
        if offsets := [finding.start for finding in plan.left if finding.verdict is verdict]:
            sentences.append(f"left {counted(len(offsets), noun)} on {lines(offsets)}")
    for what in dict.fromkeys(unread.what for unread in plan.unread):
        offsets = [unread.offset for unread in plan.unread if unread.what == what]
        sentences.append(f"could not search {what} on {lines(offsets)}")
    return sentences


def locate(text: str, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The line and column, from 1, of each rising offset, in one pass over the text."""
    line, line_start, done = 1, int(text.startswith("\ufeff")), 0
    for offset in offsets:
        passed = text[done:offset]
        last_end = max(passed.rfind("\n"), passed.rfind("\r"))
        if last_end >= 0:
            line += _line_ends(passed)
            line_start = done + last_end + 1
        done = offset
        yield line, offset - line_start + 1


def _lines_after(
    text: str, changes: Sequence[Replacement], offsets: Sequence[int]
) -> Iterator[int]:
    """The lines of rising offsets, once the changes have joined some lines."""
    shift = passed = 0
    for offset, (line, _) in zip(offsets, locate(text, offsets), strict=True):
        while passed < len(changes) and (one := changes[passed]).end <= offset:
            shift += _line_ends(one.text) - _line_ends(text[one.start : one.end])
            passed += 1
        yield line + shift


def _line_ends(text: str) -> int:
    count = text.count("\n")
    return count + text.count("\r") - text.count("\r\n") if "\r" in text else count
