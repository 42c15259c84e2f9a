"""Finding what is written like a postcode.

Digits are rare in prose, so the search looks for inward codes and reads backwards from each.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from foreword.postcodes.codes import INWARD_LETTERS, could_exist


class Candidate(NamedTuple):
    """A well-formed postcode with a real outward code. It may yet prove to be something else."""

    start: int
    outward: str
    gap: str
    inward: str
    end: int


# Longer spellings come first, since a match is never taken back. The command line reads a
# Windows code page's byte 0xNN as U+DCNN.
_SPACE = r"""
    &(?:amp;)?(?:nbsp|ensp|emsp|thinsp|numsp|\#[0-9]{2,4}|\#x[0-9a-f]{2,4}); | <br\ ?/?>
  | %c2%a0 | %e2%80%[89a][0-9a-f] | %(?:25)?(?:20|2b|2d|09|0a|0d|a0) | =20 | =c2=a0
  | \\(?:[nrt,;\ ]|x20|xa0|u00[2a]0|u20[02][0-9a-f]|thinspace|nobreakspace|space) | \{nbsp\}
  | \x1b\[[0-9;]{0,20}m | \u00c2\u00a0 | [\x00\t\p{Zs}\u00ad\u200b-\u200f\u2060\ufeff\udca0\udcad]
"""
_DASH = r"(?:[-+\u2010-\u2015\u2212\udc96\udc97] | &[nm]dash; | \\[-_])"
# One line end, and the marks that carry a quotation or a comment on to the next line.
_WRAP = r"""
    [\\=]? (?: \r{1,2}\n | [\n\r\v\f\u0085\u2028] )
    (?: [\ \t]*+ (?: [>\#%;*]{1,9}+ | //[/!]? | -- ) (?:\ >){0,9} )?
"""
_SPACES = rf"(?:{_SPACE}){{0,300}}+"
_MARK = r"[*_~`]{1,3}"
_GAP = rf"""
    [_~./]
  | (?P<closing> {_MARK} | </[a-z]{{1,6}}> )?
    {_SPACES} (?: {_DASH}{{1,2}} {_SPACES} )? (?: {_WRAP} {_SPACES} )?
    (?P<opening> {_MARK} | <(?!br>)[a-z]{{1,6}}> )?
"""
_OUTWARD = r"[A-Z]{1,2}[0-9][A-Z0-9]? | GIR | NPT | [A-Z]{4}"
# A short cut for most postcodes, which halves the time that a list of addresses takes.
_USUAL_FORM = re.compile(r"(?<![^\s,;|\"])([A-Z]{1,2}[0-9][A-Z0-9]?)( ?)\Z")
_WORD_START = re.compile(
    r"""
      (?<![A-Za-z0-9]) (?! (?<=\\)[nrt][A-Z] )
    | (?<=[%=][0-9A-Fa-f]{2}) | (?<=%25[0-9A-Fa-f]{2})      # After an escape,
    | (?<=\\[nrt]) | (?<=\\x[0-9A-Fa-f]{2}) | (?<=\\u[0-9A-Fa-f]{4})
    | (?<=\[[0-9]m) | (?<=[\[;][0-9]{2}m)                   # a terminal's colour code,
    | (?<=[\udc81-\udcfe][A-Za-z])                          # a double-byte character,
    | (?<=[a-z]{3}) (?=[A-Z0-9]{2,4}\s[0-9][A-Z]{2})        # or a lost space: LondonN1 9GU
    """,
    re.VERBOSE,
)

# With every digit turned to 0, the pattern starts with a literal, which `re` finds far faster.
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
_INWARD = re.compile(
    rf"""0 (?: (?i:[{INWARD_LETTERS}]{{2}}) (?![0A-Za-z])
             | (?<=\s0) [{INWARD_LETTERS}]{{2}} (?=[A-Z][a-z]{{2}}|UK|000|s\b)  # N1 9GUTel
           )""".encode(),
    re.VERBOSE,
)
_BLOCK = 1 << 16  # Characters searched at a time: few enough to stay in the processor's cache.
_MARGIN = 8  # More than _INWARD reads on either side of its digit.


def candidates(text: str, start: int, end: int) -> Iterator[Candidate]:
    """In order, the candidates whose inward code begins in `text[start:end]`."""
    for block in range(start, end, _BLOCK):
        origin, stop = max(block - _MARGIN, 0), min(block + _BLOCK, end)
        # One byte for each character, so that offsets agree.
        plain = text[origin : stop + _MARGIN].encode("ascii", "replace")
        for match in _INWARD.finditer(plain.translate(_DIGITS_TO_ZERO), block - origin):
            digit = origin + match.start()
            if digit >= stop:
                break
            if candidate := _read_back(text, digit):
                yield candidate


def emphasis_in(candidate: Candidate) -> tuple[str, str]:
    """The markup in the gap that closes after the outward code, and opens before the inward."""
    match = _outward_and_gap().match(candidate.outward + candidate.gap)
    assert match is not None
    return match["closing"] or "", match["opening"] or ""


@cache  # Compiling it would delay the server's start.
def _outward_and_gap() -> "regex.Pattern[str]":
    flags = regex.REVERSE | regex.VERBOSE | regex.IGNORECASE
    return regex.compile(f"(?P<outward>{_OUTWARD}) (?P<gap>{_GAP})", flags)


def _read_back(text: str, digit: int) -> Candidate | None:
    inward = text[digit : digit + 3]
    usual = _USUAL_FORM.search(text, digit - len("SW1A "), digit)
    if usual and could_exist(usual[1], inward):
        return Candidate(usual.start(), usual[1], usual[2], inward, digit + 3)

    match = _outward_and_gap().match(text, 0, digit)
    if match is None:
        return None
    letters, gap = match.group("outward", "gap")
    for outward in (letters, letters[1:]):  # The first letter may end an escape: %2CE1
        start = digit - len(gap) - len(outward)
        if could_exist(outward, inward) and _WORD_START.match(text, start):
            return Candidate(start, outward, gap, inward, digit + 3)
    return None
