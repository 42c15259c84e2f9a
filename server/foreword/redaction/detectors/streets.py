"""Street addresses: the flat, the house and the street. The town stays."""

import re
from collections.abc import Iterator
from functools import cache

import regex

from foreword.redaction.findings import Finding, Span, item
from foreword.redaction.labels import Label
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import MONTH, is_everyday_word

_ABBREVIATIONS = {
    "rd": "road",
    "st": "street",
    "ave": "avenue",
    "ln": "lane",
    "dr": "drive",
    "cl": "close",
    "cres": "crescent",
    "gdns": "gardens",
    "sq": "square",
    "pl": "place",
    "ct": "court",
    "terr": "terrace",
    "blvd": "boulevard",
}
_CLEAR_KINDS = "road|street|avenue|lane|crescent|terrace|mews|gardens|rd|ave|cres|gdns"
_OTHER_KINDS = """
    alley approach arcade bank brae broadway buildings chase circle circus common cottages croft
    dene drove embankment end estate fold garth gate green grove heights hill mead meadow
    meadows mews mount parade park parkway path quay ridge rise row vale view villas walk way wharf
    wynd yard
"""
_KINDS = "|".join([*_ABBREVIATIONS, *_ABBREVIATIONS.values(), *_OTHER_KINDS.split()])
_HOUSES = "house|cottage|farm|court|lodge|hall|mansions|manor|barn|tower|building|flats"
_WORD = r"(?:St\.|\p{Lu}[\p{L}\p{M}'’-]{0,40}(?![\p{L}\p{M}'’-]))"
_SPACE = r"(?:\p{Zs}{1,2}|\ ?\r?\n\ *+)"
_NAME = rf"{_WORD}(?:\p{{Zs}}(?:{_WORD}|(?:of|the|y|yr|de|le|on|upon)(?=\p{{Zs}}))){{0,4}}"
_NUMBER = r"[0-9]{1,4}[A-Za-z]?(?:[-–/][0-9]{1,4}[A-Za-z]?)?"
_COMMA = r"(?:,\p{Zs}+|,?[ ]*\r?\n[ \t]*)"
# After a street: up to three place names, and a postcode that may have been cut already.
_THEN_POSTCODE = (
    rf"(?:(?:[,.;\t\"]*+\s{{0,20}}+\"?){_NAME}){{0,3}}[,.;\t\"]*+\s{{0,20}}+\"?"
    r"(?:[A-Z]{1,2}[0-9][A-Z0-9]?(?:\ ?[0-9][A-Z]{2}|(?=[.,]?[ ]*(?:[\r\n]|\Z)))\b|\[postcode\])"
)
_PATTERNS = {
    "numbered": rf"""{_NUMBER},?\p{{Zs}}+(?!{MONTH}(?!\ (?i:{_KINDS})\b))
        (?: (?P<named> (?:{_WORD}{_SPACE}(?:(?:of|the)\ )?){{1,4}} (?=\p{{Lu}})(?i:{_KINDS})\b
                       (?:\ (?:North|South|East|West)\b)? )
          | (?P<unnamed> (?<!,\p{{Zs}}) {_NAME} (?={_THEN_POSTCODE}) )
          | (?P<small> (?:\p{{L}}[\p{{L}}'’]*+\ ){{1,2}}(?i:{_KINDS})\b ) )""",
    "unnumbered": rf"(?r)(?<![\p{{L}}0-9]){_WORD}(?:\ {_WORD}){{0,2}}\ ",
    "then postcode": _THEN_POSTCODE,
    "dwelling": rf"""(?r)(?<![\p{{L}}0-9])
        (?:(?i:flat|apartment|apt\.?|unit|suite)\ (?:(?:{_NUMBER}|[A-Z][0-9]*)(?:{_COMMA}|\ ))?)?
        (?:(?:{_NUMBER}\ )?(?:{_WORD}\ ){{1,3}}(?=\p{{Lu}})(?i:{_HOUSES}){_COMMA})?""",
    "first line": rf"""
        (?:(?:(?i:flat|apartment|apt|unit)\ \w+|{_NUMBER}|{_NAME}\ (?i:{_HOUSES})),\ )*
        (?![A-Za-z]{{1,2}}[0-9])[\p{{L}}0-9][\p{{L}}0-9'’/-]*+
        (?:\.?\ (?![A-Za-z]{{1,2}}[0-9])[\p{{L}}0-9][\p{{L}}0-9'’/-]*+){{1,5}}""",
}
# Quick ways to the places where those patterns are worth trying.
_HOUSE_NUMBER = re.compile(r"[0-9](?<![\w£$€.:/-].)(?<![0-9],.)[0-9A-Za-z/–-]{0,9}+,?\s+[^\W\d]")
_KIND = re.compile(
    "(?:{})\\b".format(
        "|".join(f"{k.title()}|{k.upper()}" for k in f"{_KINDS}|{_HOUSES}".split("|"))
    )
)
_BOX = re.compile(r"P(?<!\wP)\.? ?O\.? ?(?:Box|BOX) [0-9]{1,6}\b")
_LINE = re.compile(r"[^\s,](?:[^\r\n]*[^\s,])?")
_CLEAR = re.compile(rf"\b(?:{_CLEAR_KINDS})$", re.IGNORECASE)
_LEADS_TO_PLACE = Label("at|to|from|of|address|live|lives|no|number")
_LABEL = Label(
    "address",
    header=r"(?!.*\b(?:e ?mail|web|ip|mac|url|memory|wallet)\b)(?:\w+ ){0,2}"
    r"(?:addr(?:ess)?|street|house)(?: (?:line|name|address))?(?: ?[12])?",
)
_LINKS = frozenset(
    "a an and the of on in to for per or by is was at each more new mile miles minute minutes "
    "foot feet km metre metres meter meters inch hour hours day days year years".split()
)


