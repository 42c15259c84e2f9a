"""Names that the text marks, and every other use of them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, compress
from weakref import WeakKeyDictionary

from foreword.redaction.detectors.encoded import is_in_base64
from foreword.redaction.detectors.names.marks import marks
from foreword.redaction.detectors.names.reading import FUNCTION_WORDS, PARTICLES, Mark, is_name_word
from foreword.redaction.findings import Finding, item
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import MONTH, is_everyday_word

_LETTER = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTER}++(?:[\u0300-\u036f]++{_LETTER}*+)*+")
_PAIR = re.compile(r"([A-ZÀ-Þ](?<!\w.)[^\W\d_]++) (?=(?:[OD]['’])?([A-ZÀ-Þ][^\W\d_]++))")
_CODE_SIGN = re.compile("[0-9+/]")
_SEXED_TITLE = re.compile(r"\b(?:(mr|sir|lord)|(mrs|ms|miss|dame|lady))\.?\s?\Z", re.IGNORECASE)
# What may join a name's words, and the initials and prefixes that may lead up to one.
_JOINT = re.compile(rf"[ _'’.-]| [OD]['’]|(?:\.? [A-Z]\.?| (?:{'|'.join(PARTICLES)}))+ ")
_LEAD = re.compile(r"(?<![\w.])(?:[A-Z]\. ?|[B-HJ-Z] |[OD]['’]){1,3}\Z")
_WORD_BEFORE = re.compile(rf"(?<![\w'’])({_LETTER}{{2,30}})[ -]\Z")
_WORD_AFTER = re.compile(rf"[ -]({_LETTER}{{2,30}})\b")
_SENTENCE_START = re.compile(r"""(?:[.!?:]\s|[\r\n]|\A)[\s"“'‘(*_>#-]{0,6}\Z""")
_AS_MONTH = re.compile(
    rf"(?:(?<=[0-9] )|(?<=[0-9](?:st|nd|rd|th) )|(?<=\b[Ii]n )|(?<=last |next )){MONTH}"
    rf"|{MONTH} [0-9]"
)
_VERBS_AND_LINKS = frozenset("and or is was has had did does would who in at on of for".split())
_BLOCK = 1 << 20  # characters

Key = tuple[str, ...]


class Names:
    """The names of one run. Learn every page before finding in any."""

    def __init__(self) -> None:
        self._marks: WeakKeyDictionary[Page, list[Mark]] = WeakKeyDictionary()
        self._bearers: defaultdict[str, set[Key]] = defaultdict(set)
        """For each word, the names that have it."""
        self._sexes: dict[Key, int] = {}

    def learn(self, page: Page) -> None:
        self._marks[page] = marks(page)
        for mark in self._marks[page]:
            self._remember(page.text, mark)

    def find(self, page: Page) -> Iterator[Finding]:
        if page not in self._marks:
            self.learn(page)
        text = page.text
        # After "Mrs Okafor", "Amara Okafor" tells that "Amara" is a name too.
        pairs = [pair for pair in _PAIR.finditer(text) if self._is_half_known(pair[1], pair[2])]
        for pair in pairs:
            self._remember(text, Mark(pair.start(), pair.end(2)))
        person = cache(self._person)
        for start, end in {*self._marks[page], *self._uses(page)}:
            value = " ".join(person(_key(text[start:end]), _sex_before(text, start)))
            yield item("name", (start, end), value)

    def _remember(self, text: str, mark: Mark) -> None:
        key = _key(text[mark.start : mark.end])
        for word in key:
            if len(word) > 1 and word not in PARTICLES and is_name_word(word):
                self._bearers[word].add(key)
        if sex := _sex_before(text, mark.start):
            self._sexes[key] = sex

    def _is_half_known(self, first: str, second: str) -> bool:
        known = _fold(first) in self._bearers, _fold(second) in self._bearers
        if known[0] == known[1]:
            return False
        name, other = (first, second) if known[0] else (second, first)
        return _is_more_of_name(other) and not is_everyday_word(name)

    def _person(self, key: Key, sex: int) -> Key:
        """The one full name that `key` is short for, or else `key`."""
        words = [word for word in key if len(word) > 1]
        known = [self._bearers[word] for word in words if word in self._bearers]
        fewest = min(known, key=len, default=set[Key]())
        if len(fewest) > 50:
            return key
        fuller = [
            name
            for name in fewest
            if _is_short_for(key, name) and sex in (0, self._sexes.get(name, sex))
        ]
        fullest = [a for a in fuller if not any(a != b and _is_short_for(a, b) for b in fuller)]
        return fullest[0] if len(fullest) == 1 else key

    def _uses(self, page: Page) -> Iterator[Mark]:
        text = page.text
        run: list[re.Match[str]] = []
        marked, done = dict(self._marks[page]), 0
        for word in self._known_words(text) if self._bearers else ():
            if run and not (len(run) < 5 and _JOINT.fullmatch(text, run[-1].end(), word.start())):
                yield from _use(page, run)
                run = []
            if word.start() >= done:
                done = 0 if run else marked.get(word.start(), 0)
                if not done:  # A marked name needs no second look.
                    run.append(word)
        if run:
            yield from _use(page, run)

    def _known_words(self, text: str) -> Iterator[re.Match[str]]:
        """Each distinct stretch between spaces is looked at just once."""
        has_name = cache(lambda stretch: any(map(self._is_known, _WORD.findall(stretch))))
        start = 0
        while start < len(text):
            end = text.find(" ", start + _BLOCK) + 1 or len(text)
            stretches = text[start:end].split(" ")
            lengths = accumulate(map(len, stretches), initial=start)
            for n, length in compress(enumerate(lengths), map(has_name, stretches)):
                words = _WORD.finditer(text, length + n, length + n + len(stretches[n]))
                yield from (word for word in words if self._is_known(word[0]))
            start = end

    def _is_known(self, word: str) -> bool:
        return _fold(word) in self._bearers and not (word.islower() and is_everyday_word(word))


