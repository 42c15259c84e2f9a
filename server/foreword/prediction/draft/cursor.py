"""The text around the cursor, and what must be inserted there for a suggestion to fit it."""

from typing import NamedTuple

import regex

from foreword.prediction.draft.draft import Draft
from foreword.text.tokens import LONGEST_WORD, WORD

_TYPED = regex.compile(rf"(?r)(?:{WORD}['’ʼ]?)?")
_LETTERS = r"[\p{L}\p{M}\u00ad]"
# A possessive ending is left out, since it fits after any word.
_ENDING = rf"['’ʼ](?![sS](?!{_LETTERS})){_LETTERS}+"
_REST_OF_WORD = regex.compile(rf"(?:{_LETTERS}+(?:['’ʼ]{_LETTERS}+)*)?")
_REST_OF_TYPED_WORD = regex.compile(rf"(?:{_LETTERS}+|{_ENDING})(?:['’ʼ]{_LETTERS}+)*|")
_LINE_GOES_ON = regex.compile(r"[^\S\r\n]*\S")
# A number, a sign or an opening bracket; or a mark that can also close, with text right behind it.
_NEEDS_SPACE_BEFORE = regex.compile(
    r"""[\p{N}\p{Sc}\p{So}(“‘«„¿¡] | \[(?![\^@\d]) | ["*_`~]{1,3}[\p{L}\p{N}]
      | '(?![sS]\b)\p{L} | [@#]\w | <\p{L} | \\(?!footnote|cite|label|index)\p{L}""",
    regex.VERBOSE,
)
# A tab after a word separates cells. One after indentation or a paragraph's number does not.
_CELL = regex.compile(r"(?r)\p{L}{2}[^\t]{0,80}\t")
_LONGEST_CELL = 30


class Suggestion(NamedTuple):
    word: str
    """The word or phrase as it will read, from the first letter typed."""
    probability: float
    overlap: int = 0
    """How many of its last characters stand after the cursor already."""


class Cursor(NamedTuple):
    """The current paragraph or so, in four parts. The cursor stands after `typed`."""

    head: str
    typed: str
    rest_of_word: str
    tail: str

    @property
    def line(self) -> str:
        """The cursor's line, up to the word being typed."""
        return self.head[_line_start(self.head) :]

    @property
    def is_mid_line(self) -> bool:
        return bool(self.rest_of_word or _LINE_GOES_ON.match(self.tail))

    @property
    def is_in_cell(self) -> bool:
        """Whether this line or the one above has tab-separated cells, so Tab may well come next."""
        if "\t" not in self.head:
            return False
        line = self.line
        above = self.head[: len(self.head) - len(line)].removesuffix("\n").removesuffix("\r")
        is_short = len(line.rpartition("\t")[2]) < _LONGEST_CELL
        return is_short and any(map(_CELL.search, (line, above[_line_start(above) :])))

    def insertion(self, suggestion: Suggestion, trailing_space: bool = False) -> str:
        """What takes the place of the typed letters. Text after the cursor is never replaced."""
        word, _, overlap = suggestion
        if overlap:
            return word[:-overlap]
        if self.rest_of_word or _NEEDS_SPACE_BEFORE.match(self.tail):
            return word + " "
        return word + " " if trailing_space and self.tail[:1] in "\r\n" else word


def cursor_at(draft: Draft, offset: int) -> Cursor:
    before, after = draft.paragraphs.focus(offset)
    typed = _TYPED.match(before[-2 * LONGEST_WORD :])
    assert typed
    rest = (_REST_OF_TYPED_WORD if typed[0] else _REST_OF_WORD).match(after)
    assert rest
    return Cursor(before[: len(before) - len(typed[0])], typed[0], rest[0], after[rest.end() :])


def _line_start(text: str) -> int:
    return max(text.rfind("\n"), text.rfind("\r")) + 1
