"""The text of an e-mail: its parts, decoded, without headers and attachments."""

import binascii
import re
from typing import NamedTuple

from foreword.text.markup.blocks import BREAK
from foreword.text.markup.syntax import START, State, Syntax, as_lines

_MOST_FIELDS = 2000  # characters of the headers that describe a part
_DEEPEST = 20

_NAME = r"[A-Za-z][\w-]*+:"
_KNOWN = (
    "(?i:from|to|b?cc|subject|date|sender|received|references|(?:x|content|arc|dkim|list|resent)"
    r"-[\w-]++|(?:in-)?reply-to|delivered-to|envelope-to|return-path|mime-version|message-id):"
)
_MAILBOX_LINE = r"From \S++ ++\w{3} \w{3} [ \d]\d.*+"
_HEADER = rf"\n(?:{_NAME}.*+|[ \t].*+|[\w-]++\Z)"
# A draft may have no headers, and start with "Note: ".
_HAS_HEADERS = re.compile(
    rf"\n++(?:{_KNOWN}|{_MAILBOX_LINE}|{_NAME}.*+(?:{_HEADER}){{0,50}}?\n{_KNOWN})"
)
_HEADERS = re.compile(rf"(?:\n{_MAILBOX_LINE})?(?:{_HEADER})*+(?:\n--text follows.*+)?")
_CONTENT_FIELD = re.compile(
    r"\n(?i:content-(?:type|transfer-encoding|disposition)):.*+(?:\n[ \t].*+)*+"
)
_DELIMITER = re.compile(r"\n--(.++)")
_BASE64 = re.compile(r"(?:\n[A-Za-z0-9+/]*+=*+)++")
_UNFINISHED_WORD = re.compile(rb"(?<!\S)\S{1,200}+\Z")
_UNDECODED_WORD = re.compile(r"(?<!\S)[^\s\ufffd]*+\ufffd\S*+")


class _Part(NamedTuple):
    """The part of a message that is being read."""

    boundaries: tuple[str, ...] = ()
    has_text: bool = False  # if so, an HTML part only repeats it
    fields: str | None = None  # its content headers so far, or None once the headers are over
    kind: str = "text/plain"  # empty for a part that is left out
    encoding: str = ""
    charset: str = ""
    unfinished: bytes = b""  # the start of a word that the next encoded line ends
    html: State = START


class Parts:
    """The block reader of e-mail. An HTML part is read by the rules of `html`."""

    def __init__(self, html: Syntax) -> None:
        self._html = html

    def __call__(self, text: str, state: State) -> tuple[str, State]:
        part = state.context if isinstance(state.context, _Part) else _Part()
        position = 1
        if state.at_top and _HAS_HEADERS.match(text):
            part, position = _Part(fields=""), len(text) - len(text.lstrip("\n")) - 1
        kept = ["\n"]
        last = len(text) - text.endswith("\n")
        while position < last:
            if part.fields is not None:
                headers = _HEADERS.match(text, position)
                assert headers
                fields = part.fields + "".join(_CONTENT_FIELD.findall(headers[0]))
                part, position = part._replace(fields=fields[:_MOST_FIELDS]), headers.end()
                if position < last:
                    part = _described(part)
                    position += text.startswith(BREAK, position)
                continue
            delimiter = _next_delimiter(text, position, part.boundaries)
            stop = delimiter.start() if delimiter else len(text)
            body, part = self._body(text[position:stop] + BREAK * bool(delimiter), part)
            kept.append(body)
            if not delimiter:
                break
            part, position = _after_delimiter(delimiter[1], part), delimiter.end()
        return "".join(kept), State(context=part)

    def _body(self, lines: str, part: _Part) -> tuple[str, _Part]:
        if not part.kind:
            return BREAK, part
        if part.kind == "text/plain" and not part.encoding:
            return lines, part
        kept = []
        *paragraphs, rest = lines.split(BREAK)
        for paragraph in filter(str.strip, [*(f"{text}{BREAK}" for text in paragraphs), rest]):
            text, part = _decoded("\n" + paragraph.lstrip("\n"), part)
            if part.kind == "text/html":
                text, html = self._html.mask(text, part.html)
                text, part = text.replace("\n", BREAK), part._replace(html=html)
            elif part.kind != "text/plain" and "MIME" in text:
                continue  # the notice to readers that know nothing of parts
            kept.append(text)
        return "".join(kept) or BREAK, part