def _use(page: Page, run: list[re.Match[str]]) -> Iterator[Mark]:
    """The name around a run of known words, unless they have their everyday meaning there."""
    text, start, end = page.text, run[0].start(), run[-1].end()
    if _CODE_SIGN.search(text[start - 1 : start] + text[end : end + 1]) and is_in_base64(
        text, start, end
    ):
        return
    before = _WORD_BEFORE.search(text, max(start - 32, 0), start)
    after = _WORD_AFTER.match(text, end)
    if len(run) == 1 and _is_plain_word(page, run[0], after[1].lower() if after else ""):
        return
    if run[0][0][0].isupper():
        if lead := _LEAD.search(text, max(start - 9, 0), start):
            start = lead.start()
        elif before and _is_more_of_name(before[1]):
            start = before.start()
        if after and _is_more_of_name(after[1]):
            end = after.end()
    yield Mark(start, end)


def _is_plain_word(page: Page, word: re.Match[str], next_word: str) -> bool:
    text, (start, end) = page.text, word.span()
    if _AS_MONTH.match(text, start) or text.startswith(("'t", "’t"), end):
        return True
    if word[0].islower() and len(word[0]) < 3:
        return True
    if text.startswith(("<", "</"), start - 1) or text.startswith("</", start - 2):
        return not word[0].istitle()  # A tag's name.
    is_key = text.startswith('":', end)
    has_other_sense = is_everyday_word(word[0]) or re.fullmatch(MONTH, word[0])
    if not (has_other_sense or (is_key and word[0].islower())):
        return False
    table = page.tables.at(start)
    if is_key or (table and table.has_labels() and table.is_header(start)):
        return True
    # "Will you come?" and "Hope this helps", but "Will is here".
    takes_object = next_word in FUNCTION_WORDS and next_word not in _VERBS_AND_LINKS
    takes_object |= text.startswith(" I ", end)
    return takes_object and _SENTENCE_START.search(text, max(start - 8, 0), start) is not None


def _is_more_of_name(word: str) -> bool:
    is_plain = is_everyday_word(word) or re.fullmatch(MONTH, word)
    return word.istitle() and is_name_word(word) and not is_plain


def _is_short_for(short: Key, name: Key) -> bool:
    """ "Lee", "A Lee" and "Lee, Ann" all are for "Ann Lee"."""
    initials = {word[0] for word in name}
    return all(word in name or word in initials for word in short)


def _sex_before(text: str, start: int) -> int:
    """Nought if no title tells. Mr Lee and Mrs Lee are two people."""
    title = _SEXED_TITLE.search(text, max(start - 6, 0), start)
    return (title.lastindex or 0) if title else 0


def _key(name: str) -> Key:
    return tuple(sorted(map(_fold, _WORD.findall(name))))


@lru_cache(maxsize=1 << 16)
def _fold(word: str) -> str:
    """Without case and accents, as people type a name both ways."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
