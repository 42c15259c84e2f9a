"""An open file's text, cut into paragraphs so that a keystroke touches only one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from foreword.arrays import Ints
from foreword.text.markup import START, Markup, State, read

NO_FORMS: Ints = np.zeros(0, np.intp)

_FAR = 16_384  # Paragraphs stay together in runs of this length or so, until the cursor comes.
_NEAR = 4096  # A paragraph longer than this is cut all the same.
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:\r\n|\r(?!\n)|\n)")


@dataclass(eq=False, slots=True)
class Paragraph:
    text: str
    state: State = START
    """The markup's state where the paragraph starts, as of the last time that it was read."""
    end_state: State = START
    is_read: bool = False
    is_learnt: bool = False
    forms: Ints = field(default_factory=lambda: NO_FORMS)
    """The tokens that the paragraph has put into the file's counts."""
    curly: int = 0
    """Its curly apostrophes less its straight ones."""


class Paragraphs:
    """The paragraph at the cursor, with a stack of paragraphs on either side.

    Those in `before` have been read, so the state at the cursor is known. Those in `after` may be
    out of date: opening a code fence changes the meaning of all that follows.
    """

    def __init__(
        self, blocks: Iterable[str], markup: Markup, on_discard: Callable[[Paragraph], None]
    ) -> None:
        self.markup = markup
        self.before: list[Paragraph] = []
        parts = [""]
        for block in blocks:
            parts += _cut(parts.pop() + block, _FAR, 2 * _FAR)
        self.after = [Paragraph(part) for part in reversed(parts)]
        self.current = self.after.pop()
        self.start = 0
        """The offset of the current paragraph in the file."""
        self.moves = 0
        """Changes whenever `before` or `after` does."""
        self._discard = on_discard

    def replace(self, start: int, end: int, text: str) -> None:
        self._seek(start)
        while self.after and end > self.start + len(self.current.text):
            self._absorb_next()
        paragraph = self.current
        paragraph.text = (
            paragraph.text[: start - self.start] + text + paragraph.text[end - self.start :]
        )
        if self.after and not _may_end_paragraph(paragraph.text):
            self._absorb_next()
        paragraph.is_read = paragraph.is_learnt = False

    def focus(self, offset: int) -> tuple[str, str]:
        """Make the paragraph at `offset` the current one. Gives its text on either side."""
        self._seek(offset)
        parts = list(_cut(self.current.text, 0, _NEAR))
        if len(parts) > 1:
            self._discard(self.current)
            self.after += map(Paragraph, reversed(parts))
            self.current = self.after.pop()
            self.moves += 1
            self._seek(offset)
        text, at = self.current.text, offset - self.start
        return text[:at], text[at:]

    @property
    def state(self) -> State:
        """The markup's state where the current paragraph starts."""
        return self.before[-1].end_state if self.before else START

    def read(self, paragraph: Paragraph, state: State) -> str:
        prose, paragraph.end_state = read(paragraph.text, self.markup, state)
        paragraph.state, paragraph.is_read = state, True
        return prose

    def unlearnt(self) -> Iterator[tuple[Paragraph, State]]:
        """The other paragraphs that need learning, with their states. Read each before the next."""
        yield from (
            (paragraph, paragraph.state)
            for paragraph in reversed(self.before)
            if not paragraph.is_learnt
        )
        if self.after:
            state = self._end_state()
            for paragraph in reversed(self.after):
                if not paragraph.is_learnt or paragraph.state != state:
                    yield paragraph, state
                state = paragraph.end_state

    def _end_state(self) -> State:
        paragraph = self.current
        if not paragraph.is_read or paragraph.state != self.state:
            paragraph.is_learnt = False
            self.read(paragraph, self.state)
        return paragraph.end_state

    def _seek(self, offset: int) -> None:
        while offset < self.start:
            self.after.append(self.current)
            self.current = self.before.pop()
            self.start -= len(self.current.text)
            self.moves += 1
        while self.after and offset >= self.start + len(self.current.text):
            self._end_state()
            self.start += len(self.current.text)
            self.before.append(self.current)
            self.current = self.after.pop()
            self.moves += 1

    def _absorb_next(self) -> None:
        following = self.after.pop()
        self._discard(following)
        self.current.text += following.text
        self.moves += 1


def _may_end_paragraph(text: str) -> bool:
    ending = text[-80:]
    if len(text) >= _NEAR // 2:
        return ending[-1].isspace()
    return any(match.end() == len(ending) for match in _BLANK_LINE.finditer(ending))


def _cut(text: str, least: int, most: int) -> Iterator[str]:
    """Parts that end after a blank line where one comes in time, else at a line end or a space."""
    start = 0
    while True:
        if blank := _BLANK_LINE.search(text, start + least, start + most):
            end = blank.end()
        elif len(text) - start <= most:
            yield text[start:]
            return
        else:
            window = start + most // 2, start + most
            end = text.rfind("\n", *window) + 1 or text.rfind(" ", *window) + 1 or start + most
        end += text[end - 1 : end + 1] == "\r\n"
        yield text[start:end]
        start = end
        if start == len(text):
            return
