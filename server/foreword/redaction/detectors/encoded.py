"""Telling that a stretch is inside base64, where any short word or code turns up by chance."""

import re

from foreword.redaction.page import leading

_REACH = 200
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/_-]++|\r?\n\r?(?![\r\n]))*+")
_FULL_LINE = re.compile(r"\n(?:[A-Za-z0-9+/]{64}|[A-Za-z0-9+/]{76})\n")
_CASE_FLIP = re.compile(r"[a-z][A-Z0-9]")


def is_in_base64(text: str, start: int, end: int) -> bool:
    """Base64 changes from small letters to capitals or digits about every fourth character."""
    above = leading(_BASE64, text[max(start - _REACH, 0) : start][::-1])[::-1]
    below = leading(_BASE64, text[end : end + _REACH])
    if not (above[-1:] + below[:1]).strip():
        return False  # It stands by itself.
    run = (above + below).replace("\r", "")
    # Short lines are the items of a list, and not wrapped base64.
    if "\n" in run and max(map(len, run.split("\n"))) < 40:
        run = above.rpartition("\n")[2] + below.partition("\n")[0]
    return len(run) >= 24 and (
        len(_CASE_FLIP.findall(run)) * 7 >= len(run) or _FULL_LINE.search(run) is not None
    )
