"""What the detectors of numbers share."""

import re

from foreword.redaction.labels import Label
from foreword.redaction.page import Page

GAP = "[ \u00a0\u2009\u202f\u2010-\u2013-]"
"""Between groups of digits."""
# This follows the first digit.
STARTS_NUMBER = r"(?<![^\W_].)(?<![0-9][.-].)(?<![£$€%+].)"
ENDS_NUMBER = r"(?![^\W_]|[.-][0-9]|%)"

_OTHER = Label(
    "isbn(?: 1[03])?|issn|ean|upc|gtin|barcode|doi|pmid|order|invoice|receipt|tracking|parcel"
    "|booking|ticket|serial|sku|part|model|batch|version|build|transaction|timestamp|imei|vat"
    "|ref|reference|id|po|price|total|amount|case|job|policy"
)


def digits_of(text: str) -> str:
    return re.sub("[^0-9]", "", text)


def is_called_otherwise(page: Page, offset: int) -> bool:
    """Whether its label makes it an order number, an ISBN or the like."""
    return page.has_label(offset, _OTHER)
