"""From the detectors' findings to the replacements in a source."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, NamedTuple

from foreword.redaction.detectors import Detector, personal_detectors, postcodes
from foreword.redaction.findings import Finding, Replacement, Span, Verdict, apply
from foreword.redaction.formats.base import Unread
from foreword.redaction.formats.views import View
from foreword.redaction.kinds import Style
from foreword.redaction.page import Page
from foreword.redaction.placeholders import Placeholders
from foreword.redaction.sources import Source

if TYPE_CHECKING:
    from foreword.redaction.detectors.names import Names

_start = attrgetter("start")


@dataclass
class Plan:
    """Each list is in the order of the source, and has its offsets."""

    replacements: list[Replacement] = field(default_factory=list)
    redacted: list[Finding] = field(default_factory=list)
    left: list[Finding] = field(default_factory=list)
    """What is doubtful, and look-alikes."""
    unread: list[Unread] = field(default_factory=list)


class _Located(NamedTuple):
    in_source: Finding
    in_view: Finding
    view: View
    page: Page


class Redactor:
    """One run, over one text or many. It remembers names and placeholders."""

    def __init__(self, kinds: Collection[str] = ("postcode",), style: Style = "outward") -> None:
        self.kinds = kinds
        self.is_personal = any(kind != "postcode" for kind in kinds)
        self.on_progress: Callable[[float], object] = lambda characters: None
        self._placeholders = Placeholders()
        self._names: Names | None = None
        detectors: dict[str, Detector] = personal_detectors() if self.is_personal else {}
        detectors["postcode"] = partial(postcodes.find, keep_outward=style == "outward")
        if "name" in kinds:
            from foreword.redaction.detectors import names

            self._names = names.Names()
            detectors["name"] = self._names.find
        self._detectors = [find for kind, find in detectors.items() if kind in kinds]

    def read(self, text: str, extension: str = "") -> Source:
        """Read all of a run's texts before planning any: one may mark a name that another uses."""
        source = Source(text, extension, self.is_personal)
        for page in _pages(source) if self.is_personal else ():
            self._placeholders.avoid_those_in(page.text)
            if self._names:
                self._names.learn(page)
        return source

    def plan(self, source: Source, within: Sequence[Span] | None = None) -> Plan:
        """With `within`, only for the findings that overlap those stretches."""
        plan = self._plan_views(source, within)
        plan.unread = [one for one in source.unread if _touches(within, one.offset, one.offset + 1)]
        for part, inner in source.parts:
            if not _touches(within, part.start, part.end):
                continue
            inside = self.plan(inner, part.within(within) if within else None)
            changes = part.encode(inside.replacements) if inside.replacements else ()
            plan.replacements += (
                Replacement(part.start + one.start, part.start + one.end, one.text)
                for one in changes
            )
            for outer, findings in ((plan.redacted, inside.redacted), (plan.left, inside.left)):
                outer += (replace(f, start=part.start + part.locate(f.start)) for f in findings)
            plan.unread += (one._replace(offset=part.start) for one in inside.unread)
        if source.parts:
            for listing in (plan.replacements, plan.redacted, plan.left):
                listing.sort(key=_start)
            plan.unread.sort()
        return plan

    def redact(self, text: str, extension: str = "") -> str:
        return apply(text, self.plan(self.read(text, extension)).replacements)

    def _plan_views(self, source: Source, within: Sequence[Span] | None) -> Plan:
        found = [(view, page, self._find(page, len(source.views))) for view, page in source.views]
        found = [(view, page, _own(view, findings)) for view, page, findings in found]
        found = [entry for entry in found if entry[2]]
        plan = Plan()
        if len(found) == 1 and found[0][0].is_source and not self.is_personal and not within:
            # Postcodes in plain text need none of the work below, and may be very many.
            findings, redact = found[0][2], Verdict.REDACT
            plan.redacted = [one for one in findings if one.verdict is redact]
            plan.left = [one for one in findings if one.verdict is not redact]
            plan.replacements = list(plan.redacted)
            if any(map(attrgetter("kept"), plan.redacted)):
                plan.replacements = [one for f in plan.redacted for one in f.replacements()]
            return plan

        located = [
            _Located(view.locate(finding), finding, view, page)
            for view, page, findings in found
            for finding in findings
        ]
        changes: dict[View, list[Replacement]] = {view: [] for view, _, _ in found}
        for in_source, finding, view, page in _without_overlaps(located):
            if not _touches(within, in_source.start, in_source.end):
                continue
            if finding.verdict is not Verdict.REDACT:
                plan.left.append(in_source)
                continue
            plan.redacted.append(in_source)
            if finding.value:
                finding.text = self._placeholders.of(finding.kind, finding.value)
                changes[view] += _cell_by_cell(page, finding)
            else:
                changes[view] += finding.replacements()
        in_source_terms = (one for view, ones in changes.items() for one in view.to_source(ones))
        plan.replacements = sorted(in_source_terms, key=_start)
        return plan

    def _find(self, page: Page, views: int) -> list[Finding]:
        findings: list[Finding] = []
        for find in self._detectors:
            findings += find(page)
            self.on_progress(len(page.text) / len(self._detectors) / views)
        return findings


def _pages(source: Source) -> Iterator[Page]:
    yield from (page for _, page in source.views)
    for _, inner in source.parts:
        yield from _pages(inner)


def _own(view: View, findings: list[Finding]) -> list[Finding]:
    """Excerpts lack their tables' headers, so they judge only the postcodes that markup touches."""
    if not view.is_partial:
        return findings
    return [one for one in findings if one.kind != "postcode" or view.has_markup_at(one)]


def _touches(stretches: Sequence[Span] | None, start: int, end: int) -> bool:
    """`stretches` are in order, and do not lie inside each other."""
    if stretches is None:
        return True
    following = bisect_right(stretches, start, key=itemgetter(1))
    return following < len(stretches) and stretches[following][0] < end


def _without_overlaps(located: list[_Located]) -> list[_Located]:
    """Of two that overlap, one to redact beats one to leave, and then the longer wins."""

    def strength(finding: Finding) -> tuple[bool, int]:
        return finding.verdict is Verdict.REDACT, finding.end - finding.start

    kept: list[_Located] = []
    for one in sorted(located, key=lambda one: one.in_source.start):
        if not kept or kept[-1].in_source.end <= one.in_source.start:
            kept.append(one)
        elif strength(one.in_source) > strength(kept[-1].in_source):
            kept[-1] = one
    return kept


def _cell_by_cell(page: Page, finding: Finding) -> Iterator[Replacement]:
    """An item that runs over a delimiter, as an unquoted address may, is replaced in each cell."""
    start, old = finding.start, page.text[finding.start : finding.end]
    table = page.tables.at(start) if any(mark in old for mark in ",;|\t\r\n") else None
    while table and start < table.end and (cell_end := table.cell_at(start)[1]) < finding.end:
        if start < cell_end:
            yield Replacement(start, cell_end, finding.text)
        start = max(cell_end, start) + 1
    yield Replacement(start, finding.end, finding.text)


def redact(text: str, style: Style = "outward") -> str:
    """`text` with its postcodes redacted."""
    return Redactor(style=style).redact(text)
