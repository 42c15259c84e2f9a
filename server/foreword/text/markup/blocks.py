"""Blocks: stretches that are not prose and may have blank lines in them.

A block that lacks its closing mark must not silence the rest of the file. So unless the format
says that it runs on, it also ends where prose plainly resumes.
"""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from foreword.text.markup.syntax import BlockReader, State
from foreword.text.rules import compiled

BREAK = "\n\n"

_NEARBY = 1000  # how far a rule looks along a paragraph, which keeps the reading linear
_WORD = r"[^\W\d_][\w'’-]*+"
_LEAD = r"""(?:(?:[-*+>]|\d{1,3}[.)]) ++)?+[*_"“«(]{0,3}+"""
SENTENCE = (
    rf"{_LEAD}(?:[A-ZА-ЯЁ][a-zа-яё'’]*+[*_]*+,? (?=\w\w|a ){_WORD}|{_WORD}(?:,? {_WORD}){{4}})"
    r"[*_,.:!?]*+(?: (?![=({+*<-])|(?!.))"
)
"""The start of a line that is prose rather than code or a formula."""


class Block(NamedTuple):
    opening: str  # matched after a line's indentation
    closing: str | Callable[[re.Match[str]], str]
    """A pattern, or what makes one from the opening. An empty one means no block after all."""
    anywhere: bool = False  # whether it may also open in the middle of a line
    stand_in: str = BREAK  # what it leaves when it lies within one paragraph

    def closing_after(self, opening: re.Match[str]) -> str:
        return self.closing if isinstance(self.closing, str) else self.closing(opening)


class Blocks:
    """The block reader of a markup whose blocks do not nest."""

    def __init__(self, *blocks: Block) -> None:
        self._blocks = blocks

    def openings(self, anywhere: bool = False) -> str:
        """A pattern for the blocks' openings. `opened_by` tells which one it matched."""
        # A group that comes last leaves the engine free to skip ahead to the first character.
        return "|".join(
            f"{block.opening}(?P<_{n}>)"
            for n, block in enumerate(self._blocks)
            if block.anywhere == anywhere
        )

    def opened_by(self, opening: re.Match[str]) -> Block:
        return self._blocks[int(str(opening.lastgroup)[1:])]

    @cached_property
    def _openings(self) -> list[re.Pattern[str]]:
        """The two kinds apart, as the engine is much quicker to find a fixed first character."""
        patterns = [rf"\n[ \t]*+(?:{self.openings()})", self.openings(anywhere=True)]
        return [re.compile(pattern) for pattern in patterns if pattern]

    def __call__(self, text: str, state: State) -> tuple[str, State]:
        kept: list[str] = []
        closing, stand_in = state.closing, BREAK
        position = copied = 0
        ahead = [found for pattern in self._openings if (found := pattern.search(text))]
        while True:
            if closing:
                end = compiled(closing).search(text, position)
                if not end:
                    return "".join([*kept, BREAK]), State(closing)
                kept.append(stand_in if text.find(BREAK, position, end.end()) < 0 else BREAK)
                position = copied = after(end)
            ahead = [found for earlier in ahead if (found := _next_from(position, earlier))]
            if not ahead:
                return "".join([*kept, text[copied:]]), State()
            opening = min(ahead, key=re.Match.start)
            block = self.opened_by(opening)
            closing, stand_in, position = (
                block.closing_after(opening),
                block.stand_in,
                opening.end(),
            )
            if closing:
                kept.append(text[copied : opening.start()])


def _next_from(position: int, match: re.Match[str]) -> re.Match[str] | None:
    return match if match.start() >= position else match.re.search(match.string, position)


def followed_by(first: BlockReader, blocks: Blocks) -> BlockReader:
    """A reader that runs `first`, which keeps only a context in its state, and then `blocks`."""

    def read(text: str, state: State) -> tuple[str, State]:
        text, after_first = first(text, state)
        text, after_blocks = blocks(text, state)
        return text, State(after_blocks.closing, after_first.context)

    return read


def after(closing: re.Match[str]) -> int:
    """Where the text goes on. A line feed at the end belongs to the next line."""
    return closing.end() - closing[0].endswith("\n")


def or_else(closing: str, recovery: str = rf"\n\n(?={SENTENCE})", *, reopening: str) -> str:
    """A pattern for `closing`, or for a sign that it was left out: by default, a new sentence.

    The sign does not count if its paragraph has `closing` in it, ahead of any `reopening`.
    """
    closed = rf"(?:(?!\n\n|{reopening}|{closing})[\s\S]){{0,{_NEARBY}}}+(?:{closing})"
    return rf"{closing}|(?:{recovery})(?!{closed})"


def paragraph_before(match: re.Match[str]) -> str:
    """The text from the last blank line up to `match`, or the end of it if it is long."""
    start = match.start() + match[0].startswith("\n")
    return match.string[max(start - _NEARBY, 0) : start].rpartition(BREAK)[2]


_OPENED_MID_LINE = re.compile(r"```(?:(?<=[^\W\d][ :]```)|(?<=[^\W\d][:.] ```))\w*+\n[^`]*+\Z")


def _fence_closing(opening: re.Match[str]) -> str:
    marks = opening[0].lstrip()
    is_bare = marks == "```" and opening.string.startswith("\n", opening.end())
    if is_bare and _OPENED_MID_LINE.search(paragraph_before(opening)):
        return ""
    return _fence_pattern(marks[0], len(marks), len(opening[0].lstrip("\n")) - len(marks))


@lru_cache
def _fence_pattern(mark: str, length: int, indentation: int) -> str:
    run = f"{mark}{{{length},}}+"
    # Not closings by the rules, but what writers mean as one: indented too far, a mark short,
    # straight after the code, or with a stop or a sentence after it.
    slips = (
        rf"\n(?:[ \t]*+(?:{run}[.,;:]?|{mark}{mark})|[^\n{mark}]++(?<! ){run})(?=\n\n)"
        rf"|\n *+{run}[ \n](?={SENTENCE})"
    )
    if mark == "~" and length > 4:  # as likely a ruler, or a heading's underline
        slips += rf"|\n\n(?={SENTENCE})"
    return rf"\n[ \t]{{0,{indentation + 3}}}+{run}\n|(?P<slip>{slips})"


FENCE = Block(r"(?:```++(?![^`\n]*+`)|~~~++(?![^~\n]*+~))", _fence_closing)

# A PEM or PGP block. One that was cut short ends at the first line that has words in it.
KEY = Block(
    r"(?:>[ >]*+)?-----BEGIN (?!PGP SIGNED)[A-Z0-9 ]++-----",
    r"-----END [A-Z0-9 ]++-----|\n(?=[ \t>]*+[^\s:-]++ \S)",
)
