"""The open file: what it teaches, kept up to date with every edit."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.draft.lexicon import Lexicon
from foreword.prediction.draft.paragraphs import NO_FORMS, Paragraph, Paragraphs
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
        self.paragraphs = Paragraphs(
            [text] if isinstance(text, str) else text, markup, self._forget
        )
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
        self.paragraphs.replace(start, end, text)

    def surroundings(self, head: str, tail: str) -> Surroundings | None:
        """Learn the current paragraph, which is `head`, the word being typed, then `tail`.

        Gives None if that word is not prose.
        """
        paragraphs = self.paragraphs
        prose = before_cursor(head, paragraphs.markup, paragraphs.state, tail)
        if prose is None or not _word_may_follow(prose):
            return None
        before = self._number_head(prose)
        after, rest = NO_FORMS, ""
        if tail.strip():
            rest = read("x" + tail, paragraphs.markup, paragraphs.state)[0]
            after = self.lexicon.number(tokenize(rest)[2:])
        self._set(paragraphs.current, np.concatenate([before, after]), prose + rest)
        paragraphs.current.is_learnt = False  # one word was left out
        if self._window[0] != paragraphs.moves:
            self.catch_up(self._budget)
            self._budget = _BUDGET
        _, earlier, later = self._window
        if len(earlier) and not paragraphs.before[-1].text.endswith(("\n", "\r")):
            before = before[1:]  # the paragraph starts in the middle of a very long line
        return Surroundings(np.concatenate([earlier, before]), np.concatenate([after, later]))

    def catch_up(self, budget: int) -> None:
        """Learn about `budget` characters of the paragraphs away from the cursor."""
        paragraphs = self.paragraphs
        self.is_behind = False
        for paragraph, state in paragraphs.unlearnt():
            if budget <= 0:
                self.is_behind = True
                break
            budget -= len(paragraph.text)
            prose = paragraphs.read(paragraph, state)
            self._set(paragraph, self.lexicon.number(tokenize(prose)), prose)
            paragraph.is_learnt = True
        earlier = _nearest(paragraphs.before, _WINDOW_BEFORE)[::-1]
        later = _nearest(paragraphs.after, _WINDOW_AFTER)
        self._window = paragraphs.moves, np.concatenate(earlier), np.concatenate(later)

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

    def _set(self, paragraph: Paragraph, forms: Ints, prose: str) -> None:
        self._forget(paragraph)
        paragraph.forms = forms.astype(np.min_scalar_type(len(self.lexicon.forms)))
        paragraph.curly = prose.count("’") - len(_STRAIGHT.findall(prose))
        self.lexicon.count(forms, 1)
        self.curly += paragraph.curly

    def _forget(self, paragraph: Paragraph) -> None:
        self.revision += 1
        self.lexicon.count(paragraph.forms, -1)
        self.curly -= paragraph.curly


def _word_may_follow(prose: str) -> bool:
    """Not straight after a comma, a number or a closing quote, nor inside a name like a_b."""
    if not prose or prose[-1].isspace():
        return True
    *others, last = split(prose.rsplit(None, 1)[-1] + "word")
    return is_word(last) and bool(others) and others[-1] in _BEFORE_WORD


def _nearest(stack: list[Paragraph], wanted: int) -> list[Ints]:
    """The forms of the paragraphs at the top of a stack, top first."""
    found = [NO_FORMS]
    for paragraph in reversed(stack[-1000:]):
        found.append(paragraph.forms)
        wanted -= len(paragraph.forms)
        if wanted <= 0:
            break
    return found
