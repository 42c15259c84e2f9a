"""Telephone numbers: British, North American, any with a country code, and any with a label."""

import re
from collections.abc import Iterator
from functools import lru_cache

from foreword.redaction.detectors.numbers import (
    ENDS_NUMBER,
    GAP,
    digits_of,
    is_called_otherwise,
)
from foreword.redaction.findings import Finding, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page

_GAP = rf"(?:\)?(?:{GAP}{{1,3}}|\.)?\(?)"
_NUMBER = re.compile(rf"[0-9](?<![^\W_].)(?<![0-9][.-].)(?<![£$€%].)(?=((?:{_GAP}[0-9]){{6,17}}))")
_LEAD = re.compile(r"\(\+(?=[0-9]{1,3}\))|(?<![0-9])\+ ?|\((?=[0-9]{2,5}\))")
_GROUP_END = re.compile(rf"[0-9]{ENDS_NUMBER}|[0-9](?=x[0-9])")
_BRITISH = re.compile(r"\(?0[1-35789][0-9]{1,4}(?:\)?[^0-9]{0,3}[0-9]{2,8}){1,3}")
_AMERICAN = re.compile(r"(?:1[ .-]?)?(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])[2-9]\d\d[.-]\d{4}")
_MAY_START = re.compile(rf"[+(]|0[0-9]|{_AMERICAN.pattern}")
_DATE = re.compile(r"(?:\d\d?([./-])\d\d?\1(?:19|20)?\d\d|(?:19|20)\d\d([./-])\d\d\2\d\d)\b")
_LABEL = Label("(?:tele|cell)?phone|tel|mobile|mob|landline|fax|whats ?app|contact (?:number|no)")


def find(page: Page) -> Iterator[Finding]:
    text, done = page.text, 0
    for run in page.numbers(_NUMBER):
        if run.start() < done:
            continue
        leads = (_LEAD.match(text, max(run.start() - n, 0)) for n in (2, 1))
        start = next((m.start() for m in leads if m and m.end() == run.start()), run.start())
        if not (_MAY_START.match(text, start) or page.has_label(start, _LABEL)):
            continue
        # A run may take in what follows the number.
        groups = _GROUP_END.finditer(text, start + 6, run.end(1) + 2)
        ends = [group.end() for group in groups if group.end() <= run.end(1)]
        if found := next(filter(None, (_read(page, start, end) for end in reversed(ends))), None):
            yield found
            done = found.end


def _read(page: Page, start: int, end: int) -> Finding | None:
    written = page.text[start:end]
    digits = digits_of(written.replace("(0)", ""))
    if not 7 <= len(digits) <= 17 or _DATE.match(written):
        return None
    number = None
    if written.lstrip("(").startswith(("+", "00")):
        number = _standard("+" + digits.removeprefix("00"), "+" in written or " " in written[:6])
    elif _BRITISH.fullmatch(written):
        # Ranges that are not yet given out, or are kept for drama, are not "valid".
        number = "+44" + digits[1:] if len(digits) == 11 else _standard("+44" + digits[1:], False)
    elif _AMERICAN.fullmatch(written):
        number = _standard("+1" + digits[-10:], False)
    if number and written[0] != "+" and is_called_otherwise(page, start):
        number = number if page.has_label(start, _LABEL) else None
    elif not number and len(digits) <= 15 and page.has_label(start, _LABEL):
        # A spreadsheet drops the leading zero.
        home = "+44" + digits.removeprefix("44").removeprefix("0")
        is_long_british = digits.startswith("0") and len(digits) > 11 and " " in written
        number = None if is_long_british else _standard(home, True) or digits
    return item("phone", (start, end), number) if number else None


@lru_cache(maxsize=1 << 16)
def _standard(number: str, is_length_enough: bool) -> str | None:
    import phonenumbers

    try:
        parsed = phonenumbers.parse(number)
    except phonenumbers.NumberParseException:
        return None
    reason = phonenumbers.is_possible_number_with_reason(parsed)
    if reason != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    if not (is_length_enough or phonenumbers.is_valid_number(parsed)):
        return None
    return f"+{parsed.country_code}{parsed.national_number}"
