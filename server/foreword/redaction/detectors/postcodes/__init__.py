"""UK postcodes. The search finds places, `candidates` and `slips` read them, `judging` decides."""

import re
from itertools import product

from foreword.redaction.detectors.postcodes.candidates import (
    Candidate,
    marks_in,
    of_unknown_district,
    read_back,
)
from foreword.redaction.detectors.postcodes.context import PLACEHOLDER, REACH
from foreword.redaction.detectors.postcodes.directory import TOWNS
from foreword.redaction.detectors.postcodes.judging import gap_stays, is_certain, judge
from foreword.redaction.detectors.postcodes.measures import MEASURES
from foreword.redaction.detectors.postcodes.search import PLAIN_FORMS, SLIP, search
from foreword.redaction.detectors.postcodes.slips import read_slip
from foreword.redaction.findings import Finding, Verdict
from foreword.redaction.page import Page

_OUTWARDS = {*TOWNS, *map(str.lower, TOWNS)}
_MEASURES = {
    code[0] + a + b for code in MEASURES for a, b in product(*(c + c.lower() for c in code[1:]))
}
_PARTNERS = {"(": ")", "[": "]", "{": "}"}
# A gap and an inward code, generously. An escape may be part of a gap.
_INWARD_AHEAD = re.compile(
    r"(?:[^A-Za-z0-9]|(?<=[%=\\])\w\w?){0,300}?(?=[0-9][A-Za-z]{2}(?![0-9A-Za-z]))"
)


def find(page: Page, keep_outward: bool = True) -> list[Finding]:
    text, done = page.text, 0
    findings: list[Finding] = []
    for origin, block_end, matches in search(text):
        for match in matches:
            end, form = origin + match.end(), PLAIN_FORMS.get(match.lastindex)
            if end > block_end and origin + match.start() >= block_end:
                break
            if form:  # The short way, which keeps a list of addresses fast.
                start = end - form[0]
                outward, inward = text[start : start + form[1]], text[end - 3 : end]
                is_plain = inward not in _MEASURES or is_certain(outward, text[end - 4], inward)
                if is_plain and outward in _OUTWARDS and start >= done:
                    findings.append(Finding(start, end, outward if keep_outward else PLACEHOLDER))
                    done = end
                    continue
            if match.lastindex == SLIP:
                candidate = read_slip(text, origin + match.end(SLIP))
            else:
                candidate = read_back(text, end - 3) or read_slip(text, end)
                candidate = candidate or of_unknown_district(text, end - 3)
            if candidate and candidate.start >= done and (verdict := judge(page, candidate)):
                if findings and findings[-1].end > candidate.start:
                    findings.pop()  # It was left, and is now read another way.
                findings.append(_finding(page, candidate, verdict, keep_outward))
                done = findings[-1].end if verdict is Verdict.REDACT else done
    return findings


def _finding(page: Page, candidate: Candidate, verdict: Verdict, keep_outward: bool) -> Finding:
    shown = candidate.outward if keep_outward else PLACEHOLDER
    finding = Finding(candidate.start, candidate.end, shown, verdict=verdict)
    if verdict is not Verdict.REDACT:
        return finding
    if candidate.gap not in ("", " "):
        if gap_stays(page, candidate):
            gap_start = candidate.start + len(candidate.outward)
            finding.kept = gap_start, gap_start + len(candidate.gap)
            return finding
        _balance_marks(page.text, candidate, finding)
    if keep_outward and _would_form_postcode(page, finding):
        finding.text += ":"
    return finding


def _balance_marks(text: str, candidate: Candidate, finding: Finding) -> None:
    """Keep marks in pairs where they part the two codes, as in "**N1** 9GU" or "N1 (9GU)"."""
    closing, opening = marks_in(candidate)
    partner = _PARTNERS.get(opening, opening[::-1])
    finding.text += closing
    if text.startswith(partner, finding.end):
        finding.end += len(partner)
    elif candidate.gap != opening and text.startswith(" ", finding.end):
        finding.end += 1
        finding.text += f" {opening}"
    else:
        finding.text += opening


def _would_form_postcode(page: Page, finding: Finding) -> bool:
    """Whether the outward code would join what follows in its sentence, as in "N1 9GU 2AB".

    Redacting again would then delete text that was never part of a postcode.
    """
    ahead = _INWARD_AHEAD.match(page.text, finding.end)
    if not ahead or (re.search(r"[,;|\t\r\n]", ahead[0]) and page.tables.at(finding.start)):
        return False
    lead = page.text[max(finding.start - REACH, 0) : finding.start] + finding.text
    result = Page(lead + page.text[finding.end : ahead.end() + REACH])
    following = read_back(result.text, len(lead) + len(ahead[0]))
    if following is None or (following.join == "fields" and gap_stays(result, following)):
        return False
    return judge(result, following) is Verdict.REDACT
