"""Finding the tables in a text, whether they fill it or are set among prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from foreword.redaction.tables import SIGNS, Table, grammar

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_ANY_SIGN = re.compile("|".join(sign.pattern for sign in SIGNS.values()))
_SPACED_HEADER = re.compile(r"\ufeff?(?:[A-Za-z_]++(?: [A-Za-z_]++){0,2}(?:([,;]) |[\r\n])){2,}")
_TOP = 2000  # characters; a table that fills the file starts within these


class Tables:
    """Finds a text's tables from the top, and only as far down as it is asked."""

    def __init__(self, text: str, delimiter: str = "") -> None:
        """With a `delimiter`, the whole text is one table."""
        self._text = text
        self._found: list[Table] = []
        self._starts: list[int] = []
        self._later = self._search(delimiter)
        self._searched = 0

    def __iter__(self) -> Iterator[Table]:
        self._search_to(len(self._text))
        return iter(self._found)

    def at(self, offset: int) -> Table | None:
        if offset >= self._searched:
            # Most texts are prose, and a look at the place spares them the search.
            self._search_to(offset if self._is_near_rows(offset) else min(offset, _TOP))
        place = bisect_right(self._starts, offset)
        return self._found[place - 1] if place and offset < self._found[place - 1].end else None

    def _is_near_rows(self, offset: int) -> bool:
        return len(_ANY_SIGN.findall(self._text, max(offset - 500, 0), offset + 500)) > 1

    def _search_to(self, offset: int) -> None:
        while self._searched <= offset:
            table = next(self._later, len(self._text) + 1)
            if isinstance(table, Table):
                self._found.append(table)
                self._starts.append(table.start)
            self._searched = table.end if isinstance(table, Table) else table

    def _search(self, delimiter: str) -> Iterator[Table | int]:
        """The tables in order, and now and then the offset that the search has reached."""
        text, done = self._text, 0
        if delimiter:
            yield Table(text, 0, len(text), delimiter)
            return
        header = _SPACED_HEADER.match(text)
        if header and header[1] and (table := self._table(0, header[1])) and table.has_labels():
            yield table
            done = table.end
        while done < len(text):
            stop = _line_end(text, done + 50_000)
            while sign := _ANY_SIGN.search(text, done, stop):
                start = max(text.rfind(end, done, sign.start()) + 1 for end in "\r\n") or done
                done = _line_end(text, sign.start())
                if table := self._table_from(start, done):
                    yield table
                    done = table.end
            done = max(done, stop)
            yield done

    def _table_from(self, start: int, line_end: int) -> Table | None:
        """The table that starts with this line, if a later row has the same delimiter."""
        text = self._text
        present = (mark for mark, sign in SIGNS.items() if sign.search(text, start, line_end))
        for delimiter in sorted(present, key=lambda mark: -text.count(mark, start, line_end)):
            first = grammar(delimiter).row.match(text, start)
            second = first.end() if first else line_end
            second += text.startswith(("\r", "\n"), second) + text.startswith("\r\n", second)
            if SIGNS[delimiter].search(text, second, _line_end(text, second)):
                return self._table(start, delimiter)
        return None

    def _table(self, start: int, delimiter: str) -> Table | None:
        rows = grammar(delimiter).rows.match(self._text, start)
        return Table(self._text, start, rows.end(), delimiter) if rows else None


def _line_end(text: str, offset: int) -> int:
    line = _LINE.match(text, offset)
    return line.end() if line else len(text)
