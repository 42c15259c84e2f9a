"""HTML and XML, and the tags and entities that turn up in other text."""

import re
from collections.abc import Iterator
from heapq import merge
from html import unescape

from foreword.redaction.formats.base import Reading, Unread
from foreword.redaction.formats.views import Piece, View, escape, markup

_EXTENSIONS = ("html", "htm", "xhtml", "xml", "svg")
_START = re.compile(r"\ufeff?\s*+<(?:!doctype|html|\?xml|body|table|div|p)[\s>]", re.IGNORECASE)

_TAG = r"""</?(?P<name>[A-Za-z][\w:-]*+)(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?/?>"""
_COMMENT = r"<!--(?:(?!<!--|-->).){0,2000}+-->"
ENTITY = r"&(?:amp;)?(?:\#[0-9]{1,7};?|\#[xX][0-9A-Fa-f]{1,6};?|[A-Za-z][A-Za-z0-9]{1,30};|nbsp)"
_MARKUP = re.compile(rf"{_TAG}|{_COMMENT}|(?P<entity>{ENTITY})", re.DOTALL)
_NEAR = 300  # characters of context on either side of a tag in other text
_DATA_ADDRESS = re.compile(r"data:([\w/+.-]+)[\w;=-]*\Z")
_SPACE = re.compile(r"\s*")
_TO_WORD_END = re.compile(r"\S{0,2000}")

_INLINE = frozenset(
    """
    a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr o:p q s samp
    small span strike strong sub sup time tspan tt u var w:r w:rpr w:t wbr
    """.split()
)
_BLOCKS = frozenset(
    """
    address article aside blockquote body br caption dd div dl dt footer h1 h2 h3 h4 h5 h6 head
    header hr html li main nav ol p pre section tbody tfoot thead title ul w:p
    """.split()
)


def read(text: str, extension: str) -> Reading | None:
    """The source is searched too, for what its attributes and comments hold."""
    if extension in _EXTENSIONS or _START.match(text):
        return Reading([View(text, _pieces(text, 0, len(text))), View(text)])
    views = marked_up_lines(text)
    return Reading([*views, View(text)]) if views else None


def marked_up_lines(text: str) -> list[View]:
    """A view of just the stretches around tags and entities, if there are any."""
    stretches: list[list[int]] = []
    for sign in merge(_markup_at(text, "<"), _markup_at(text, "&")):
        if stretches and sign - 2 * _NEAR <= stretches[-1][1]:
            stretches[-1][1] = sign + _NEAR
        else:
            stretches.append([sign - _NEAR, sign + _NEAR])
    pieces: list[Piece] = []
    done = 0
    for near_start, near_end in stretches:
        start = _word_end(text, near_start) if near_start > 0 else 0
        start, end = max(start, done), _word_end(text, near_end)
        if inside := list(_pieces(text, start, end)):
            pieces += (Piece(done, start, "\0"), *inside)
            done = end
    return [View(text, [*pieces, Piece(done, len(text), "\0")], is_partial=True)] if pieces else []


def data_addresses(text: str) -> Iterator[Unread]:
    """The files that `data:` addresses hold."""
    for offset in _offsets_of(";base64,", text):
        if kind := _DATA_ADDRESS.search(text, max(offset - 120, 0), offset):
            has_text = re.match("text/|.*(?:pdf|word|office)", kind[1]) is not None
            yield Unread(offset, f"an embedded {'document' if has_text else 'picture'}", has_text)


def entity(match: re.Match[str]) -> Piece:
    shown = unescape(unescape(match[0]))  # Pages that are built from parts often escape twice.
    return markup(match, shown) if shown == match[0] else escape(match, shown)


def _markup_at(text: str, sign: str) -> Iterator[int]:
    return (offset for offset in _offsets_of(sign, text) if _MARKUP.match(text, offset))


def _offsets_of(sign: str, text: str) -> Iterator[int]:
    """`str.find` is several times as fast as a pattern."""
    offset = -1
    while (offset := text.find(sign, offset + 1)) >= 0:
        yield offset


def _word_end(text: str, offset: int) -> int:
    word = _TO_WORD_END.match(text, offset)
    return word.end() if word else len(text)


def _pieces(text: str, start: int, end: int) -> Iterator[Piece]:
    """A table is shown as lines of cells between tabs, and an XML element as a labelled line."""
    in_cell, cells, is_line_start = False, 0, True
    for match in _MARKUP.finditer(text, start, end):
        name, is_closing = (match["name"] or "").lower(), match[0][1] == "/"
        is_line_start = is_line_start and match.start() == start
        if match["entity"] or name in _INLINE or not name:
            yield entity(match) if match["entity"] else markup(match)
            start, is_line_start = match.end(), is_line_start and not match["entity"]
            continue
        if name in ("td", "th"):
            shown = "\t" if cells and not is_closing else ""
            in_cell, cells = not is_closing, cells + 1
        elif name in ("tr", "table"):
            shown = "\n" if cells or name == "table" else ""
            in_cell, cells = False, 0
        elif in_cell:
            shown = " " if is_closing or name == "br" else ""
        else:
            shown = "\n" if name == "br" or not is_line_start else ""
            if name not in _BLOCKS and not is_closing:
                shown += f"{match['name']}: "
        # The source's layout around a block is not seen.
        first = start + len(text[start : match.start()].rstrip())
        space = _SPACE.match(text, match.end(), end)
        start = space.end() if space else match.end()
        yield Piece(first, start, shown, text[first:start])
        is_line_start = shown.endswith("\n") or (is_line_start and not shown)
