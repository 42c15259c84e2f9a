"""The open file: what it teaches, kept up to date with every edit."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.lexicon import Lexicon
from foreword.prediction.pieces import NO_FORMS, Piece, Pieces
from foreword.text.markup import Markup, before_cursor, read
from foreword.text.tokens import PARAGRAPH, is_word, split, tokenize, tokens

# Words are counted over the whole file. Phrases are sought in this many tokens around the cursor.
_WINDOW_BEFORE, _WINDOW_AFTER = 20_000, 10_000
# Characters learnt before answering, at first and later on. The rest waits for `catch_up`.
_FIRST_BUDGET, _BUDGET = 250_000, 20_000
_STRAIGHT = re.compile(r"'(?<=[^\W\d_]')[^\W\d_]")
_BEFORE_WORD = frozenset("“([-—/…*_¿¡")


class Surroundings(NamedTuple):
    """The text around the word being typed, as form ids."""

    before: Ints
    after: Ints


class Draft:
    def __init__(self, text: str | Iterable[str], markup: Markup) -> None:
        """A long text is best given in blocks, so that no further copy of the whole is made."""
        self.lexicon = Lexicon()
        self.pieces = Pieces([text] if isinstance(text, str) else text, markup, self._forget)
        self.curly = 0
        """Curly apostrophes less straight ones."""
        self.is_behind = True
        """Whether `catch_up` may have work to do."""
        self.revision = 0
        """Changes whenever the counts do."""
        self._budget = _FIRST_BUDGET
        self._sorted: list[str] = []
        self._window = (-1, NO_FORMS, NO_FORMS)
        self._head = ("", NO_FORMS)

    def edit(self, start: int, end: int, text: str) -> None:
        self.pieces.replace(start, end, text)

    def surroundings(self, head: str, tail: str) -> Surroundings | None:
        """Learn the current piece, which is `head`, the word being typed, then `tail`.

        Gives None if that word is not prose.
        """
        pieces = self.pieces
        prose = before_cursor(head, pieces.markup, pieces.state, tail)
        if prose is None or not _word_may_follow(prose):
            return None
        before = self._number_head(prose)
        after, rest = NO_FORMS, ""
        if tail.strip():
            rest = read("x" + tail, pieces.markup, pieces.state)[0]
            after = self.lexicon.number(tokenize(rest)[2:])
        self._set(pieces.current, np.concatenate([before, after]), prose + rest)
        pieces.current.is_learnt = False  # one word was left out
        if self._window[0] != pieces.moves:
            self.catch_up(self._budget)
            self._budget = _BUDGET
        _, earlier, later = self._window
        if len(earlier) and not pieces.before[-1].text.endswith(("\n", "\r")):
            before = before[1:]  # the piece starts in the middle of a very long line
        return Surroundings(np.concatenate([earlier, before]), np.concatenate([after, later]))

    def catch_up(self, budget: int) -> None:
        """Learn about `budget` characters of the pieces away from the cursor."""
        pieces = self.pieces
        self.is_behind = False
        for piece, state in pieces.unlearnt():
            if budget <= 0:
                self.is_behind = True
                break
            budget -= len(piece.text)
            prose = pieces.read(piece, state)
            self._set(piece, self.lexicon.number(tokenize(prose)), prose)
            piece.is_learnt = True
        earlier = _nearest(pieces.before, _WINDOW_BEFORE)[::-1]
        later = _nearest(pieces.after, _WINDOW_AFTER)
        self._window = pieces.moves, np.concatenate(earlier), np.concatenate(later)

    def words_starting(self, prefix: str) -> list[str]:
        """The folded words that start so, those since deleted included."""
        fresh = self.lexicon.words[len(self._sorted) :]
        if len(fresh) > 64:
            self._sorted += fresh
            self._sorted.sort()
        else:
            for word in fresh:
                insort(self._sorted, word)
        start = bisect_left(self._sorted, prefix)
        return self._sorted[start : bisect_left(self._sorted, prefix + "\U0010ffff", start)]

    def _number_head(self, prose: str) -> Ints:
        """The forms of the prose before the cursor. Mostly it is the last call's, and a word."""
        known, forms = self._head
        if known.endswith(" ") and prose.startswith(known) and prose.find("\n", len(known)) < 0:
            forms = np.concatenate([forms, self.lexicon.number(tokens(prose[len(known) :]))])
        else:
            finished, _, paragraph = prose.rpartition("\n")
            forms = self.lexicon.number([*tokenize(finished), PARAGRAPH, *tokens(paragraph)])
        self._head = prose, forms
        return forms

    def _set(self, piece: Piece, forms: Ints, prose: str) -> None:
        self._forget(piece)
        piece.forms = forms.astype(np.min_scalar_type(len(self.lexicon.forms)))
        piece.curly = prose.count("’") - len(_STRAIGHT.findall(prose))
        self.lexicon.count(forms, 1)
        self.curly += piece.curly

    def _forget(self, piece: Piece) -> None:
        self.revision += 1
        self.lexicon.count(piece.forms, -1)
        self.curly -= piece.curly


def _word_may_follow(prose: str) -> bool:
    """Not straight after a comma, a number or a closing quote, nor inside a name like a_b."""
    if not prose or prose[-1].isspace():
        return True
    *others, last = split(prose.rsplit(None, 1)[-1] + "word")
    return is_word(last) and bool(others) and others[-1] in _BEFORE_WORD


def _nearest(stack: list[Piece], wanted: int) -> list[Ints]:
    """The forms of the pieces at the top of a stack, top first."""
    found = [NO_FORMS]
    for piece in reversed(stack[-1000:]):
        found.append(piece.forms)
        wanted -= len(piece.forms)
        if wanted <= 0:
            break
    return found
