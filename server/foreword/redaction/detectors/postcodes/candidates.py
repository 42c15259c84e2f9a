"""Reading backwards from an inward code, over the gap, to an outward code."""

import re
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from foreword.redaction.detectors.postcodes.directory import has_area, has_district

if TYPE_CHECKING:
    import regex

Join = Literal["close", "loose", "fields", "slip", "garbled"]


class Candidate(NamedTuple):
    """Something written like a postcode. It may yet prove to be something else."""

    start: int
    outward: str
    gap: str
    inward: str
    end: int
    join: Join = "close"
    """How the halves are joined: as usual, over punctuation, from two fields, or mistyped."""
    meant: tuple[str, str] | None = None
    """The two codes, where they differ from what was typed."""

    @property
    def codes(self) -> tuple[str, str]:
        return self.meant or (self.outward, self.inward)

    @property
    def is_wrapped(self) -> bool:
        return "\n" in self.gap or "\r" in self.gap


# Longer spellings come first, since a match is never taken back. The command line reads a
# Windows code page's byte 0xNN as U+DCNN.
_SPACE = r"""
    %c2%a0 | %e2%80%[89a][0-9a-f] | %(?:25)?(?:20|2b|2d|09|0a|0d|a0) | =20 | =c2=a0
  | \\(?:[nrt,;\ ]|x20|xa0|u00[2a]0|u20[02][0-9a-f]|thinspace|nobreakspace|space) | \{nbsp\}
  | \x1b\[[0-9;]{0,20}m | \u00c2\u00a0
  | [\t\p{Zs}\u00ad\u200b-\u200f\u2060\ufeff\udca0\udcad] | \x00
"""
_DASH = r"(?:[-+\u2010-\u2015\u2212\udc96\udc97] | \\[-_])"
_LINE_END = r"(?: \r{1,2}\n | [\n\r\v\f\u0085\u2028] )"
# One line end, and the marks that carry a quotation or a comment on to the next line.
_WRAP = rf"""
    [\\=]? {_LINE_END} (?: [\ \t]*+ (?: [>\#%;*]{{1,9}}+ | //[/!]? | -- ) (?:\ >){{0,9}} )?
"""
_SPACES = rf"(?:{_SPACE}){{0,300}}+"
_MARK = r"[*_~`]{1,3}"
_GAPS = {
    "fields": r"""
        ["'`*]{0,2} \ {0,80}+ (?: [;|\t] | , ) (?: \r?\n [\ \t]{0,80}+ | \ {0,80}+ )
        (?: ["']? [\w\ -]{1,30} ["']? : \ ? )? ["'`*]{0,2}
      | ["']? \r?\n [\ \t]{0,80}+ [\w\ -]{1,30} : \ ["']?
    """,
    "close": rf"""
        [_~./]
      | (?P<closing>{_MARK})?
        {_SPACES} (?: {_DASH}{{1,2}} {_SPACES} )? (?: {_WRAP} {_SPACES} )?
        (?P<opening>{_MARK})?
    """,
    "loose": rf"""
        (?P<closing>[)\]}}])? \ {{0,3}} [./·'’]? \ {{0,3}} (?P<opening>[(\[{{])?
      | \.? (?: \ {{0,80}}+ {_LINE_END} ){{1,3}} \ {{0,80}}+
    """,
}
_OUTWARD = r"[A-Z]{1,2}[0-9][A-Z0-9]? | GIR | NPT | [A-Z]{4}"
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
_PLAIN = re.compile(r"(?<![^\s,;|\"])([A-Z]{1,2}[0-9][A-Z0-9]?)( ?)\Z", re.IGNORECASE)


def read_back(text: str, digit: int) -> Candidate | None:
    """The candidate whose inward code starts at `digit`."""
    inward = text[digit : digit + 3]
    if not inward.isascii():
        return None
    plain = _PLAIN.search(text, digit - len("SW1A "), digit)
    if plain and has_district(plain[1], inward):
        return Candidate(plain.start(), plain[1], plain[2], inward, digit + 3)

    joins: tuple[Join, ...] = ("fields", "close", "loose")
    for join in joins:
        if match := _outward_and_gap(join).match(text, 0, digit):
            letters, gap = match.group("outward", "gap")
            for outward in (letters, letters[1:]):  # The first letter may end an escape: %2CE1
                start = digit - len(gap) - len(outward)
                if has_district(outward, inward) and _WORD_START.match(text, start):
                    return Candidate(start, outward, gap, inward, digit + 3, join)
    return None


def of_unknown_district(text: str, digit: int) -> Candidate | None:
    """A district may be new, or have lost a letter, as in "SW1 3EF"."""
    plain, inward = _PLAIN.search(text, digit - len("SW1A "), digit), text[digit : digit + 3]
    if plain is None:
        return None
    join: Join = "close" if has_area(plain[1]) and plain[2] else "garbled"
    return Candidate(plain.start(), plain[1], plain[2], inward, digit + 3, join)


def marks_in(candidate: Candidate) -> tuple[str, str]:
    """The marks in the gap that close after the outward code, and open before the inward."""
    if candidate.join not in ("close", "loose"):
        return "", ""
    match = _outward_and_gap(candidate.join).match(candidate.outward + candidate.gap)
    assert match is not None
    return match["closing"] or "", match["opening"] or ""


@cache  # Importing and compiling would delay every start.
def _outward_and_gap(join: str) -> "regex.Pattern[str]":
    import regex

    flags = regex.REVERSE | regex.VERBOSE | regex.IGNORECASE
    return regex.compile(f"(?P<outward>{_OUTWARD}) (?P<gap>{_GAPS[join]})", flags)
