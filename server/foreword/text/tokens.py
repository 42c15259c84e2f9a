"""The one tokeniser, for building and predicting alike.

Text is split at white space into chunks, and a chunk's tokens depend on nothing else. Bulk readers
can therefore call `split` once for each distinct chunk.

A token is a word, a punctuation mark, or one of the stand-ins below. Only words are ever offered.
"""

import re
import unicodedata
from functools import lru_cache

import regex

from foreword.text.profanity import is_disguised, is_profane

PARAGRAPH = "<p>"
NUMBER = "<number>"  # numbers, dates, times and ordinals
OPAQUE = "<code>"  # code, addresses, identifiers and whatever looks like a secret
BLOCKED = "<blocked>"  # profanity, and words that a model's maker blocked
UNKNOWN = "<unknown>"  # a word outside a model's vocabulary

HIDDEN = "\ufffc"
"""The character that a prose mask leaves in place of code; it reads as `OPAQUE`."""

LONGEST_WORD = 40
LONGEST_CHUNK = 200

WORD = r"\p{L}[\p{L}\p{M}\u00ad]*(?:['’ʼ]\p{L}[\p{L}\p{M}\u00ad]*)*"
_TOKEN = regex.compile(
    rf"(?P<word>{WORD})"
    r"|(?P<number>\p{N}+(?:[-–.,:/]\p{N}+)*(?:'?\p{L}{1,2}\b|-[а-я]{1,2}\b)?)"
    r"|(?P<mark>\.{2,}|-{2,}|[!?]+|[^\p{M}\p{C}])"
)
_EDGES = regex.compile(r"([\"'“‘«„(\[*_~]*)(.*?)([\"'”’»)\].,;:!?…*_~]*)", regex.DOTALL)
# Most chunks are a number or dashed ordinary words between ordinary marks, and need few checks.
_ORDINARY_WORD = r"(?:[A-Z]*+[a-z]++(?:[A-Z][a-z]++)?|[A-Z]++)(?:['’][a-z]++)?|[А-ЯЁ]?[а-яё]++"
_ORDINARY = re.compile(
    rf"""(["'“‘«„(\[]{{0,3}}+)(?:
        ({_ORDINARY_WORD}) ((?:[-–—](?:{_ORDINARY_WORD}))*+) | [0-9]++(?:[-–.,:/][0-9]++)*+
    )(["'”’»)\].,;:!?…]{{0,4}}+)""",
    re.VERBOSE,
)
_DASHED = re.compile(r"([-–—])([^-–—]++)")
_NOT_WORDS = regex.compile(
    r"""
      \p{L}\p{N} | \p{N}\p{L}{3} | \p{N}\p{L}+\p{N}               # letters mixed with digits
    | [\p{L}\p{N}][@$%^*\#=+_\\|~<>{}]+[\p{L}\p{N}] | ^[@\#$]\p{L}  # addresses, handles, variables
    | \p{L}[!?&]+\p{L}.*\p{N} | :// | /[^/]+/\p{L} | ^\.{0,2}/\p{L}   # passwords, links, paths
    | [\p{L}\p{N}]{2}\.\p{Ll}{2} | \p{Lu}{3}\.\p{Lu}{2} | ^\p{L}\.\p{Ll}{2}  # hosts, file names
    | (?:\p{Ll}\p{Lu}\p{L}*?){3} | \p{Ll}\p{Lu}+\p{Ll}\p{Lu}{2}    # capitals as random as a key's
    """,
    regex.VERBOSE,
)
_CONTROL = regex.compile(r"(?:\x1b\[[0-9;]*+m|[\x00-\x08\x0e-\x1b\x7f\ufeff\u200b])++")
_STRESS = regex.compile(r"\u00ad|(?<=\p{Cyrillic})[\u0300\u0301]")
_QUOTES = frozenset("\"'“”‘’«»„‚")
_DASHES = frozenset("-–—―‒")


def fold(word: str) -> str:
    """The form under which all spellings of a word count as one."""
    if word.isascii():
        return word.lower()
    return _tidy(word).casefold().replace("ё", "е").replace("i\u0307", "i")


