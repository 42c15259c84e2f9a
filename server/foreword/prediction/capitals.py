"""Following the writer's capitals."""

from collections.abc import Sequence
from enum import Enum, auto

from foreword.prediction.scripts import script_of
from foreword.text.tokens import PARAGRAPH, is_word

_AROUND_SENTENCES = frozenset("“”()[]*_¿¡")
_ABBREVIATIONS = frozenset(
    """
    al approx cf dept eg etc ie inc incl ltd pp vs гг др млн млрд напр пр руб см ср стр тыс
    """.split()
)
_SMALL_WORDS = frozenset(
    """
    a an and as at but by for from in into nor of on or the to vs with
    """.split()
)


class Case(Enum):
    USUAL = auto()
    SENTENCE = auto()
    TITLE = auto()
    UPPER = auto()


def case_at(written: Sequence[str]) -> Case:
    """The capitals that the next word takes after these tokens, before any letter says more."""
    starts_sentence = _starts_sentence(written, len(written))
    words: list[str] = []
    for token in reversed(written):
        if token == PARAGRAPH or len(words) == 5:
            break
        if is_word(token):
            words.append(token)
    if _shouting(words):
        return Case.UPPER
    if starts_sentence:
        return Case.SENTENCE if _capitalises_sentences(written) else Case.USUAL
    return Case.TITLE if _in_title(written) else Case.USUAL


def recase(usual: str, typed: str, case: Case) -> str:
    """A word's usual form, in the capitals that the typed letters and the place call for."""
    capital = usual[0].title() + usual[1:]
    if not typed:
        if case is Case.UPPER:
            return usual.upper()
        wanted = case is Case.SENTENCE or (case is Case.TITLE and usual not in _SMALL_WORDS)
        return capital if wanted and usual.islower() else usual  # "iPhone" stays
    if typed.islower():
        return usual
    if typed.isupper() and (len(typed) > 1 or case is Case.UPPER):
        is_initialism = usual.startswith(typed) and case is not Case.UPPER  # "IDs", "OAuth"
        return usual if is_initialism or typed == "I'" == usual[:2] else usual.upper()
    if typed[1:].islower() or not typed[1:].strip("'"):
        return capital
    return typed + usual[len(typed) :]


def initials(written: Sequence[str]) -> Sequence[str]:
    """The last two parts of an abbreviation like "U.S." or "Ph.D.", if the tokens end in one."""
    parts = written[-4::2]
    is_dotted = len(written) >= 4 and written[-3] == written[-1] == "."
    return parts if is_dotted and all(map(is_word, parts)) and len("".join(parts)) <= 3 else ()


def _shouting(latest_first: Sequence[str]) -> bool:
    """Two words in capitals, or one that opens the paragraph and is too long for an initialism."""
    words = [word for word in latest_first if len(word) > 1][:2]
    return bool(words) and all(map(str.isupper, words)) and (len(words) > 1 or len(words[0]) > 4)


def _starts_sentence(written: Sequence[str], index: int) -> bool:
    while index and written[index - 1] in _AROUND_SENTENCES:
        index -= 1
    if not index or written[index - 1] in (PARAGRAPH, "!", "?"):
        return True
    if written[index - 1] != ".":
        return False
    last = written[index - 2] if index > 1 else ""
    if initials(written[:index]):
        return False
    return last.lower() not in _ABBREVIATIONS and not (len(last) == 1 and last.islower())


def _capitalises_sentences(written: Sequence[str]) -> bool:
    """False for a writer whose last two sentences both began in lower case."""
    lower = 0
    for index in range(len(written) - 1, 0, -1):
        if written[index - 1] in (PARAGRAPH, ".", "!", "?") and _starts_sentence(written, index):
            lower += written[index].islower() and is_word(written[index])
            if lower == 2 or written[index][0].isupper():
                break
    return lower < 2


def _in_title(written: Sequence[str]) -> bool:
    """Whether the paragraph so far is three or more capitalised words, and small ones between."""
    capitalised: list[str] = []
    for token in reversed(written):
        if token == PARAGRAPH:  # a name in another script has its capitals anywhere
            return len(capitalised) > 2 and len({*map(script_of, capitalised)}) == 1
        if token[0].isupper():
            capitalised += [] if token.isupper() else [token]
        elif token not in _SMALL_WORDS and token not in ":-&":
            return False
    return False
