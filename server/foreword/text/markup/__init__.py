"""The prose inside each markup: one paragraph a line, without code, addresses or secrets."""

from foreword.text.markup.kinds import Markup, is_prose_file, markup_of
from foreword.text.markup.reader import (
    after_marker,
    before_cursor,
    is_generated,
    prose,
    read,
    title_of,
)
from foreword.text.markup.syntax import START, State

__all__ = [
    "START",
    "Markup",
    "State",
    "after_marker",
    "before_cursor",
    "is_generated",
    "is_prose_file",
    "markup_of",
    "prose",
    "read",
    "title_of",
]
