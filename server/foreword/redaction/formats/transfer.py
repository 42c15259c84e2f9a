"""Base64 and quoted-printable text, as mail and vCards carry it."""

import base64
import codecs
import re
from collections.abc import Sequence

from foreword.errors import ForewordError
from foreword.redaction import files
from foreword.redaction.findings import Replacement, apply
from foreword.redaction.formats.base import Part
from foreword.redaction.formats.views import Piece, View, escape, markup

_SOFT_BREAK = r"=[ \t]*+(?:\r\n?|\n|\Z)"
_BYTE = re.compile(rf"=([0-9A-F]{{2}})|{_SOFT_BREAK}", re.IGNORECASE)
_UTF8_CHARACTER = re.compile(
    rf"=[C-F][0-9A-F](?:(?:{_SOFT_BREAK})?=[89AB][0-9A-F]){{1,3}}|{_BYTE.pattern}", re.IGNORECASE
)


def quoted_printable(source: str, start: int, end: int, charset: str, extension: str) -> Part:
    """Only the redacted stretches are written anew."""
    charset = _known(charset)

    def decoded(match: re.Match[str]) -> Piece:
        data = bytes.fromhex("".join(_BYTE.findall(match[0])))
        return escape(match, data.decode(charset, "replace")) if data else markup(match)

    encoded, escapes = source[start:end], _UTF8_CHARACTER if charset == "utf-8" else _BYTE
    view = View(encoded, map(decoded, escapes.finditer(encoded)))
    if "\0" in view.text or charset.startswith(("utf-16", "utf-32")):
        raise ForewordError("not text")
    return Part(start, end, view.text, extension, view.to_source, view.start_in_source)


def from_base64(source: str, start: int, end: int, data: bytes, extension: str) -> Part:
    """`data` is what the stretch decodes to. If it changes, all of it is encoded again."""
    text, codec = files.decode(data, "")
    lines = source[start:end]
    line_end = "\r\n" if "\r\n" in source[max(start - 2, 0) : end] else "\n"

    def encode(replacements: Sequence[Replacement]) -> Sequence[Replacement]:
        encoded = base64.encodebytes(codec.encode(apply(text, replacements))).decode()
        return [Replacement(0, len(lines.rstrip()), line_end.join(encoded.split()))]

    return Part(start, end, text, extension, encode)


def _known(charset: str) -> str:
    try:
        b"".decode(charset)
        return codecs.lookup(charset).name
    except (LookupError, ValueError):
        return "latin-1"  # Like nearly every charset, it spells a postcode as ASCII does.
