"""The words around a candidate, and whether they speak of an address."""

import re
from functools import cached_property

from foreword.redaction.detectors.postcodes.candidates import Candidate
from foreword.redaction.detectors.postcodes.directory import TOWNS, is_listed
from foreword.redaction.labels import Label
from foreword.redaction.page import Page, leading

REACH = 200  # No judgement reads more characters than this on either side, but for a header.
PLACEHOLDER = "[postcode]"

_LINE_END = re.compile(r"[\r\n]")
_SENTENCE_END = re.compile(r"(?<!\b[Nn]o)(?<!\b[SR][td])[.!?]\s")  # But not in "Mill St. Leeds".
_WORD = re.compile(r"(?<![a-z0-9])[a-z]{2,}(?![a-z0-9])")
_ESCAPE = re.compile(r"%[0-9a-f]{2}|\\[nrt]|&nbsp;", re.IGNORECASE)
_JOINS = ("-", "_", "+", ".", "/")
_FIELD_END = re.compile(r"[\"' ]*(?:[,;|\t]|$)")
_TOKEN_START = re.compile(r"[^\s\"'<>()\[\]{},;|]*")


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_NAMES = "post(?:al)? ?codes?|zip(?: ?code)?|p ?code|pcds?|(?:in|out)(?:ward| ?code)(?: code)?"
POSTCODE = Label(_NAMES, header=rf".*\b(?:{_NAMES}|pc)\b.*")
_ADDRESS = Label("addr(?:ess)?|location|venue|sat ?nav")
_STREETS = words("""
    ave avenue close court crescent drive gardens grove hill lane mews park place rd road row square
    st street terrace way
""")
_ADDRESS_WORDS = words("""
    addr address avenue collection crescent deliver delivered delivery live lived lives living
    located location mews near pickup postal postcode postcodes resident residents road satnav
    street terrace venue
""")
_PLACE_AFTER = words("address area district england postcode residents scotland uk united wales")
_PREPOSITIONS = words("around at from in near outside to towards via")


class Context:
    """What stands beside a candidate.

    Nearness is counted in plain words, so that redacting a neighbour does not alter a judgement.
    """

    def __init__(self, page: Page, candidate: Candidate) -> None:
        self.page, self.candidate = page, candidate
        self.above = page.text[max(candidate.start - REACH, 0) : candidate.start]
        self.below = page.text[candidate.end : candidate.end + REACH]
        self.before = self.above[max(self.above.rfind("\n"), self.above.rfind("\r")) + 1 :]
        self.after = _LINE_END.split(self.below, 1)[0]

    @cached_property
    def is_listed(self) -> bool:
        return is_listed(*self.candidate.codes)

    @cached_property
    def words_before(self) -> list[str]:
        """The last few words of the sentence so far, nearest first."""
        return _words_in(_SENTENCE_END.split(self.before)[-1])[:-7:-1]

    @cached_property
    def words_after(self) -> list[str]:
        return _words_in(_SENTENCE_END.split(self.after, 1)[0])[:5]

    @cached_property
    def nearby(self) -> set[str]:
        return {*self.words_before, *self.words_after}

    @cached_property
    def attached(self) -> tuple[str, str]:
        """The rest of the path, address or code that the candidate is in, on either side."""
        before, after = (
            leading(_TOKEN_START, self.before[::-1])[::-1],
            leading(_TOKEN_START, self.after),
        )
        return _ESCAPE.sub("+", before), _ESCAPE.sub("+", after)

    @cached_property
    def town(self) -> str:
        return TOWNS.get(self.candidate.codes[0].upper(), "").lower()

    def is_joined(self) -> bool:
        return self.before.endswith(_JOINS) or self.after.startswith(_JOINS)

    def fills_field(self) -> bool:
        """Whether it is the whole of a table's cell, a record's field or a line."""
        return bool(_FIELD_END.match(self.before[::-1]) and _FIELD_END.match(self.after))

    def is_labelled(self) -> bool:
        return self.page.has_label(self.candidate.start, POSTCODE)

    def follows_address(self) -> bool:
        """Whether a label, the area's own town or a street comes before, in a line above too."""
        lead = _words_in(_SENTENCE_END.split(self.above)[-1])[-4:]
        return (
            (self.town != "" and f" {' '.join(lead)}".endswith(f" {self.town}"))
            or (not _STREETS.isdisjoint(lead[1:]) and self._follows_name())
            or "postcode" in self.words_before
            or self.is_labelled()
            or self.page.has_label(self.candidate.start, _ADDRESS)
        )

    def has_address_words(self) -> bool:
        return self.town in self.nearby or not _ADDRESS_WORDS.isdisjoint(self.nearby)

    def follows_preposition(self) -> bool:
        previous = re.search(r"([A-Za-z]+)[\W_]{1,4}$", self.before[-16:])
        return previous is not None and previous[1].lower() in _PREPOSITIONS

    def suggests_address(self) -> bool:
        """Any sign at all that a place is meant."""
        return (
            self.follows_preposition()
            or not _PLACE_AFTER.isdisjoint(self.words_after[:1])
            or not _STREETS.isdisjoint(self.words_before[:-1][:3])
            or self.has_address_words()
            or self.follows_address()
        )

    def _follows_name(self) -> bool:
        """As in "Mill Lane, Otley", and not in "the fast lane of the"."""
        last = re.search(r"([A-Za-z]+)(\W*)$", self.above[-40:])
        return last is not None and (
            last[1][0].isupper() or last[1] in _STREETS or last[2].strip(" ") != ""
        )


def _words_in(text: str) -> list[str]:
    return _WORD.findall(_ESCAPE.sub(" ", text.lower().replace(PLACEHOLDER, " ")))
