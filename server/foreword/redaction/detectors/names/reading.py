"""Reading a name from a place where one is expected."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from foreword.redaction.vocabulary import MONTH, is_everyday_word

TITLES = (
    "Mr|Mrs|Ms|Miss|Mx|Dr|Doctor|Prof|Professor|Sir|Dame|Lord|Lady|Rev|Revd|Reverend|Fr|Cllr"
    "|Councillor|Judge|Sgt|Capt|Nurse|Rabbi|Imam|Master"
)
PARTICLES = frozenset("van von der den de del della di da du la le bin ibn al el ap".split())
FUNCTION_WORDS = frozenset(
    """
    a about after all also and any are as at be because before both but by did does for from had
    has have he her here his how i if in into is it its me my no not of on or our please re she
    that the their them then there these they this those to us was we were what when where which
    while who why with would yes you your
    """.split()
)
_NOT_NAMES = FUNCTION_WORDS | frozenset(
    """
    madam sirs madams everyone everybody folks guys again both team colleague colleagues customer
    client tenant resident occupier applicant member members parent parents carer guardian patient
    reader readers editor editors friend friends manager officer student user world mum dad
    unknown none n/a na tbc tbd anonymous thanks thank regards sent dob nhs ni tel phone email
    mobile address date ref jr sr ps dear hi hello
    monday tuesday wednesday thursday friday saturday sunday
    """.split()
)
_ORGANISATIONS = frozenset(
    """
    ltd limited plc llp inc team council services service department office support trust bank
    association society company group committee board centre hospital surgery school university
    """.split()
)

_WORD = r"\p{Lu}[\p{L}\p{M}]*+(?:-\p{L}[\p{L}\p{M}]*+|['’](?![sS]\b)[\p{L}\p{M}]++)*+"
_PART = regex.compile(
    rf"(?:(?:{'|'.join(PARTICLES)})[ '’-]){{0,2}}(?P<word>{_WORD})(?![\p{{L}}0-9@]|\.\S*@)"
    r"(?P<after>(?<=\b\p{Lu})\.\p{Zs}?|\p{Zs}|)"
)
# These are no part of a name, but are too often followed by other words to mark one.
_POSTS = "President|Chairman|Chair|Speaker|Secretary|Senator|Justice|Director|Commissioner|Minister"
TITLE_AT = re.compile(rf"(?:(?:{TITLES}|{_POSTS})\b\.?\s?(?:(?:and|&) )?)++", re.IGNORECASE)
_NEXT_NAME = re.compile(r"(?:\s?<[^<>]*>)?(?:,? (?:and|&) |[,;] ?|/)\"?")
_DATE = re.compile(rf"{MONTH} [0-9]")


class Mark(NamedTuple):
    start: int
    end: int


def is_name_word(word: str) -> bool:
    folded = word.casefold()
    return not (folded in _NOT_NAMES or folded in _ORGANISATIONS or TITLE_AT.fullmatch(word))


def name_at(text: str, start: int, end: int | None = None) -> Mark | None:
    """The capitalised words and initials from `start` on, without the titles before them."""
    end = len(text) if end is None else end
    if titles := TITLE_AT.match(text, start, end):
        start = titles.end()
    last, position, words = start, start, list[str]()
    while len(words) < 5 and (part := _PART.match(text, position, end)):
        word = part["word"]
        is_initial = len(word) == 1 and (word != "I" or part["after"].startswith("."))
        if not (is_initial or is_name_word(word)) or (words and _is_past_name(text, part)):
            break
        words.append(word)
        last, position = part.end("word"), part.end()
        if not part["after"]:
            break
    return Mark(start, last) if words else None


def _is_past_name(text: str, part: "regex.Match[str]") -> bool:
    """As in "Mr Lee Status: ...", "MR LEE CALLED" and "Mr Lee March 2025"."""
    word = part["word"]
    is_label_or_verb = text.startswith(":", part.end("word")) or re.search("(?i).{3}ed$", word)
    return bool((is_label_or_verb and is_everyday_word(word)) or _DATE.match(text, part.start()))


def names_from(text: str, start: int, end: int | None = None) -> Iterator[Mark]:
    """As in "Ann, Bob and Mr Lee"."""
    for _ in range(30):
        if not (mark := name_at(text, start, end)):
            return
        yield mark
        if not (joint := _NEXT_NAME.match(text, mark.end)):
            return
        start = joint.end()


def small_name_at(text: str, start: int, is_sure: bool = False) -> Mark | None:
    """A name typed without its capitals, which must then be no everyday word."""
    end = start
    for word in re.finditer(r"[^\W\d_]+|[^ ]", text[start : start + 40]):
        is_first = is_sure and end == start
        if not word[0].islower() or not is_name_word(word[0]):
            break
        if is_everyday_word(word[0]) and not is_first:
            break
        end = start + word.end()
    return Mark(start, end) if end > start else None


def is_everyday(text: str, mark: Mark, after: str = "") -> bool:
    follows = text[max(mark.start - 3, 0) : mark.start].rstrip().endswith(after)
    return follows and all(map(is_everyday_word, text[mark.start : mark.end].split()))


def is_role(text: str, mark: Mark) -> bool:
    """As in "Dear Valued Customer" and "Leeds City Council"."""
    next_word = re.match(r" ([A-Z]\w+)", text[mark.end : mark.end + 20])
    if next_word is None or is_name_word(next_word[1]):
        return False
    return next_word[1].lower() in _ORGANISATIONS or is_everyday(text, mark)
