"""The one pass over the text, which looks for the digit of an inward code.

Digits are rare in prose. With each turned to 0, the pattern starts with a literal, which `re`
finds far faster.
"""

import re
from collections.abc import Iterator

from foreword.redaction.detectors.postcodes.directory import INWARD_LETTERS

_OUTWARDS = ("a0", "a[a0]0|a0a", "aa0[a0]")  # by length
_LETTER = "[A-Za-z]"
_UNIT = f"[{INWARD_LETTERS}{INWARD_LETTERS.lower()}]{{2}}"
_END = "(?![0A-Za-z])"


def _usual(outward: str, gap: str) -> str:
    shapes = re.sub(r"\[a0\]|a", lambda m: _LETTER if m[0] == "a" else "[A-Za-z0]", outward)
    return rf"""(?<=[\s,;|"(](?:{shapes}){gap}0..)()"""


USUAL_FORMS = [(2, 1), (3, 1), (4, 1), (2, 0), (3, 0), (4, 0)]
"""For the match's `lastindex`, less one: the lengths of the outward code and of the gap."""
SLIP = len(USUAL_FORMS) + 1
"""The `lastindex` of a match that may be mistyped. The group marks where that ends."""

# Most postcodes stand between spaces or delimiters, with nothing about them to weigh.
_PLAIN = rf"""
    (?! [^0A-Za-z,;|&%<={{\\]{{0,300}}+ (?:0{_UNIT}|[&%<={{\\]) )      # no inward code follows
    (?: {"|".join(_usual(outward, "[ ]") for outward in _OUTWARDS)}
      | (?<![A-Fa-f]{{2}}) (?=[\s,;|")]|\.\s)                          # no hash, and no path
        (?: {"|".join(_usual(outward, "") for outward in _OUTWARDS)} ) )
"""
# "?" is any character beyond ASCII, such as a Cyrillic or a full-width letter.
_SLIPS = rf"""
      (?:(?<=[A-Za-z?]0)0?|(?<=00)) {_LETTER}?[ -]?[OIol]{_LETTER}{{2}}   # LS1 OAD
    | (?<=[A-Z?]0) [0A-Z?]?[ ?]0[A-Z?]{{2}}                              # LS1 4AO
    | (?<=[A-Z]0) [0A-Z]?[ ](?=[A-Z]*0)[A-Z0]{{2,4}}                     # LS1 A4P
    | (?<=[A-Za-z]00|[0A-Z][ ]0|0[A-Z]0|000) [ ]{_LETTER}{{2}}   # LS14 AP, LS1 4 AP
    | (?<=[0A-Z][ ]0) [ ][A-Z][ ][A-Z]                                  # L S 1 4 A P
"""
_INWARD = re.compile(
    rf"""0 (?: {_UNIT}{_END} (?:{_PLAIN})?
             | (?<=\s0) [{INWARD_LETTERS}]{{2}} (?=[A-Z][a-z]{{2}}|UK|000|s\b)  # N1 9GUTel
             | (?<![\s$(,.-]0(?![ ][A-Z])) (?<![^A-Za-z?0]00) (?<![^A-Za-z?]000)
               (?![0A-Za-z]?[ ?]0{_UNIT}{_END})
               (?=(?:{_SLIPS}){_END}())
           )""".encode(),
    re.VERBOSE,
)
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_FULL_WIDTH_DIGITS = "０１２３４５６７８９"
_BLOCK = 1 << 16  # Characters searched at a time: few enough to stay in the processor's cache.
_MARGIN = 320  # More than _INWARD reads on either side of its digit.


def search(text: str) -> Iterator[tuple[int, list[re.Match[bytes]]]]:
    """Block by block, the offset from which the matches count, and the matches."""
    for start in range(0, len(text), _BLOCK):
        origin = max(start - _MARGIN, 0)
        block = text[origin : start + _BLOCK + _MARGIN]
        if not block.isascii() and any(digit in block for digit in _FULL_WIDTH_DIGITS):
            block = re.sub("[０-９]", "0", block)
        # One byte for each character, so that offsets agree.
        plain = block.encode("ascii", "replace").translate(_DIGITS_TO_ZERO)
        matches = list(_INWARD.finditer(plain, start - origin))
        while matches and origin + matches[-1].start() >= start + _BLOCK:
            matches.pop()
        yield origin, matches
