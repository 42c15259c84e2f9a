"""The one pass over the text, which looks for an inward code in the text `with_zeros`."""

import re
from collections.abc import Iterator

from foreword.redaction.detectors.postcodes.directory import INWARD_LETTERS
from foreword.redaction.page import with_zeros

_LETTER = "[A-Za-z]"
_UNIT = f"[{INWARD_LETTERS}{INWARD_LETTERS.lower()}]" * 2
_END = "(?![0A-Za-z])"
_OUTWARDS = {4: "aa0x", 3: "ax0|a0a", 2: "a0"}  # "x" is a letter or a digit


def _plain_forms(gap: str) -> str:
    shapes = {"a": _LETTER, "x": "[0A-Za-z]"}
    outwards = (shape.translate(str.maketrans(shapes)) for shape in _OUTWARDS.values())
    return "|".join(rf"""(?<=[\s,;|"(](?:{outward}){gap}0..)()""" for outward in outwards)


PLAIN_FORMS: dict[int | None, tuple[int, int]] = dict(
    enumerate(((length + tail, length) for tail in (4, 3) for length in _OUTWARDS), 1)
)
"""By a match's `lastindex`, the lengths of the postcode and of its outward code."""
SLIP = len(PLAIN_FORMS) + 1
"""The `lastindex` of a match that may be mistyped. The group marks where that ends."""

# Most postcodes stand between spaces or delimiters, with nothing about them to weigh.
_PLAIN = rf"""
    (?: (?=[,;|]) | (?! [^0A-Za-z&%<={{\\]{{0,300}}+ (?:0{_UNIT}|[&%<={{\\]) ) )   # no more codes
    (?: {_plain_forms("[ ]")}
      | (?<![A-Fa-f]{{2}}) (?=[\s,;|")]|\.\s) (?: {_plain_forms("")} ) )       # no hash or path
"""
# In prose, nearly all that ends like a postcode is an ordinal after a word.
_NOT_IN_PROSE = "".join(rf"(?<![A-Za-z][a-z][ ]{number}(?:st|nd|rd|th))" for number in ("0", "00"))
# Each follows the last digit of a run. "?" is any character beyond ASCII, such as a Cyrillic or a
# full-width letter.
_SLIPS = rf"""
      (?: (?<=[A-Za-z?]0) | (?<=[A-Za-z?]00) | (?<={_LETTER}000) )
      (?: {_LETTER}?[ -]?[OIol]{_LETTER}{{2}}                            # LS1 OAD
        | [A-Z?]?[ ?]0[A-Z?]{{2}} | [A-Z]?[ ](?=[A-Z]*0)[A-Z0]{{2,4}}     # LS1 4AO, LS1 A4P
        | (?:(?<=00)|(?<=0.0)) [ ]{_LETTER}{{2}} )                       # LS14 AP
    | (?<=[0A-Z][ ]0) [ ][A-Z][ ]?[A-Z]                                 # LS1 4 AP
"""
_INWARD = re.compile(
    rf"""0 (?=[A-Za-z? -])
           (?: {_UNIT}{_END} (?:{_PLAIN}|{_NOT_IN_PROSE})
             | (?<=\s0) [{INWARD_LETTERS}]{{2}} (?=[A-Z][a-z]{{2}}|UK|000|s\b)  # N1 9GUTel
             | (?![ ][A-Za-z][a-z][a-z][a-z]) (?=(?:{_SLIPS}){_END}())
               (?!{_LETTER}?[ ?]0{_UNIT}{_END})
           )""".encode(),
    re.VERBOSE,
)
_FULL_WIDTH_DIGITS = "０１２３４５６７８９"
_BLOCK = 1 << 16  # Characters searched at a time: few enough to stay in the processor's cache.
_MARGIN = 320  # More than _INWARD reads on either side of its digit.


def search(text: str) -> Iterator[tuple[int, int, Iterator[re.Match[bytes]]]]:
    """Block by block: the offset from which its matches count, its end, and the matches.

    A match that starts past the end is the next block's.
    """
    for start in range(0, len(text), _BLOCK):
        origin = max(start - _MARGIN, 0)
        block = text[origin : start + _BLOCK + _MARGIN]
        if not block.isascii() and any(digit in block for digit in _FULL_WIDTH_DIGITS):
            block = re.sub("[０-９]", "0", block)
        yield origin, start + _BLOCK, _INWARD.finditer(with_zeros(block), start - origin)
