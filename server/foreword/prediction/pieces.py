"""An open file's text, cut into pieces so that a keystroke touches only the piece it falls in."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from foreword.arrays import Ints
from foreword.text.markup import START, Markup, State, read

NO_FORMS: Ints = np.zeros(0, np.intp)

_FAR = 16_384  # Pieces are this long or so until the cursor comes, then a paragraph each.
_NEAR = 4096  # A paragraph longer than this is cut all the same.
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:\r\n|\r(?!\n)|\n)")


@dataclass(eq=False, slots=True)
class Piece:
    text: str
    state: State = START
    """The markup's state where the piece starts, as of the last time that it was read."""
    end_state: State = START
    is_read: bool = False
    is_learnt: bool = False
    forms: Ints = field(default_factory=lambda: NO_FORMS)
    """The tokens that the piece has put into the file's counts."""
    curly: int = 0
    """Its curly apostrophes less its straight ones."""


class Pieces:
    """The piece at the cursor, with a stack of pieces on either side.

    Those in `before` have been read, so the state at the cursor is known. Those in `after` may be
    out of date: opening a code fence changes the meaning of all that follows.
    """

    def __init__(
        self, blocks: Iterable[str], markup: Markup, on_discard: Callable[[Piece], None]
    ) -> None:
        self.markup = markup
        self.before: list[Piece] = []
        parts = [""]
        for block in blocks:
            parts += _cut(parts.pop() + block, _FAR, 2 * _FAR)
        self.after = [Piece(part) for part in reversed(parts)]
        self.current = self.after.pop()
        self.start = 0
        """The offset of the current piece in the file."""
        self.moves = 0
        """Changes whenever `before` or `after` does."""
        self._discard = on_discard

    def replace(self, start: int, end: int, text: str) -> None:
        self._seek(start)
        while self.after and end > self.start + len(self.current.text):
            self._absorb_next()
        piece = self.current
        piece.text = piece.text[: start - self.start] + text + piece.text[end - self.start :]
        if self.after and not _may_end_piece(piece.text):
            self._absorb_next()
        piece.is_read = piece.is_learnt = False

    def focus(self, offset: int) -> tuple[str, str]:
        """Make the paragraph at `offset` the current piece. Gives its text on either side."""
        self._seek(offset)
        parts = list(_cut(self.current.text, 0, _NEAR))
        if len(parts) > 1:
            self._discard(self.current)
            self.after += map(Piece, reversed(parts))
            self.current = self.after.pop()
            self.moves += 1
            self._seek(offset)
        text, at = self.current.text, offset - self.start
        return text[:at], text[at:]

    @property
    def state(self) -> State:
        """The markup's state where the current piece starts."""
        return self.before[-1].end_state if self.before else START

    def read(self, piece: Piece, state: State) -> str:
        prose, piece.end_state = read(piece.text, self.markup, state)
        piece.state, piece.is_read = state, True
        return prose

    def unlearnt(self) -> Iterator[tuple[Piece, State]]:
        """The other pieces that need learning, with their states. Read each before the next."""
        yield from ((piece, piece.state) for piece in reversed(self.before) if not piece.is_learnt)
        if self.after:
            state = self._end_state()
            for piece in reversed(self.after):
                if not piece.is_learnt or piece.state != state:
                    yield piece, state
                state = piece.end_state

    def _end_state(self) -> State:
        piece = self.current
        if not piece.is_read or piece.state != self.state:
            piece.is_learnt = False
            self.read(piece, self.state)
        return piece.end_state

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


def _may_end_piece(text: str) -> bool:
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
