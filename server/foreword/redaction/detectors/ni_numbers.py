"""National Insurance numbers. They have no check digit, so their form decides."""

import re
from collections.abc import Iterator

from foreword.redaction.detectors.numbers import GAP, digits_of, is_called_otherwise
from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page

_DIGITS = re.compile(
    rf"[0-9](?:(?<=[A-Za-z]{{2}}.)|(?<=[A-Za-z]{{2}}{GAP}.))[0-9](?:{GAP}?[0-9]{{2}}){{2}}"
    rf"(?P<suffix>{GAP}?[A-Da-d])?(?![^\W_])"
)
_PREFIX = re.compile(rf"(?<![^\W_])([A-Za-z]{{2}}){GAP}?\Z")
# HMRC's own examples start with QQ, and people copy them into test records.
_ISSUED = re.compile(r"(?!BG|GB|KN|NK|NT|TN|ZZ)[^DFIQUV][^DFIOQUV]|QQ")
_LABEL = Label("ni|n i|nino|national insurance")


def find(page: Page) -> Iterator[Finding]:
    for digits in page.numbers(_DIGITS):
        prefix = _PREFIX.search(page.text, digits.start() - 3, digits.start())
        if prefix is None:
            continue
        start, letters, suffix = prefix.start(), prefix[1].upper(), digits["suffix"] or ""
        # "in 123456 a ..." is prose.
        is_prose = " " in prefix[0] + suffix and not (prefix[1] + suffix).isupper()
        is_well_formed = suffix and _ISSUED.match(letters) and not is_prose
        if page.has_label(start, _LABEL) or (
            is_well_formed and not is_called_otherwise(page, start)
        ):
            yield item("ni-number", (start, digits.end()), letters + digits_of(digits[0]))
