"""Look-alikes that end in an ordinal or a quantity: "B2 2nd attempt", "M1 8GB laptop"."""

import re

from foreword.redaction.detectors.postcodes.candidates import Candidate
from foreword.redaction.detectors.postcodes.context import Context, words
from foreword.redaction.labels import Label
from foreword.redaction.vocabulary import MONTH

_UNITS = words("GB TB WD DR AH HP WH PH FT YD LB QT HR YR PT PX DB HZ XL XS UP PP")
_MIXED_CASE_UNITS = words("Ah Wh dB Hz")
_ORDINALS = frozenset(("1ST", "2ND", "3RD", *(f"{digit}TH" for digit in range(4, 10))))
MEASURES = _ORDINALS | {f"{digit}{unit}" for unit in _UNITS for digit in range(1, 10)}
"""The inward codes that can be read another way."""

_DATE_OR_FLOOR = re.compile(rf" (?:of )?(?:{MONTH}|(?:floor|flr?)\b)", re.IGNORECASE)
_STARTS_WITH_ORDINAL = re.compile(r"\W*[0-9]+(?:st|nd|rd|th)\b", re.IGNORECASE)
# Products, roads, rooms and grades nearly all have one letter, and most districts have two.
_LIKE_A_NAME = re.compile(r"[A-Z][0-9]+", re.IGNORECASE)
_OF_THINGS = Label("model|spec|specification|variant|size|item|product|description")
_AFTER_PLACE_NAME = re.compile(r"(?:,|\b(?:at|in|to)) (?:[A-Z][a-z]+[ -]){1,3}$")


def changes_case(candidate: Candidate) -> bool:
    """As in "M3 4dr". Whoever writes an outward code in capitals writes the inward code so too."""
    inward = candidate.inward
    return candidate.outward.isupper() and (inward.islower() or inward[1:] in _MIXED_CASE_UNITS)


def is_measure(context: Context) -> bool:
    candidate = context.candidate
    inward, is_unlike_postcode = candidate.inward.upper(), changes_case(candidate)
    if candidate.gap == "" and inward.endswith("TH") and is_unlike_postcode:
        return not (context.follows_address() or context.follows_preposition())  # "W12th Street"
    if inward not in MEASURES:
        return False
    is_unlike_postcode |= not context.is_listed
    if inward in _ORDINALS and (is_unlike_postcode or candidate.is_wrapped):
        if _DATE_OR_FLOOR.match(context.after) and not context.is_labelled():
            return True  # Even in an address: "London E1 2nd floor"
        if candidate.is_wrapped and _STARTS_WITH_ORDINAL.match(context.before):
            return True  # A ranked list.
    if not is_unlike_postcode:
        return False
    if (
        candidate.is_wrapped
        and context.after.strip()
        and (inward in _ORDINALS or not context.is_listed)
    ):
        return not context.is_labelled()  # The line starts something new.

    like_a_name = _LIKE_A_NAME.fullmatch(candidate.outward) is not None
    if context.follows_address() or (not like_a_name and _is_placed(context)):
        return False
    if not context.is_listed:
        # In ordinary prose an ordinal would be "2nd".
        in_capitals = re.match(r"(?: [A-Z]{2,})+\b(?! ?[0-9][A-Z])", context.after) is not None
        return in_capitals or candidate.inward not in _ORDINALS
    if context.suggests_address():
        return False
    if context.fills_field():
        return _OF_THINGS.heads(context.page.header_at(candidate.start))
    return like_a_name or re.match(r" \w", context.after) is not None


def _is_placed(context: Context) -> bool:
    return context.suggests_address() or _AFTER_PLACE_NAME.search(context.before[-40:]) is not None
