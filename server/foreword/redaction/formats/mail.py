"""MIME mail and mailboxes. The `email` package finds the parts, and the source is edited in place,
since writing a message out again would change bytes that are no part of a finding."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import PurePath
from typing import TYPE_CHECKING, cast

from foreword.errors import ForewordError
from foreword.redaction.findings import Replacement, apply
from foreword.redaction.formats import transfer
from foreword.redaction.formats.base import Part, Reading, Unread
from foreword.redaction.formats.views import Piece, View

if TYPE_CHECKING:
    from email.message import Message

_MAILBOX_LINE = r"From \S++ ++\w{3},? [^\r\n]*\d:\d\d[^\r\n]*+"
_HEADER = r"[!-9;-~]++:[^\r\n]*+(?:(?:\r\n?|\n)[ \t][^\r\n]*+)*+"
_HEADERS = re.compile(rf"\ufeff?\s*+((?:(?:{_MAILBOX_LINE}|{_HEADER})(?:\r\n?|\n|\Z))++)")
_ENCODED_WORD = r"=\?[\w*-]++\?[BbQq]\?[^?\s]*+\?="
_IS_MIME = re.compile(rf"(?im)^content-(?:type|transfer-encoding):|{_ENCODED_WORD}")
_NEXT_MESSAGE = re.compile(rf"\n(?={_MAILBOX_LINE}\r?\n{_HEADER})")
_ENCODED_HEADER = re.compile(rf"(?<![^\r\n\ufeff]){_HEADER}")
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s++{_ENCODED_WORD})*+")
_BLANK_LINE = re.compile(r"\n\r?\n|\r\r")

_EXTENSIONS = {"tab-separated-values": "tsv", "rfc822": "eml"}
_DOCUMENT_STARTS = (b"%PDF", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"\x78\x9f\x3e\x22")
_DOCUMENT_TYPES = re.compile("^text/|pkcs7-mime|encrypted")


def read(text: str, extension: str) -> Reading | None:
    headers = _HEADERS.match(text)
    is_mailbox = headers and headers[1].startswith("From ")
    if not headers or not (is_mailbox or _IS_MIME.search(headers[1])):
        return None
    later = (match.end() for match in _NEXT_MESSAGE.finditer(text)) if is_mailbox else ()
    mail = _Mail(text)
    for start, end in pairwise([headers.start(1), *later, len(text)]):
        try:
            mail.read_message(start, end)
        except RecursionError:
            mail.reading.unread.append(Unread(start, "mail nested too deeply", has_text=True))
    mail.reading.views.append(View(text, mail.hidden))
    return mail.reading


class _Mail:
    def __init__(self, text: str) -> None:
        self._text = text
        self.reading = Reading([])
        self.hidden: list[Piece] = []
        """What the view of the headers leaves out: bodies, encoded headers and boundaries."""

    def read_message(self, start: int, end: int) -> None:
        from email import message_from_string

        # One ASCII character for each character, so that offsets agree.
        plain = self._text[start:end].encode("ascii", "replace").decode()
        message = message_from_string(plain)
        boundaries = {re.escape(name) for part in message.walk() if (name := part.get_boundary())}
        names = "|".join(sorted(boundaries, key=len, reverse=True)) or "(?!)"
        boundary = re.compile(rf'(?:(?<=[\r\n])--|(?i:boundary)="?)(?:{names})')
        done = 0
        for part, body in _bodies(message):
            first = _find_body(plain, body, done)
            if first < 0:
                self._unread(start + done, "a damaged part", has_text=True)
                continue
            self._read_headers(start + done, start + first, boundary)
            done = first + len(body)
            self.hidden.append(Piece(start + first, start + done, "\0"))
            self._read_body(part, start + first, start + done)
        self._read_headers(start + done, end, boundary)

    def _read_headers(self, start: int, end: int, boundary: re.Pattern[str]) -> None:
        hidden = [Piece(*match.span(), "\0") for match in boundary.finditer(self._text, start, end)]
        for header in _ENCODED_HEADER.finditer(self._text, start, end):
            if _ENCODED_WORDS.search(header[0]) and not boundary.search(header[0]):
                self.reading.parts.append(_encoded_header(header))
                hidden.append(Piece(*header.span(), "\0"))
        self.hidden += sorted(hidden)

    def _read_body(self, part: "Message", start: int, end: int) -> None:
        subtype, name = part.get_content_subtype(), PurePath(part.get_filename(""))
        extension = name.suffix[1:] or _EXTENSIONS.get(subtype, subtype)
        encoding, text, data = _encoding_of(part), self._text, b""
        with suppress(ForewordError):
            if part.get_content_maintype() == "multipart" and _IS_MIME.search(text, start, end):
                return self._unread(start, "a damaged part", has_text=True)
            if encoding in ("", "7bit", "8bit", "binary"):
                body = Part(start, end, text[start:end], extension, list, int)
                return self.reading.parts.append(body)
            if encoding not in ("base64", "quoted-printable"):
                return self._unread(start, "a part in an unknown encoding", has_text=True)
            data = cast(bytes, part.get_payload(decode=True))
            if encoding == "base64" and any("Base64" in repr(flaw) for flaw in part.defects):
                return self._unread(start, "a part with damaged base64", has_text=True)
            if not data.startswith(_DOCUMENT_STARTS):
                charset = part.get_content_charset("utf-8")
                return self.reading.parts.append(
                    transfer.from_base64(text, start, end, data, extension)
                    if encoding == "base64"
                    else transfer.quoted_printable(text, start, end, charset, extension)
                )
        if data.startswith(_DOCUMENT_STARTS) or _DOCUMENT_TYPES.search(part.get_content_type()):
            return self._unread(start, "an attached document", has_text=True)
        return self._unread(start, "an attachment that is not text", has_text=False)

    def _unread(self, offset: int, what: str, has_text: bool) -> None:
        self.reading.unread.append(Unread(offset, what, has_text))


def _encoding_of(part: "Message") -> str:
    return str(part.get("content-transfer-encoding", "")).strip().lower()


def _bodies(part: "Message") -> Iterator[tuple["Message", str]]:
    """Each part that holds no others, with its body as it stands in the source."""
    payload = part.get_payload()
    if isinstance(payload, str):
        if payload.strip():
            yield part, payload
    elif isinstance(payload, list):
        inner = cast("list[Message]", payload)
        if part.get_content_type() == "message/rfc822" and _encoding_of(part) == "base64":
            part.set_payload(inner[0].get_payload())  # The parser took it for a bare message.
            inner = [part]
        for one in inner:
            yield from _bodies(one)


def _find_body(plain: str, body: str, start: int) -> int:
    """A short body may also stand in a header, so look after a blank line first."""
    for blank in _BLANK_LINE.finditer(plain, start):
        if plain.startswith(body, blank.end()):
            return blank.end()
    return plain.find(body, start)


def _encoded_header(header: re.Match[str]) -> Part:
    """If it changes, its words that are not ASCII are encoded again, as UTF-8."""
    from email.charset import Charset
    from email.headerregistry import HeaderRegistry

    def decoded(words: str) -> str:
        return str(HeaderRegistry()("subject", " ".join(words.split())))

    def encoded(words: re.Match[str]) -> str:
        is_raw = re.search("[\ud800-\udfff]", words[0])  # bytes that were never encoded
        return words[0] if is_raw else str(Charset("utf-8").header_encode(words[0]))

    text = _ENCODED_WORDS.sub(lambda words: decoded(words[0]), header[0])

    def encode(replacements: Sequence[Replacement]) -> Sequence[Replacement]:
        name, colon, value = apply(text, replacements).partition(":")
        unfolded = re.sub(r"[\r\n]", "", value)
        ascii_only = re.sub(r'[^\s"<>]*[^ -~\t](?:[^"<>]*[^ -~\t])?[^\s"<>]*', encoded, unfolded)
        return [Replacement(0, len(header[0]), name + colon + ascii_only)]

    return Part(*header.span(), text, "", encode)
