"""Telling the user what was redacted and what was left, without quoting the text."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from foreword.redaction.findings import Finding, Verdict, apply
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

    def lines(offsets: Sequence[int]) -> str:
        named = _moved(offsets[:most], plan) if is_applied else offsets[:most]
        numbers = dict.fromkeys(line for line, _ in locate(text, named))
        listing = ", ".join(map(str, numbers)) + (" and later" if len(named) < len(offsets) else "")
        return f"{'line' if len(numbers) == 1 else 'lines'} {listing}"

    if is_applied and (plan.left or plan.unread):
        text = apply(text, plan.replacements)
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
            line += passed.count("\n")
            if "\r" in passed:
                line += passed.count("\r") - passed.count("\r\n")
            line_start = done + last_end + 1
        done = offset
        yield line, offset - line_start + 1


def _moved(offsets: Sequence[int], plan: Plan) -> list[int]:
    """Where rising offsets are once the plan is carried out."""
    moved, shift, passed = [], 0, 0
    for offset in offsets:
        while passed < len(plan.replacements) and (one := plan.replacements[passed]).end <= offset:
            shift += len(one.text) - (one.end - one.start)
            passed += 1
        moved.append(offset + shift)
    return moved
