"""Where a text marks a name: by a title, a greeting, a sign-off, a label or a column header."""

import re
from collections.abc import Iterator

import regex

from foreword.redaction.detectors.names.reading import (
    TITLE_AT,
    TITLES,
    Mark,
    is_everyday,
    is_name_word,
    is_role,
    name_at,
    names_from,
    small_name_at,
)
from foreword.redaction.labels import Label
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import is_everyday_word

_TITLE = re.compile(
    "(?:{})".format("|".join(rf"{t}(?<!\w{t})" for t in f"{TITLES}|MR|MRS|MISS|DR|MS".split("|")))
    + r"\b\.?(?:[^\S\t\r\n]{1,2}|[ ]?\r?\n[ >]*+(?=[A-Z][a-z]++[ ,.])|(?<=\.))"
)
_SMALL_TITLE = re.compile(r"m(?<!\wm)(?:rs?|x)\.? (?=[^\W\d])")
_GREETING = re.compile(
    r"(?:Dear(?:est)?|DEAR|Hi(?:ya)?|Hello|Hey|Good [MmAaEe](?:orning|fternoon|vening)|Morning"
    r"|dear|hi|hello)(?<![^\W_](?:Hi|hi))(?: there| again)?,? (?=[^\W\d])"
)
_SIGN_OFF = re.compile(
    r"""[\r\n][ \t>*_]*+
        (?i: yours(?:\ (?:sincerely|faithfully|truly|ever))? | sincerely(?:\ yours)? | cheers
           | (?:with\ )?(?:(?:kind(?:est)?|best|warm(?:est)?|many|very\ best)\ )?
             (?:regards|wishes|love|thanks|thank\ you)(?:\ (?:again|in\ advance|and\ regards))?
           | (?:all\ the\ )?best | respectfully | signed | take\ care | --(?=\ [\r\n]) )
        (?: [,.!:*_]{0,3} (?:[ \t>]*+(?:[\[(][a-zA-Z\ ]{1,20}[\])])?(?:\r\n?|\n)){1,8} [ \t>*_-]*+
          | [,:]\ | (?<=regards|Regards|.Cheers|.Thanks|ncerely)\ )""",
    re.VERBOSE,
)
_ENDS_GREETING = re.compile(r"[ \t*_]*(?:[,:!.;–—-]|[\r\n]|\Z)")
_ENDS_SIGNATURE = re.compile(r"[ \t*_.]*(?:[,(|<–—-]|[xX]+\b|[\r\n]|\Z)")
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


def marks(page: Page) -> list[Mark]:
    text = page.text
    found = {*_after_titles(text), *_in_greetings(text), *_in_signatures(text), *_labelled(page)}
    return sorted(found)


def _after_titles(text: str) -> Iterator[Mark]:
    for title in _TITLE.finditer(text):
        mark = name_at(text, title.end())
        # "Mill Dr Leeds" is a street, and "MS Word" a product.
        is_street = title[0].startswith("Dr") and re.search(
            r"[0-9] (?:[A-Z]\w+ ){1,2}\Z", text[max(title.start() - 30, 0) : title.start()]
        )
        if mark and not is_street and (title[0][:2].istitle() or text[slice(*mark)].isupper()):
            yield mark
    for title in _SMALL_TITLE.finditer(text):
        if mark := name_at(text, title.end()) or small_name_at(text, title.end(), True):
            yield mark


def _in_greetings(text: str) -> Iterator[Mark]:
    for greeting in _GREETING.finditer(text):
        lead = text[max(greeting.start() - 12, 0) : greeting.start()].rstrip(" >*_")
        starts_line = lead[-1:] in '\r\n\0\ufeff"“:,\t'
        if not (starts_line or (greeting[0][0].isupper() and not lead[-1:].isalnum())):
            continue
        names = _names_in_any_case(text, greeting.end())
        # After "Dear Ann, " a sentence may start.
        while names[1:] and (
            not _ENDS_GREETING.match(text, names[-1].end) or is_everyday(text, names[-1], ",")
        ):
            names.pop()
        if names and (_ENDS_GREETING.match(text, names[0].end) or names[1:] or starts_line):
            yield from (name for name in names if not is_role(text, name))


def _in_signatures(text: str) -> Iterator[Mark]:
    for sign_off in _SIGN_OFF.finditer("\n" + text):
        names = _names_in_any_case(text, sign_off.end() - 1)
        # After a comma comes the writer's post.
        names[1:] = (name for name in names[1:2] if not text.endswith(", ", 0, name.start))
        if names and _ENDS_SIGNATURE.match(text, names[-1].end):
            yield from (name for name in names if not is_role(text, name))


def _names_in_any_case(text: str, start: int) -> list[Mark]:
    return list(names_from(text, start)) or list(filter(None, [small_name_at(text, start)]))


def _labelled(page: Page) -> Iterator[Mark]:
    text = page.text
    for start, end in page.values(_NAME_LABEL):
        if titles := TITLE_AT.match(text, start, end):
            start = titles.end()
        value = text[start:end].partition("(")[0].rstrip(" ,;")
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
        name = name_at(text, start, end)
        first, *others = text[name.start : name.end].split() if name else [""]
        if name and others and first.istitle() and not is_everyday_word(first):
            yield name


def _people_in(text: str, start: int, end: int) -> Iterator[Mark]:
    for name in names_from(text, start, end):
        # "Patient: Feeling better today"
        leads_on = re.match(r" [a-z]", text[name.end : min(name.end + 2, end)])
        if not is_role(text, name) and not (leads_on and is_everyday(text, name)):
            yield name


def _may_name(word: str) -> bool:
    return len(word) == 1 or is_name_word(word)
