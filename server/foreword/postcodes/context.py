"""The words around a candidate, and whether they speak of an address."""

import re
from functools import cached_property

from foreword.postcodes.codes import SOLE_INWARD, TOWNS
from foreword.postcodes.finding import Candidate

REACH = 200  # No judgement reads more characters than this on either side.
PLACEHOLDER = "[postcode]"

_LINE_END = re.compile(r"[\r\n]")
_SENTENCE_END = re.compile(r"(?<!\b[Nn]o)[.!?]\s")  # But not in "part no. 5".
_WORD = re.compile(r"(?<![a-z0-9])[a-z]{2,}(?![a-z0-9])")
_ESCAPE = re.compile(r"%[0-9a-f]{2}|\\[nrt]|&nbsp;", re.IGNORECASE)
_JOINS = ("-", "_", "+", ".", "/")
_FIELD_END = re.compile(r"[\"' ]*(?:[,;|\t]|$)")
_TOKEN_START = re.compile(r"[^\s\"'<>()\[\]{},;|]*")


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_POSTCODE_LABELS = words("postcode postcodes postalcode zip zipcode pcode pcd pc address addr")
_STREETS = words("""
    avenue close court crescent gardens grove hill lane mews park place rd road square st
    street terrace way
""")
_ADDRESS_WORDS = (_POSTCODE_LABELS - {"pc", "zip"}) | words("""
    avenue collection crescent deliver delivered delivery live lived lives living located location
    mews near pickup postal resident residents road satnav street terrace venue
""")
_PLACE_AFTER = words("""
    address area branch depot district england flat house office postcode residents scotland shop
    site store uk united wales
""")
_PREPOSITIONS = words("around at from in near outside to towards via")


class Context:
    """What stands beside a candidate.

    Nearness is counted in plain words, so that redacting a neighbour does not alter a judgement.
    """

    def __init__(self, text: str, candidate: Candidate) -> None:
        self.candidate = candidate
        self.above = text[max(candidate.start - REACH, 0) : candidate.start]
        self.below = text[candidate.end : candidate.end + REACH]
        self.before = self.above[max(self.above.rfind("\n"), self.above.rfind("\r")) + 1 :]
        self.after = _LINE_END.split(self.below, 1)[0]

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
    def previous(self) -> str:
        """The word directly before, in lower case; "" if punctuation comes between."""
        return _first_word(self.before[::-1])[::-1]

    @cached_property
    def next(self) -> str:
        """The word directly after. Prose may wrap before a lower-case one."""
        rest = self.below[len(self.after) :].removeprefix("\r").removeprefix("\n")
        wrapped = not self.after.strip() and rest.lstrip(" ")[:1].islower()
        word = _first_word(" " + rest.lstrip(" ") if wrapped else self.after)
        return "" if word.upper() in SOLE_INWARD else word

    @cached_property
    def attached(self) -> tuple[str, str]:
        """The rest of the path, address or code that the candidate is in, on either side."""
        before, after = _token(self.before[::-1])[::-1], _token(self.after)
        return _ESCAPE.sub("+", before), _ESCAPE.sub("+", after)

    @cached_property
    def town(self) -> str:
        return TOWNS.get(self.candidate.outward.upper(), "").lower()

    def is_joined(self) -> bool:
        return self.before.endswith(_JOINS) or self.after.startswith(_JOINS)

    def fills_field(self) -> bool:
        """Whether it is the whole of a table's cell or a record's field."""
        return bool(_FIELD_END.match(self.before[::-1]) and _FIELD_END.match(self.after))

    def is_labelled(self) -> bool:
        """Whether "postcode" or the area's own town comes directly before."""
        lead = " ".join(["", *_words_in(self.above)[-4:]]).removesuffix(" is")
        labels = (" postcode", " post code", " postal code", " postalcode", " zip code")
        return lead.endswith(labels) or (self.town != "" and lead.endswith(f" {self.town}"))

    def follows_preposition(self) -> bool:
        return self.previous in _PREPOSITIONS

    def suggests_address(self) -> bool:
        return (
            self.follows_preposition()
            or not _POSTCODE_LABELS.isdisjoint(self.words_before[:1])
            or not _PLACE_AFTER.isdisjoint(self.words_after[:1])
            or self.has_address_words()
        )

    def has_address_words(self) -> bool:
        return self.town in self.nearby or not (
            _ADDRESS_WORDS.isdisjoint(self.nearby) and _STREETS.isdisjoint(self.words_before[:3])
        )


def _words_in(text: str) -> list[str]:
    return _WORD.findall(_ESCAPE.sub(" ", text.lower().replace(PLACEHOLDER, " ")))


def _first_word(text: str) -> str:
    match = re.match(r"[*_`]*[ \u00a0\udca0_+-][*_`]*([A-Za-z]+)(?![0-9A-Za-z])", text)
    return match[1].lower() if match else ""


def _token(text: str) -> str:
    match = _TOKEN_START.match(text)
    return match[0] if match else ""
