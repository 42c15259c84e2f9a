"""The numbers of payment cards."""

import re
from collections.abc import Iterator

from stdnum import luhn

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

_NUMBER = re.compile(
    rf"""[2-6]{STARTS_NUMBER}[0-9]{{3}}
         (?: [0-9]{{9,15}} | ({GAP})[0-9]{{4}}\1[0-9]{{4}}\1[0-9]{{4}}
           | ({GAP})[0-9]{{6}}\2[0-9]{{4,5}} ) {ENDS_NUMBER}""",
    re.VERBOSE,
)
# Mastercard, Visa, Maestro, Discover and JCB; American Express; Diners Club.
_ISSUED = re.compile(r"(?:2[2-7]|35|[4-6].).{14}|[46].{18}|3[47].{13}|3[0689].{12}")
_LABEL = Label("card|visa|master ?card|amex|pan|cc")


def find(page: Page) -> Iterator[Finding]:
    for number in page.numbers(_NUMBER):
        start, digits = number.start(), digits_of(number[0])
        is_valid = _ISSUED.fullmatch(digits) and luhn.is_valid(digits)
        if page.has_label(start, _LABEL) or (is_valid and not is_called_otherwise(page, start)):
            yield item("card", number.span(), digits)
