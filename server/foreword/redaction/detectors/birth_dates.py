"""Dates of birth. Only a label tells them from other dates."""

import re
from collections.abc import Iterator

from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import MONTH

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_TH = "(?i:st|nd|rd|th)?"
_YEAR = r"(?:[0-9]{4}|['’]?[0-9]{2})"
# From the first digit on. A month that comes before it is looked for afterwards.
_DATE = re.compile(
    rf"""[0-9](?<![^\W_].)
         (?: [0-9]?\ ?([./\ -])\ ?[0-9]{{1,2}}\ ?\1\ ?{_YEAR}
           | [0-9]{{3}}([./-]?)[0-9]{{2}}\2[0-9]{{2}}
           | [0-9]?{_TH}(?:\sof)?[\s/-]?{MONTH}(?:\.?(?:,?\s|[/-]){_YEAR})?
           | [0-9]?/[0-9]{{1,2}}(?!/)
           | (?P<after_month>[0-9]?{_TH},?\s[0-9]{{4}}) ) (?![0-9])""",
    re.VERBOSE,
)
_MONTH_BEFORE = re.compile(rf"\b{MONTH}\.?\s\Z")
_NAMES = "dob|d o b|date of birth|birth ?date|birthday|bday|born"
_LABEL = Label(rf"(?:{_NAMES})(?: in \w+(?: \w+)? on| on the)?(?: on \w+day)?")


def find(page: Page) -> Iterator[Finding]:
    text = page.text
    for date in page.numbers(_DATE):
        start = date.start()
        first = _MONTH_BEFORE.search(text, start - 12, start) if date["after_month"] else date
        if first and page.has_label(first.start(), _LABEL):
            span = first.start(), date.end()
            yield item("birth-date", span, _value(text[slice(*span)]))


def _value(date: str) -> str:
    """The same for "3 March 1980", "March 3, 1980", "03/03/80" and "1980-03-03"."""
    numbers = re.findall("[0-9]+", date)
    if month := re.search(MONTH, date):
        numbers.insert(1, str(_MONTHS.index(month[0][:3].lower()) + 1))
    elif len(numbers) == 1:
        return date
    day_first = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return " ".join(str(int(number) % 100) for number in day_first)
