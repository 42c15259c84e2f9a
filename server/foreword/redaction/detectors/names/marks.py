"""Where a text marks a name: by a title, a greeting, a sign-off, a label or a column header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from foreword.redaction.detectors.birth_dates import MONTH
from foreword.redaction.labels import Label
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import is_everyday_word

TITLES = (
    "Mr|Mrs|Ms|Miss|Mx|Dr|Doctor|Prof|Professor|Sir|Dame|Lord|Lady|Rev|Revd|Reverend|Fr|Cllr"
    "|Councillor|Judge|Sgt|Capt|Nurse|Rabbi|Imam"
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
_TITLE = re.compile(
    "(?:{})".format("|".join(rf"{t}(?<!\w{t})" for t in f"{TITLES}|MR|MRS|MISS|DR|MS".split("|")))
    + r"\b\.?(?:[^\S\t\r\n]{1,2}|[ ]?\r?\n[ >]*+(?=[A-Z][a-z]++[ ,.])|(?<=\.))"
)
_SMALL_TITLE = re.compile(r"m(?<!\wm)(?:rs?|x)\.? (?=[^\W\d])")
# These are no part of a name, but are too often followed by other words to mark one.
_POSTS = "President|Chairman|Chair|Speaker|Secretary|Senator|Justice|Director|Commissioner|Minister"
_TITLE_AT = re.compile(rf"(?:(?:{TITLES}|{_POSTS})\b\.?\s?(?:(?:and|&) )?)++", re.IGNORECASE)
_GREETING = re.compile(
    r"(?:Dear(?:est)?|DEAR|Hi(?:ya)?|Hello|Hey|Good [MmAaEe](?:orning|fternoon|vening)|Morning"
    r"|dear|hi|hello)(?<![^\W_](?:Hi|hi)),? (?=[^\W\d])"
)
_SIGN_OFF = re.compile(
    r"""[\r\n][ \t>]*+
        (?i: yours(?:\ (?:sincerely|faithfully|truly|ever))? | sincerely(?:\ yours)? | cheers
           | (?:with\ )?(?:(?:kind(?:est)?|best|warm(?:est)?|many)\ )?(?:regards|wishes|thanks|love)
           | (?:all\ the\ )?best | thank\ you | thanks\ again | respectfully | signed | take\ care )
        (?: [,.!:]?(?:[ \t>]*+(?:\r\n?|\n)){1,6}[ \t>-]*+ | [,:]\ )""",
    re.VERBOSE,
)
_ENDS_GREETING = re.compile(r"[ \t*_]*(?:[,:!.;–—-]|[\r\n]|\Z)")
_ENDS_SIGNATURE = re.compile(r"[ \t*_.]*(?:[,(|<–—-]|[xX]+\b|[\r\n]|\Z)")
_NEXT_NAME = re.compile(r"(?:\s?<[^<>]*>)?(?:,? (?:and|&) |[,;] ?|/)\"?")
_DATE = re.compile(rf"{MONTH} [0-9]")
_ANY_CASE = regex.compile(r"(?:\p{L}[\p{L}\p{M}'’.-]*+,?\ ?){1,5}")

_WHO = (
    "client|customer|patient|tenant|applicant|claimant|resident|employee|student|pupil|child"
    "|parent|mother|father|guardian|carer|partner|spouse|keeper|owner|landlord|contact|witness"
    "|recipient|sender|author|caseworker|case worker|social worker|key worker|officer|gp|person"
    "|service user|holder|member|staff|user|manager|next of kin|complainant|defendant|driver"
)
_NAME = (
    r"(?:(?:first|last|full|given|family|middle|maiden|preferred|other|previous|display|sur|fore"
    r"|nick|[fl]) ?)?names?(?: s)?"
)
_NAME_LABEL = Label(
    "name", header=rf"(?:(?:\w+ )?(?:{_WHO}|your|his|her)(?: s)? )?{_NAME}(?: of (?:{_WHO})| \d)?"
)
_ROLE_LABEL = Label(
    "client",
    header=rf"(?:(?:emergency|main|lead|account|card|registered|case) )?(?:{_WHO})|from|to|b?cc"
    r"|attn|attention|fao|signed|signature|attendees|present|apologies|\w+ed by|assigned to",
)
_SUBJECT_LABEL = Label("re", header="re")


class Mark(NamedTuple):
    start: int
    end: int


def marks(page: Page) -> list[Mark]:
    text = page.text
    found = {*_after_titles(text), *_in_greetings(text), *_in_signatures(text), *_labelled(page)}
    return sorted(found)


def is_name_word(word: str) -> bool:
    folded = word.casefold()
    return not (folded in _NOT_NAMES or folded in _ORGANISATIONS or _TITLE_AT.fullmatch(word))


def _name_at(text: str, start: int, end: int | None = None) -> Mark | None:
    """The capitalised words and initials from `start` on, without the titles before them."""
    end = len(text) if end is None else end
    if titles := _TITLE_AT.match(text, start, end):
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


def _names_from(text: str, start: int, end: int | None = None) -> Iterator[Mark]:
    """As in "Ann, Bob and Mr Lee"."""
    for _ in range(30):
        if not (mark := _name_at(text, start, end)):
            return
        yield mark
        if not (joint := _NEXT_NAME.match(text, mark.end)):
            return
        start = joint.end()


def _after_titles(text: str) -> Iterator[Mark]:
    for title in _TITLE.finditer(text):
        mark = _name_at(text, title.end())
        # "Mill Dr Leeds" is a street, and "MS Word" a product.
        is_street = title[0].startswith("Dr") and re.search(
            r"[0-9] (?:[A-Z]\w+ ){1,2}\Z", text[max(title.start() - 30, 0) : title.start()]
        )
        if mark and not is_street and (title[0][:2].istitle() or text[slice(*mark)].isupper()):
            yield mark
    for title in _SMALL_TITLE.finditer(text):
        if mark := _name_at(text, title.end()) or _small_name_at(text, title.end(), True):
            yield mark


def _small_name_at(text: str, start: int, is_sure: bool = False) -> Mark | None:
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


def _in_greetings(text: str) -> Iterator[Mark]:
    for greeting in _GREETING.finditer(text):
        lead = text[max(greeting.start() - 12, 0) : greeting.start()].rstrip(" >*_")
        starts_line = lead[-1:] in '\r\n\0\ufeff"“:,\t'
        if not (starts_line or (greeting[0][0].isupper() and not lead[-1:].isalnum())):
            continue
        names = list(_names_from(text, greeting.end()))
        names = names or list(filter(None, [_small_name_at(text, greeting.end())]))
        # After "Dear Ann, " a sentence may start.
        while names[1:] and (
            not _ENDS_GREETING.match(text, names[-1].end) or _is_everyday(text, names[-1], ",")
        ):
            names.pop()
        if names and (_ENDS_GREETING.match(text, names[0].end) or names[1:] or starts_line):
            yield from (name for name in names if not _is_role(text, name))


def _in_signatures(text: str) -> Iterator[Mark]:
    for sign_off in _SIGN_OFF.finditer("\n" + text):
        names = list(_names_from(text, sign_off.end() - 1))
        names = names or list(filter(None, [_small_name_at(text, sign_off.end() - 1)]))
        # After a comma comes the writer's post.
        names[1:] = (name for name in names[1:2] if not text.endswith(", ", 0, name.start))
        if names and _ENDS_SIGNATURE.match(text, names[-1].end):
            yield from (name for name in names if not _is_role(text, name))


def _labelled(page: Page) -> Iterator[Mark]:
    text = page.text
    for start, end in page.values(_NAME_LABEL):
        if titles := _TITLE_AT.match(text, start, end):
            start = titles.end()
        value = text[start:end].rstrip(" ,;")
        words = regex.findall(r"\p{L}+", value.lower())
        if not _ANY_CASE.fullmatch(value.replace(";", ",")) or not all(map(_may_name, words)):
            yield from _people_in(text, start, end)
        elif value[0].isupper() or not all(map(is_everyday_word, words)):
            yield Mark(start, start + len(value.rstrip(".")))
    for start, end in page.values(_ROLE_LABEL):
        names = list(_people_in(text, start, end))
        is_inverted = len(names) == 2 and re.fullmatch(r"[^ ]+, [^ ]+", text[start:end])
        yield from [Mark(start, end)] if is_inverted and text[start - 1] == '"' else names
    for start, end in page.values(_SUBJECT_LABEL):
        # "Re: Ann Lee", but not "Re: Rent Arrears"
        name = _name_at(text, start, end)
        first, *others = text[name.start : name.end].split() if name else [""]
        if name and others and first.istitle() and not is_everyday_word(first):
            yield name


def _people_in(text: str, start: int, end: int) -> Iterator[Mark]:
    for name in _names_from(text, start, end):
        # "Patient: Feeling better today"
        leads_on = re.match(r" [a-z]", text[name.end : min(name.end + 2, end)])
        if not _is_role(text, name) and not (leads_on and _is_everyday(text, name)):
            yield name


def _may_name(word: str) -> bool:
    return len(word) == 1 or is_name_word(word)


def _is_everyday(text: str, mark: Mark, after: str = "") -> bool:
    follows = text[max(mark.start - 3, 0) : mark.start].rstrip().endswith(after)
    return follows and all(map(is_everyday_word, text[mark.start : mark.end].split()))


def _is_role(text: str, mark: Mark) -> bool:
    """As in "Dear Valued Customer" and "Leeds City Council"."""
    next_word = re.match(r" ([A-Z]\w+)", text[mark.end : mark.end + 20])
    if next_word is None or is_name_word(next_word[1]):
        return False
    return next_word[1].lower() in _ORGANISATIONS or _is_everyday(text, mark)