def is_word(token: str) -> bool:
    return token[0].isalpha()


def split(chunk: str) -> tuple[str, ...]:
    """The tokens of text with no white space in it. Words keep their capitals and their ё."""
    if chunk.isascii() and chunk.isalpha() and (chunk.islower() or chunk.istitle()):
        return (_word(chunk),)
    if len(chunk) <= LONGEST_WORD and (ordinary := _ORDINARY.fullmatch(chunk)):
        before, word, dashed, after = ordinary.groups()
        opening, closing = _marks_around(before, after)
        if not dashed:
            return (*opening, _word(word) if word else NUMBER, *closing)
        if not is_disguised(fold(word + dashed)):
            found = [*opening, _word(word)]
            for dash, word in _DASHED.findall(dashed):
                found += ("-" if dash == "-" else "—", _word(word))
            return (*found, *closing)
    if not chunk.isalpha() and _CONTROL.search(chunk):
        return tuple(token for part in _CONTROL.split(chunk) for token in split(part))
    if len(chunk) > LONGEST_CHUNK:
        return (OPAQUE,)
    chunk = unicodedata.normalize("NFC", chunk)
    if chunk.isalpha() and (chunk.islower() or chunk.istitle()):
        return (_word(chunk),)
    edges = _EDGES.fullmatch(chunk)
    assert edges
    before, core, after = edges.groups()
    if not core.isalpha() or "**" in after:
        stars = len(after) - len(after.lstrip("*"))
        if stars > 1 and "*" not in before and is_disguised(fold(core + after[:stars])):
            return _plain(before + HIDDEN + after[stars:], BLOCKED)
        if not core.isalpha() and is_disguised(fold(core)):
            return _plain(before + HIDDEN + after, BLOCKED)
    if _NOT_WORDS.search(core):
        return _plain(before + HIDDEN + after, OPAQUE)
    return _plain(chunk, OPAQUE)


_split_again = lru_cache(maxsize=1 << 13)(split)


def tokens(paragraph: str) -> list[str]:
    """The tokens of one paragraph's text, as written."""
    return [
        token
        for chunk in paragraph.split()
        for token in (_split_again(chunk) if len(chunk) <= LONGEST_CHUNK else split(chunk))
    ]


def tokenize(prose: str) -> list[str]:
    """The tokens of prose that has one paragraph a line, each paragraph after a `PARAGRAPH`."""
    found: list[str] = []
    for line in prose.split("\n"):
        if written := tokens(line):
            found.append(PARAGRAPH)
            found += written
    return found


def _plain(chunk: str, hidden: str) -> tuple[str, ...]:
    found: list[str] = []
    opening = True
    for match in _TOKEN.finditer(chunk):
        text = match[0]
        if match.lastgroup == "word":
            token = _word(text)
        elif match.lastgroup == "number":
            token = NUMBER
        elif text == HIDDEN:
            token = hidden
        elif text in _QUOTES:
            token = "“" if opening else "”"
        elif text[0] in _DASHES:
            token = "-" if text == "-" and chunk != "-" else "—"
        else:
            token = "…" if text.startswith("..") else text[0]
        opening = token in "“([—" or (opening and token in "*_")
        found.append(token)
    return tuple(found)


@lru_cache(maxsize=1 << 10)
def _marks_around(before: str, after: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    found = _plain(before + HIDDEN + after, OPAQUE)
    middle = found.index(OPAQUE)
    return found[:middle], found[middle + 1 :]


def _word(text: str) -> str:
    if len(text) > LONGEST_WORD:
        return OPAQUE
    if text.isascii():
        return BLOCKED if is_profane(text.lower()) else text
    return BLOCKED if is_profane(fold(text)) else _tidy(text)


def _tidy(word: str) -> str:
    """`word` composed, with straight apostrophes, without stress marks and soft hyphens."""
    composed = unicodedata.normalize("NFC", word)
    if not composed.isalpha():
        composed = _STRESS.sub("", composed)
    return composed.replace("’", "'").replace("ʼ", "'")
