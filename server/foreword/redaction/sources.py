"""A text as its format's reader gives it: pages to search, and encoded parts with their own."""

import re

from foreword.redaction import formats
from foreword.redaction.formats.base import Unread
from foreword.redaction.page import Page

_DEEPEST = 20
# The command line reads a Windows code page's byte 0xNN as U+DCNN. Read as Windows-1252, a letter
# is still a letter and keeps its case, in the Central European and Cyrillic pages too.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_AS_WESTERN = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}


class Source:
    def __init__(
        self,
        text: str,
        extension: str = "",
        is_personal: bool = False,
        label: str = "",
        depth: int = 0,
    ) -> None:
        self.text = text
        reading = formats.read(text, extension)
        self.unread = reading.unread
        if depth == _DEEPEST:
            self.unread += (
                Unread(part.start, "parts nested too deeply", True) for part in reading.parts
            )
            reading.parts.clear()
        self.views = [
            (
                view,
                Page(
                    _plain(view.text) if is_personal else view.text,
                    "" if view.is_partial else reading.delimiter,
                    label,
                ),
            )
            for view in reading.views
        ]
        self.parts = [
            (part, Source(part.text, part.extension, is_personal, part.label, depth + 1))
            for part in reading.parts
        ]


def _plain(text: str) -> str:
    """As long as `text`, with letters for stray bytes and plain spaces for no-break ones."""
    if not text.isascii() and _STRAY_BYTE.search(text):
        text = text.translate(_AS_WESTERN)
    return text.replace("\u00a0", " ").replace("\u202f", " ")
