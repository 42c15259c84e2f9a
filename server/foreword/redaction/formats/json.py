"""JSON and JSON Lines."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from foreword.redaction.findings import Replacement
from foreword.redaction.formats.base import Reading
from foreword.redaction.formats.html import ENTITY, entity
from foreword.redaction.formats.views import Piece, View, escape, markup

_EXTENSIONS = ("json", "jsonl", "ndjson", "jsonc", "geojson", "ipynb")
_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"'
_SCALAR = rf"(?:{_STRING}|-?[0-9][0-9.eE+-]*+|true|false|null)"
_BRACKET = re.compile(r"\ufeff?\s*+[\[{]")
_START = re.compile(
    rf"\ufeff?[\s\[]*+(?:\{{\s*+{_STRING}\s*+:|(?<=[\[\s]){_SCALAR}[\s\]]*+(?:,|\Z))"
)
# Its strings often hold HTML.
_ESCAPE = re.compile(rf'\\(?:u([0-9A-Fa-f]{{4}})|["\\/bfnrt])|{ENTITY}|<\\?/?[a-z]{{1,6}} ?/?>')
_CONTROLS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_VALUE = re.compile(rf"{_STRING}|(-?[0-9][0-9.eE+-]*+)")


def read(text: str, extension: str) -> Reading | None:
    if extension in _EXTENSIONS or (_BRACKET.match(text) and _START.match(text)):
        return Reading([_JsonView(text)])
    return None


class _JsonView(View):
    def __init__(self, source: str) -> None:
        super().__init__(source, map(_unescaped, _ESCAPE.finditer(source)))
        self._source = source

    def to_source(self, replacements: Sequence[Replacement]) -> Sequence[Replacement]:
        """A number that gets a placeholder becomes a string."""
        source, result = self._source, list(super().to_source(replacements))
        digits = [n for n, one in enumerate(result) if source[one.start : one.end].isdigit()]
        numbers = [m.span() for m in _VALUE.finditer(source) if m[1]] if digits else []
        for n in digits:
            one = result[n]
            place = bisect_right(numbers, (one.start, len(source)))
            if place and one.end <= numbers[place - 1][1]:
                result[n] = Replacement(*numbers[place - 1], f'"{one.text}"')
        return result


def _unescaped(match: re.Match[str]) -> Piece:
    if match[0][0] == "&":
        return entity(match)
    if match[0][0] == "<":
        return markup(match, "\n" if re.search(r"\b(?:br|p|div|li|td)\b", match[0]) else "")
    letter = match[0][1]
    return escape(match, chr(int(match[1], 16)) if match[1] else _CONTROLS.get(letter, letter))
