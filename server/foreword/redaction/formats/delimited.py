"""Files whose name says that they are one table. Other tables are found by their look."""

import re
from collections import Counter

from foreword.redaction.formats import html
from foreword.redaction.formats.base import Reading
from foreword.redaction.formats.views import View

_DELIMITERS = {"csv": ",;\t|", "tsv": "\t", "tab": "\t", "psv": "|"}
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE = 20_000


def read(text: str, extension: str) -> Reading | None:
    if extension not in _DELIMITERS:
        return None
    rows = _QUOTED.sub("", text[:_SAMPLE]).splitlines()

    def regularity(delimiter: str) -> tuple[int, int]:
        counts = Counter(filter(None, (row.count(delimiter) for row in rows)))
        return max(((rows, count) for count, rows in counts.items()), default=(0, 0))

    views = [*html.marked_up_lines(text), View(text)]
    return Reading(views, delimiter=max(_DELIMITERS[extension], key=regularity))
