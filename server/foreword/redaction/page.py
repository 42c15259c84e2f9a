"""The text that a detector searches, with its tables and labels."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from foreword.redaction.findings import Span
from foreword.redaction.labels import Label, words_of
from foreword.redaction.tables import Tables

_LABEL_REACH = 60
# Read backwards from a value: the rest of its line, or the line above if that ends in a colon.
_LEAD_BACKWARDS = re.compile(r"[\s\"'\[*>-]*:[^\r\n]*|[^\r\n]*")
_PLACEHOLDER = re.compile(r"\[(?:postcode|[A-Za-z ]+ [0-9]+)\]")  # It labels nothing.
_FIELD_MARK = re.compile(r":(?=[\s\"'*_])|:(?=[^\W\d])|\t(?<=[A-Za-z]\t)")
_FIELD_BACKWARDS = re.compile(
    r"[\"'*_ ]*+((?:[\w'’/()-]++[ ]?){1,6}?)(?:[\"'*{,;|.>:]|[ ]{2}|\s*$|[\t\r\n])"
)
_VALUE = re.compile(r"""[*_]*+[ \t]*+(?:(?:\r\n?|\n)[ \t]*+)?[\["'*_]*+([^\r\n\t"|]{0,300})""")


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

    def words_before(self, offset: int) -> str:
        """The words that lead up to `offset`, as `words_of` gives them, within its cell."""
        start = max(offset - _LABEL_REACH, 0)
        if (table := self.tables.at(offset)) and table.header_at(offset):
            start = max(start, table.cell_at(offset)[0])
        lead = _LEAD_BACKWARDS.match(_PLACEHOLDER.split(self.text[start:offset])[-1][::-1])
        return words_of(lead[0][::-1]) if lead else ""

    def has_label(self, offset: int, label: Label) -> bool:
        """Whether `label` stands directly before `offset`, or heads its column."""
        return label.heads(self.header_at(offset)) or label.ends(self.words_before(offset))

    def values(self, label: Label) -> Iterator[Span]:
        """The values that `label` heads, in tables and after a colon."""
        if label.heads(self._label):
            yield 0, len(self.text)
        for table in self.tables:
            yield from table.cells_under(label)
        yield from (field.value for field in self._fields if label.heads(field.label))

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
