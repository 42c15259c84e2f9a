"""vCards and iCalendar files, whose long lines are folded at any character."""

import re

from foreword.errors import ForewordError
from foreword.redaction.formats import transfer
from foreword.redaction.formats.base import Reading, Unread
from foreword.redaction.formats.views import Piece, View, escape, markup

_START = re.compile(r"\ufeff?\s*+BEGIN:V(?:CARD|CALENDAR)", re.IGNORECASE)
_FOLD = r"(?:\r\n?|\n)[ \t]"
_TOKEN = re.compile(
    rf"""
      (?<![^\r\n]) (?:[\w-]++\.)? (?P<name>[A-Z-]++) (?P<parameters>(?:;[\w=,/+-]++)*+) :
      (?: (?=(?P<quoted>(?:[^\r\n]*=(?:\r\n?|\n))*+[^\r\n]*+)) )
    | (?P<fold>{_FOLD}) | \\(?:{_FOLD})?(?P<escaped>[nN,;\\]) | ; | CN=
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOLDED_VALUE = re.compile(rf"[^\r\n]*+(?:{_FOLD}[^\r\n]*+)*+")
_BINARY = re.compile(r"ENCODING=B|BASE64", re.IGNORECASE)
_CHARSET = re.compile(r"CHARSET=([\w-]+)", re.IGNORECASE)
# Shown in place of a property's name, so that the detectors know one set of labels.
_LABELS = {
    "FN": "Name",
    "N": "Name",
    "NICKNAME": "Name",
    "BDAY": "Date of birth",
    "TEL": "Phone",
    "ADR": "Address",
    "LABEL": "Address",
}


def read(text: str, extension: str) -> Reading | None:
    if not _START.match(text):
        return None
    reading, pieces, done = Reading([]), list[Piece](), 0
    while token := _TOKEN.search(text, done):
        done = token.end()
        if token["escaped"]:
            pieces.append(escape(token, token["escaped"].lower().replace("n", "\n")))
        elif token["name"]:
            pieces.append(markup(token, _LABELS.get(token["name"].upper(), token["name"]) + ": "))
            if encoded := _read_encoded(text, token, reading):
                pieces.append(encoded)
                done = encoded.end
        else:
            shown = "" if token["fold"] else "; " if token[0] == ";" else "Name: "
            pieces.append(markup(token, shown))
    reading.views.append(View(text, pieces))
    return reading


def _read_encoded(text: str, token: re.Match[str], reading: Reading) -> Piece | None:
    """The piece that hides the property's value, if that is encoded."""
    start, parameters = token.end(), token["parameters"]
    if "QUOTED-PRINTABLE" in parameters.upper():
        end, charset = token.end("quoted"), [*_CHARSET.findall(parameters), "utf-8"][0]
        try:
            part = transfer.quoted_printable(text, start, end, charset, "")
        except ForewordError:
            reading.unread.append(Unread(start, "a value that is not text", has_text=True))
        else:
            part.label = _LABELS.get(token["name"].upper(), "")
            reading.parts.append(part)
        return Piece(start, end, "\0")
    if _BINARY.search(parameters) or text.startswith("data:", start):
        value = _FOLDED_VALUE.match(text, start)
        assert value
        is_picture = token["name"].upper() != "ATTACH"
        what = "a picture" if is_picture else "an attached document"
        reading.unread.append(Unread(start, what, has_text=not is_picture))
        return Piece(start, value.end(), "\0")
    return None
