r"""How a markup is described to the reader.

Rules see text in which every line, the first too, follows a "\n" and has no trailing space. An
empty line separates paragraphs. The text ends in "\n", unless it ends at the cursor: `\Z` in a
pattern therefore means "the writer has not typed the closing mark yet".
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from foreword.text.rules import Rule


class State(NamedTuple):
    """All that the lines above a point say about the lines below it."""

    closing: str = ""  # the pattern that ends the open block
    margin: int = 0  # the column at which the open list item's text starts
    at_top: bool = False


START = State(at_top=True)


class Block(NamedTuple):
    """Lines that are not prose, and that may have blank lines among them."""

    opening: str  # matched at the start of a line
    closing: str | Callable[[str], str]  # a pattern, or what makes one from the opening text


@dataclass(frozen=True, kw_only=True)
class Syntax:
    """A markup's rules, in the order in which they run."""

    prepare: Sequence[Rule] = ()
    blocks: Sequence[Block]
    indented_code: bool = False
    lines: Sequence[Rule]  # these end by joining each paragraph's lines
    inline: Sequence[Rule]
    marker: str  # one list, quote or task marker
    title: str  # its last group to match is the title

    @cached_property
    def _opening(self) -> re.Pattern[str]:
        choices = (f"(?P<_{n}>{block.opening})" for n, block in enumerate(self.blocks))
        return re.compile(rf"\n(?:{'|'.join(choices)})")

    def without_blocks(self, text: str, closing: str) -> tuple[str, str]:
        """`text` without its blocks. `closing` is that of the block open before it, then after."""
        kept = []
        position = 0
        while True:
            if closing:
                kept.append("\n\n")
                end = re.compile(closing).search(text, position)
                if not end:
                    return "".join(kept), closing
                position = end.end() - end[0].endswith("\n")
            start = self._opening.search(text, position)
            if not start:
                return "".join([*kept, text[position:]]), ""
            kept.append(text[position : start.start()])
            position = start.end()
            ending = self.blocks[int(str(start.lastgroup)[1:])].closing
            closing = ending if isinstance(ending, str) else ending(start[0][1:])
