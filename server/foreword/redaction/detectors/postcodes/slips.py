"""Mistyped postcodes: a letter for a digit or the reverse, another alphabet, a stray space."""

import re
from itertools import product

from foreword.redaction.detectors.postcodes.candidates import Candidate
from foreword.redaction.detectors.postcodes.directory import INWARD_LETTERS, has_district

_TO_LATIN = {full_width: full_width - 0xFEE0 for full_width in range(0xFF01, 0xFF5F)} | {
    0x3000: 0x20,
    0xA0: 0x20,
}
_TO_LATIN |= str.maketrans("АВЕКМНОРСТУХаеорсух", "ABEKMHOPCTYXaeopcyx")
_CONFUSED = {"0": "0O", "O": "O0", "I": "I1", "L": "L1", "1": "1I"}
_LONGEST = len("S W 1 A 1 A A")
_WORD_START = re.compile(r"(?<![A-Za-z0-9])(?<!\w['’])[A-Za-z0]")
_SPELT = re.compile(
    rf"""(?P<outward> [A-Z0] (?:\ ?[A-Z01])? \ ?[0-9OIL] (?:\ ?[A-Z0-9])?? ) (?P<gap>[ -]?)
         (?P<inward> [0-9OIL] (?:\ ?[{INWARD_LETTERS}]){{2}} )""",
    re.VERBOSE | re.IGNORECASE,
)
_GARBLED = re.compile(
    r"(?P<outward>[A-Z]{1,2}[0-9][A-Z0-9]?)(?P<gap> )(?P<inward>(?=.*[A-Z])(?=.*[0-9])\w{2,4})",
    re.IGNORECASE,
)


def read_slip(text: str, end: int) -> Candidate | None:
    """What was meant by the characters before `end`, if that can be a postcode."""
    origin = max(end - _LONGEST - 1, 0)
    window = (
        text[origin:end] if text[origin:end].isascii() else text[origin:end].translate(_TO_LATIN)
    )
    garbled = None
    for word in _WORD_START.finditer(window, origin > 0):
        if spelt := _SPELT.fullmatch(window, word.start()):
            if meant := _repaired(spelt["outward"], spelt["inward"]):
                return _candidate(text, origin, spelt)._replace(join="slip", meant=meant)
        elif (match := _GARBLED.fullmatch(window, word.start())) and has_district(match[1], ""):
            garbled = _candidate(text, origin, match)._replace(join="garbled")
    return garbled


def _repaired(outward: str, inward: str) -> tuple[str, str] | None:
    outward, inward = (code.upper().replace(" ", "") for code in (outward, inward))
    if not any(map(str.isdigit, outward + inward)):
        return None
    inward = {"O": "0", "I": "1", "L": "1"}.get(inward[0], inward[0]) + inward[1:]
    readings = map("".join, product(*(_CONFUSED.get(sign, sign) for sign in outward)))
    return next(((code, inward) for code in readings if has_district(code, inward)), None)


def _candidate(text: str, origin: int, match: re.Match[str]) -> Candidate:
    outward, gap, inward = (
        text[origin + match.start(name) : origin + match.end(name)]
        for name in ("outward", "gap", "inward")
    )
    return Candidate(origin + match.start(), outward, gap, inward, origin + match.end())
