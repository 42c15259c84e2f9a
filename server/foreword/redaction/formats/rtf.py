"""Rich Text Format."""

import re

from foreword.redaction.formats.base import Reading, Unread
from foreword.redaction.formats.views import Piece, View, escape, markup

_START = re.compile(r"\ufeff?\s*+\{\\rtf")
_GROUP_REST = r"(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_TOKEN = re.compile(
    rf"""
      \{{(?:\\\*)?\\(?P<table>fonttbl|colortbl|stylesheet|bkmkstart|bkmkend|themedata|datastore
         |colorschememapping|latentstyles|rsidtbl|generator|datafield|xmlnstbl|pict)\b{_GROUP_REST}
    | \\u(?P<unicode>-?[0-9]{{1,5}})\ ?
    | \\(?P<word>[A-Za-z]++)(?P<number>-?[0-9]{{1,10}})?\ ?
    | \\'(?P<byte>[0-9A-Fa-f]{{2}})
    | \\(?P<symbol>\r\n|.)
    | [{{}}] | [\r\n]++ | [0-9A-Fa-f]{{64}}[0-9A-Fa-f\r\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_FALLBACK = re.compile(r"[\r\n]*+(?:\\'[0-9A-Fa-f]{2}|[^\\{}])")

_BREAKS = {
    **dict.fromkeys("par line row page sect header footer footnote fldinst".split(), "\n"),
    **dict.fromkeys("fldrslt title subject company keywords doccomm annotation".split(), "\n"),
    **dict.fromkeys(("author", "operator", "atnauthor"), "\nAuthor: "),
    **dict.fromkeys(("cell", "nestcell", "tab"), "\t"),
    **dict.fromkeys(("creatim", "revtim", "pard"), ""),
}
_CHARACTERS = {
    **dict.fromkeys(("emspace", "enspace", "qmspace", "~"), "\u00a0"),
    **dict.fromkeys(("endash", "emdash", "_"), "–"),
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "bullet": "•",
    "-": "",
    **{symbol: symbol for symbol in "\\{}"},
}


def read(text: str, extension: str) -> Reading | None:
    if not _START.match(text):
        return None
    reading, pieces, done = Reading([]), list[Piece](), 0
    fallbacks = [1]  # For each open group, how many characters follow a \u for older readers.
    while token := _TOKEN.search(text, done):
        word, piece = token["word"], _piece(token)
        if token[0] == "{":
            fallbacks.append(fallbacks[-1])
        elif token[0] == "}" and fallbacks[1:]:
            fallbacks.pop()
        elif word == "uc":
            fallbacks[-1] = min(int(token["number"] or 1), 4)
        elif word in ("objdata", "bin"):
            reading.unread.append(Unread(piece.start, "an embedded object", has_text=True))
        elif "pict" in (word, token["table"]):
            reading.unread.append(Unread(piece.start, "a picture", has_text=False))
        for _ in range(fallbacks[-1] if token["unicode"] else 0):
            if fallback := _FALLBACK.match(text, piece.end):
                piece = piece._replace(end=fallback.end())
        pieces.append(piece)
        done = piece.end
    reading.views.append(View(text, pieces))
    return reading


def _piece(token: re.Match[str]) -> Piece:
    name = token["word"] or token["symbol"]
    if token["unicode"]:
        return escape(token, chr(int(token["unicode"]) % 0x10000))
    if token["byte"]:
        # Western letters are read rightly, and other letters still read as letters.
        return escape(token, bytes.fromhex(token["byte"]).decode("cp1252", "replace"))
    if name in _CHARACTERS:
        return escape(token, _CHARACTERS[name])
    if token["word"]:
        # With its closing space, so that it cannot run into the text that now follows.
        return Piece(*token.span(), _BREAKS.get(name, ""), token[0].rstrip(" ") + " ")
    return markup(token, "\n" if name and name[0] in "\r\n" else "")