def subject_of(text: str) -> str:
    from email import message_from_string, policy
    from email.errors import MessageError

    if not _HAS_HEADERS.match(text):
        return ""
    try:
        headers = message_from_string(text.lstrip().partition(BREAK)[0], policy=policy.default)
        return str(headers["subject"] or "")
    except (MessageError, ValueError):
        return ""


def _described(part: _Part) -> _Part:
    """`part` once its headers are over."""
    from email import message_from_string

    fields = (part.fields or "").lstrip().encode("ascii", "replace").decode()
    headers = message_from_string(fields)
    kind, boundaries = headers.get_content_type(), part.boundaries
    if headers.get_content_disposition() == "attachment":
        return part._replace(fields=None, kind="")
    if kind == "message/rfc822":
        return part._replace(fields="")
    if kind.startswith("multipart/"):
        boundaries += (headers.get_boundary(""),)
        return _Part(boundaries[-_DEEPEST:], kind=kind)
    encoding = headers.get("content-transfer-encoding", "").strip().lower()
    encoding = "" if encoding.endswith(("bit", "binary")) else encoding
    is_text = kind == "text/plain" or (kind == "text/html" and not part.has_text)
    if not is_text or encoding not in ("", "base64", "quoted-printable"):
        return part._replace(fields=None, kind="")
    return _Part(boundaries, True, None, kind, encoding, headers.get_content_charset("utf-8"))


def _next_delimiter(text: str, position: int, boundaries: tuple[str, ...]) -> re.Match[str] | None:
    for line in _DELIMITER.finditer(text, position) if boundaries else ():
        if line[1] in boundaries or line[1].removesuffix("--") in boundaries:
            return line
    return None


def _after_delimiter(boundary: str, part: _Part) -> _Part:
    if boundary in part.boundaries:
        return _Part(part.boundaries[: part.boundaries.index(boundary) + 1], part.has_text, "")
    return _Part(part.boundaries[: part.boundaries.index(boundary[:-2])], part.has_text)


def _decoded(lines: str, part: _Part) -> tuple[str, _Part]:
    """One paragraph's encoded lines as text. What cannot be decoded is left out."""
    is_base64 = part.encoding == "base64" and _BASE64.fullmatch(lines)
    if not is_base64 and part.encoding != "quoted-printable":
        # A draft may be plain text under a header that says base64.
        is_damaged = part.encoding == "base64" and " " not in lines
        return (BREAK if is_damaged else "\n" + lines), part
    if is_base64 and not lines.endswith("\n"):
        return BREAK, part  # the cursor is in it
    try:
        if is_base64:
            data = part.unfinished + binascii.a2b_base64(lines + "==")
        else:
            data = part.unfinished + binascii.a2b_qp(lines[1:].encode(part.charset, "replace"))
        is_cut = lines.endswith("\n") and not lines.endswith((BREAK, "=\n") if is_base64 else BREAK)
        word = _UNFINISHED_WORD.search(data, max(len(data) - 200, 0)) if is_cut else None
        text = data[: word.start() if word else None].decode(part.charset, "replace")
    except (LookupError, ValueError):
        return BREAK, part._replace(unfinished=b"")
    text = _UNDECODED_WORD.sub("", text) if "\ufffd" in text else text
    ending = BREAK if lines.endswith("\n") else ""
    return as_lines(text + ending), part._replace(unfinished=word[0] if word else b"")
