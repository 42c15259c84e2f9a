"""The text that a detector searches, with its tables and labels."""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from foreword.redaction.findings import Span
from foreword.redaction.labels import Label, words_of
from foreword.redaction.table_search import Tables

_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
_LABEL_REACH = 60
# Read backwards from a value: the rest of its line, or the line above if that ends in a colon.
_LEAD_BACKWARDS = re.compile(r"[\s\"'\[*>-]*:[^\r\n]*|[^\r\n]*")
_PLACEHOLDER = re.compile(r"\[(?:postcode|[A-Za-z ]+ [0-9]+)\]")  # It labels nothing.
_FIELD_MARK = re.compile(r":(?=[\s\"'*_])|:(?=[^\W\d])|\t(?<=[A-Za-z]\t)")
_FIELD_BACKWARDS = re.compile(
    r"[\"'*_ ]*+((?:[\w'’/()-]++[ ]?){1,6}?)(?:[\"'*{,;|.>:]|[ ]{2}|\s*$|[\t\r\n])"
)
_VALUE = re.compile(
    r"""[*_]*+[ \t]*+(?:(?:\r\n?|\n)[ \t]*+)?(?:\[\s*+(?="))?["'*_]*+([^\r\n\t"|]{0,300})"""
)


def with_zeros(text: str) -> bytes:
    """A byte for each character, so that offsets agree: 0 for any digit, and ? beyond ASCII.

    Digits are rare in prose, and `re` finds a literal far faster than a class.
    """
    return text.encode("ascii", "replace").translate(_DIGITS_TO_ZERO)


def leading(pattern: re.Pattern[str], text: str) -> str:
    """What `pattern` matches at the start of `text`."""
    match = pattern.match(text)
    return match[0] if match else ""


class Field(NamedTuple):
    """As in "Next of kin: Ann Lee". The value is the rest of the line, at most."""

    label: str
    value: Span


class Page:
    def __init__(self, text: str, delimiter: str = "", label: str = "") -> None:
        """`delimiter` is for a text that is one table, and `label` for one that is one value."""
        self.text = text
        self.tables = Tables(text, delimiter)
        self._label = words_of(label)

    def header_at(self, offset: int) -> str:
        table = self.tables.at(offset)
        return table.header_at(offset) if table else self._label

    def _words_before(self, offset: int) -> str:
        """The words that lead up to `offset`, as `words_of` gives them, within its cell."""
        start = max(offset - _LABEL_REACH, 0)
        if (table := self.tables.at(offset)) and table.header_at(offset):
            start = max(start, table.cell_at(offset)[0])
        lead = _LEAD_BACKWARDS.match(_PLACEHOLDER.split(self.text[start:offset])[-1][::-1])
        return words_of(lead[0][::-1]) if lead else ""

    def has_label(self, offset: int, label: Label) -> bool:
        """Whether `label` stands directly before `offset`, or heads its column."""
        if (header := self.header_at(offset)) and label.heads(header):
            return True
        return label.ends(self._words_before(offset))

    def values(self, label: Label) -> Iterator[Span]:
        """The values that `label` heads, in tables and after a colon."""
        if label.heads(self._label):
            yield 0, len(self.text)
        for table in self.tables:
            yield from table.cells_under(label)
        yield from (field.value for field in self._fields if label.heads(field.label))

    def numbers(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """A fast `finditer`, for a pattern that starts with a number's first digit."""
        done = 0
        for match in filter(None, map(partial(pattern.match, self.text), self._number_starts)):
            if match.start() >= done:
                yield match
                done = match.end()

    @cached_property
    def _number_starts(self) -> Sequence[int]:
        return array("q", map(re.Match.start, re.finditer(b"00*", with_zeros(self.text))))

    @cached_property
    def _fields(self) -> list[Field]:
        fields = []
        for mark in _FIELD_MARK.finditer(self.text):
            start, table = mark.start(), self.tables.at(mark.start())
            label = _FIELD_BACKWARDS.match(self.text[max(start - _LABEL_REACH, 0) : start][::-1])
            value = _VALUE.match(self.text, mark.end())
            if label and value and not (table and mark[0] == "\t"):
                end = min(value.end(), table.cell_at(value.start(1))[1]) if table else value.end()
                fields.append(Field(words_of(label[1][::-1]), (value.start(1), end)))
        return fields
