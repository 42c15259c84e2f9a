"""NHS numbers, with Scotland's and Northern Ireland's where they are labelled."""

import re
from collections.abc import Iterator

from stdnum.gb import nhs

from foreword.redaction.detectors.numbers import (
    ENDS_NUMBER,
    GAP,
    STARTS_NUMBER,
    digits_of,
    is_called_otherwise,
)
from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page

_NUMBER = re.compile(rf"[0-9]{STARTS_NUMBER}(?:{GAP}?[0-9]){{9}}{ENDS_NUMBER}")
_GROUPED = re.compile(rf"(?<![0-9]{GAP})[0-9]{{3}}({GAP})[0-9]{{3}}\1[0-9]{{4}}(?!\1[0-9]{{3}})")
_LABEL = Label("nhs(?: id)?|chi|h c|hcn")
# An ISBN-10 has the same check digit, and an English one starts with 0 or 1, like a Unix time.
_IN_USE = "34679"


def find(page: Page) -> Iterator[Finding]:
    for number in page.numbers(_NUMBER):
        start, digits = number.start(), digits_of(number[0])
        is_usual = _GROUPED.match(page.text, start) or (
            number[0] == digits and digits[0] in _IN_USE
        )
        # A labelled one goes even if a digit is mistyped.
        if page.has_label(start, _LABEL) or (
            is_usual and nhs.is_valid(digits) and not is_called_otherwise(page, start)
        ):
            yield item("nhs-number", number.span(), digits)
