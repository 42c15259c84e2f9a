"""One table's cells and headers: CSV, TSV or Markdown's."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from foreword.redaction.findings import Span
from foreword.redaction.labels import Label, words_of

_LINE_END = r"(?:\r\n?|\n)"
# How each delimiter stands in a row, and not in prose or indentation.
SIGNS = {
    "\t": re.compile(r"\t(?<=\S\t)"),
    "|": re.compile(r"\|"),
    ";": re.compile(r";(?!\s)"),
    ",": re.compile(r""",(?![\s'”’)\]]|"\s|[0-9]{3}[\s.])"""),
}
_HEADER_ROWS = 10  # A title and notes may stand above the header.
_COMMON_HEADER = re.compile(
    r"(?:\w+ ){0,2}(?:(?:sur|fore|first|last|full)?name|address|street|town|city|post ?code|zip"
    r"|phone|telephone|tel|mobile|e ?mail|dob|birth|age|date|id|ref|reference|number|no|code|nhs"
    r"|account|client|customer|patient|tenant|contact|status|notes?|item|total|price)(?: \w+)?"
)
_DATA = re.compile(r"[0-9]{3}|@")


class _Grammar(NamedTuple):
    cell: re.Pattern[str]
    """Its groups are the cell, and the delimiter if one follows."""
    row: re.Pattern[str]
    rows: re.Pattern[str]


@cache
def grammar(delimiter: str) -> _Grammar:
    mark = re.escape(delimiter)
    cell = rf'(?>\ufeff? *+"(?:[^"]++|"")*+" *+(?![^{mark}\r\n])|[^{mark}\r\n]*+)'
    if delimiter == "|":
        cell = r"(?:[^|\\\r\n]++|\\\|?)*+"
    row = rf"{cell}(?:{mark}{cell})++(?:{_LINE_END}|\Z)"
    # A spreadsheet's empty rows do not end it.
    blank = rf"|{_LINE_END}++(?=[^\r\n]*?{SIGNS[delimiter].pattern})" * (delimiter in ",;")
    any_row = rf"{cell}(?:{mark}{cell})*+{_LINE_END}?"
    patterns = rf"({cell})(?:({mark})|{_LINE_END}|\Z)", any_row, rf"(?:{row}{blank})++"
    return _Grammar(*map(re.compile, patterns))


class _Cells(NamedTuple):
    starts: "array[int]"
    ends: "array[int]"
    columns: "array[int]"


class Table:
    def __init__(self, text: str, start: int, end: int, delimiter: str) -> None:
        self._text, self._grammar = text, grammar(delimiter)
        self.start, self.end = start, end

    def cell_at(self, offset: int) -> Span:
        return self._cell(bisect_right(self._cells.starts, offset) - 1)

    def header_at(self, offset: int) -> str:
        """The words over the cell at `offset`, or in a form the words to its left."""
        starts, _, columns = self._cells
        cell = bisect_right(starts, offset) - 1
        if self._is_form:
            return self._words(self._cell(cell - 1)) if columns[cell] else ""
        body, headers = self._header
        return headers[columns[cell]] if offset >= body and columns[cell] < len(headers) else ""

    def has_labels(self) -> bool:
        return self._labels_in(self._top[0]) > 0

    def is_header(self, offset: int) -> bool:
        return not self._is_form and offset < self._header[0]

    def cells_under(self, label: Label) -> Iterator[Span]:
        """The contents of the cells that `label` heads."""
        wanted = {n for n, header in enumerate(self._header[1]) if label.heads(header)}
        for cell, column in enumerate(self._cells.columns if self._is_form or wanted else ()):
            if (self._is_form or column in wanted) and label.heads(
                self.header_at(self._cells.starts[cell])
            ):
                yield self._contents(self._cell(cell))

    @cached_property
    def _cells(self) -> _Cells:
        cells, column = _Cells(array("q"), array("q"), array("q")), 0
        for cell in self._grammar.cell.finditer(self._text, self.start, self.end):
            cells.starts.append(cell.start())
            cells.ends.append(cell.end(1))
            cells.columns.append(column)
            column = column + 1 if cell[2] else 0
        return cells

    @cached_property
    def _top(self) -> list[list[Span]]:
        rows: list[list[Span]] = [[]]
        for cell in self._grammar.cell.finditer(self._text, self.start, self.end):
            rows[-1].append(cell.span(1))
            if not cell[2]:
                if len(rows) == _HEADER_ROWS or cell.end() == self.end:
                    break
                rows.append([])
        return rows

    @cached_property
    def _header(self) -> tuple[int, list[str]]:
        """Where the header row ends, and its cells' words. A table may have none."""
        rows = [row for row in self._top if self._labels_in(row)]
        rows = [row for row in rows if not _DATA.search(self._text, row[0][0], row[-1][1])]
        row = max(rows, key=self._labels_in, default=self._top[0])
        if not rows and re.search("[0-9@]", self._text[row[0][0] : row[-1][1]]):
            return self.start, []
        return row[-1][1] + 1, [self._words(cell) for cell in row]

    @cached_property
    def _is_form(self) -> bool:
        """Whether the labels run down the first column, with the values beside them."""
        firsts = [cell for row in self._top for cell in islice(filter(self._words, row), 1)]
        down, headers = self._labels_in(firsts), self._header[1]
        across = sum(_COMMON_HEADER.fullmatch(header) is not None for header in headers)
        return down > max(across, 1) and any(len(row) > 1 for row in self._top)

    def _labels_in(self, cells: list[Span]) -> int:
        return sum(_COMMON_HEADER.fullmatch(self._words(cell)) is not None for cell in cells)

    def _cell(self, index: int) -> Span:
        return self._cells.starts[index], self._cells.ends[index]

    def _contents(self, cell: Span) -> Span:
        text = self._text[cell[0] : cell[1]]
        start = cell[1] - len(text.lstrip(' "*`\ufeff'))
        return start, max(cell[0] + len(text.rstrip(' "*`')), start)

    def _words(self, cell: Span) -> str:
        return words_of(self._text[cell[0] : min(cell[1], cell[0] + 100)])