def find(page: Page) -> Iterator[Finding]:
    text = page.text
    boxes = map(re.Match.span, _BOX.finditer(text))
    addresses: list[tuple[int, int, int]] = []  # its start, its street's start, and its end
    for start, end in sorted((*_numbered(page), *_unnumbered(text), *_labelled(page), *boxes)):
        dwelling = _pattern("dwelling").match(text, max(start - 100, 0), start)
        first = dwelling.start() if dwelling else start
        while addresses and _runs_on(text, addresses[-1][2], first, start):
            other_first, other_start, other_end = addresses.pop()
            first = min(first, other_first)
            start, end = (start, end) if end > other_end else (other_start, other_end)
        addresses.append((first, start, end))
    for first, start, end in addresses:
        words = re.findall(r"\w+", text[start:end].casefold())
        value = " ".join(_ABBREVIATIONS.get(word, word) for word in words)
        # Line by line, so that an address block keeps its lines.
        yield from (item("street", line.span(), value) for line in _LINE.finditer(text, first, end))


def _runs_on(text: str, last_end: int, first: int, start: int) -> bool:
    """As in "12 Marina Heights, Trawler Road", but not in a list of numbered houses."""
    is_next = last_end + 2 == first and text[last_end:first] == ", " and not text[start].isdigit()
    return first < last_end or is_next


def _numbered(page: Page) -> Iterator[Span]:
    text = page.text
    for number in page.numbers(_HOUSE_NUMBER):
        match = _pattern("numbered").match(text, number.start())
        if match is None:
            continue
        if match["small"]:
            # Without capitals, "2 way street" and "a 5 minute walk" look the same.
            if not _LINKS.isdisjoint(match["small"].lower().split()):
                continue
            is_placed = page.has_label(match.start(), _LEADS_TO_PLACE) and _CLEAR.search(match[0])
            ahead = text[match.end() : match.end() + 60].upper()
            if not (is_placed or _pattern("then postcode").match(ahead)):
                continue
        elif (
            match["named"]
            and not _CLEAR.search(match[0])
            and re.match(r"(?:19|20)\d\d\b", match[0])
        ):
            continue  # "the 2012 Olympic Park"
        yield match.span()


def _unnumbered(text: str) -> Iterator[Span]:
    """Without a number, a street is an address only if a postcode follows."""
    for kind in _KIND.finditer(text):
        if _pattern("then postcode").match(text, kind.end()):
            name = _pattern("unnumbered").match(text, max(kind.start() - 80, 0), kind.start())
            if name:
                yield name.start(), kind.end()


def _labelled(page: Page) -> Iterator[Span]:
    for start, end in page.values(_LABEL):
        start = end - len(page.text[start:end].lstrip("; "))  # a vCard's empty fields
        line = _pattern("first line").match(page.text, start, end)
        words = line[0].split() if line else []
        is_remark = all(word.isalpha() and is_everyday_word(word) for word in words)
        if line and not (is_remark and not line[0].istitle()):
            yield line.span()


@cache  # Compiling them would delay every start.
def _pattern(name: str) -> "regex.Pattern[str]":
    return regex.compile(_PATTERNS[name], regex.VERBOSE)
