"""International bank account numbers."""

import re
from collections.abc import Iterator

from stdnum import iban

from foreword.redaction.detectors.numbers import GAP
from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page

_AFTER_COUNTRY = re.compile(
    rf"[0-9](?<=[A-Za-z]{{2}}.)(?<![^\W_]...)[0-9](?=((?:{GAP}?[A-Za-z0-9]){{11,32}}+))"
)
_GROUP = re.compile(r"[A-Za-z0-9]++")
_WELL_FORMED = re.compile(r"[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[0-9]{1,3})?\b")
_LABEL = Label("iban")


def find(page: Page) -> Iterator[Finding]:
    text, done = page.text, 0
    for run in page.numbers(_AFTER_COUNTRY):
        if (start := run.start() - 2) < done:
            continue
        # The run may take in the words after the number.
        ends = [group.end() for group in _GROUP.finditer(text, start, run.end(1) + 1)]
        end = next((end for end in ends if _is_valid(text[start:end])), None)
        if end is None and (typo := _WELL_FORMED.match(text, start)):
            end = typo.end() if page.has_label(start, _LABEL) else None
        if end is not None:
            done = end
            yield item("iban", (start, end), "".join(_GROUP.findall(text, start, end)).upper())


def _is_valid(number: str) -> bool:
    compact = "".join(_GROUP.findall(number))
    return len(compact) >= 15 and iban.is_valid(compact, check_country=False)
