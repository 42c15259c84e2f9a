"""One detector for each kind of data."""

from collections.abc import Callable, Iterable

from foreword.redaction.findings import Finding
from foreword.redaction.page import Page

Detector = Callable[[Page], Iterable[Finding]]


def personal_detectors() -> dict[str, Detector]:
    """Those that need no memory of the run. Of two equal findings, the earlier kind's counts."""
    # Imported here, so that redacting postcodes does not wait for them.
    from foreword.redaction.detectors import (
        bank_accounts,
        birth_dates,
        cards,
        emails,
        ibans,
        nhs_numbers,
        ni_numbers,
        phones,
        streets,
    )

    return {
        "email": emails.find,
        "birth-date": birth_dates.find,
        "sort-code": bank_accounts.find_sort_codes,
        "account-number": bank_accounts.find_account_numbers,
        "phone": phones.find,
        "nhs-number": nhs_numbers.find,
        "ni-number": ni_numbers.find,
        "iban": ibans.find,
        "card": cards.find,
        "street": streets.find,
    }
