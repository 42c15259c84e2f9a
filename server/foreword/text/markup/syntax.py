r"""How a markup is described to the reader.

Rules see text in which every line, the first too, follows a "\n" and has no trailing space. An
empty line separates paragraphs. The text ends in "\n", unless it ends at the cursor: `\Z` in a
pattern therefore means "the writer has not typed the closing mark yet".

A file is read in pieces that are cut after blank lines, so no rule may look across one. What the
lines above mean for those below goes into the `State`.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from foreword.text.rules import Rule, rewrite

NEVER = r"\A(?!)"
"""A pattern that matches nothing."""

_TRAILING_SPACE = re.compile(r"\n(?<=[^\S\n]\n)")


class State(NamedTuple):
    """All that the lines above a point say about the lines below it."""

    closing: str = ""  # the pattern that ends the open block
    context: Hashable = None  # the block reader's own, such as the open list items
    at_top: bool = False


START = State(at_top=True)

BlockReader = Callable[[str, State], tuple[str, State]]
"""Drops the stretches of a text that are not prose and may span paragraphs."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Syntax:
    """A markup: how its files are known, and its rules in the order in which they run."""

    extensions: Sequence[str] = ()  # in lower case; these files belong to a workspace
    language_ids: Sequence[str] = ()
    file_names: str = NEVER  # found in the names of an editor's temporary files
    dialect_of: "Syntax | None" = None  # the markup that editors may take its files for
    generated: str = NEVER  # found near the top of a file that a program wrote

    prepare: Sequence[Rule] = ()
    blocks: BlockReader
    lines: Sequence[Rule]  # these end by joining each paragraph's lines
    inline: Sequence[Rule]

    marker: str  # one list, quote or task marker
    title: str | Callable[[str], str]  # a pattern's last group to match, or what finds the title

    def without_blocks(self, text: str, state: State) -> tuple[str, State]:
        return self.blocks(rewrite(text, self.prepare), state)

    def mask(self, text: str, state: State) -> tuple[str, State]:
        """The prose of `text`, with each paragraph on one line, and the state after it."""
        text, state = self.without_blocks(text, state)
        return rewrite(rewrite(text, self.lines), self.inline), state


def as_lines(text: str) -> str:
    """`text` in the form that rules expect."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _TRAILING_SPACE.search(text):
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return "\n\n" + text
