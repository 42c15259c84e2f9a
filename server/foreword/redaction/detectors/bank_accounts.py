"""Sort codes and account numbers. Only a label tells them from dates and other numbers."""

import re
from collections.abc import Iterator

from foreword.redaction.detectors.numbers import ENDS_NUMBER, GAP, STARTS_NUMBER, digits_of
from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page

_SORT_CODE = re.compile(rf"[0-9]{STARTS_NUMBER}[0-9]((?:{GAP}|[./])?)[0-9]{{2}}\1[0-9]{{2}}(?!\w)")
_ACCOUNT = re.compile(
    rf"[0-9]{STARTS_NUMBER}(?:[0-9]{{5,11}}|[0-9]{{3}}{GAP}[0-9]{{4}}|[0-9](?: [0-9]{{2}}){{3}})"
    rf"{ENDS_NUMBER}"
)
_SORT_CODE_LABEL = Label("sort ?code(?: (?:and )?(?:account|acct?|a c))?|sort|s c|sc")
_ACCOUNT_LABEL = Label(
    r"account|acct|acc|a c|ac|sort ?code(?: [a-z]+){0,3}(?: \d+){1,3}",
    header=r"(?:\w+ )?(?:account|acct|acc|a c|ac)(?: ?(?:no|number|num|#))?",
)


def find_sort_codes(page: Page) -> Iterator[Finding]:
    for code in page.numbers(_SORT_CODE):
        if page.has_label(code.start(), _SORT_CODE_LABEL):
            yield item("sort-code", code.span(), digits_of(code[0]))


def find_account_numbers(page: Page) -> Iterator[Finding]:
    for number in page.numbers(_ACCOUNT):
        if page.has_label(number.start(), _ACCOUNT_LABEL):
            yield item("account-number", number.span(), digits_of(number[0]))
