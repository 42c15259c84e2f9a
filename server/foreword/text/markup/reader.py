"""Runs a markup's rules over text."""

import re

from foreword.text.markup.front_matter import split_front_matter, title_in
from foreword.text.markup.kinds import Markup
from foreword.text.markup.syntax import START, State, as_lines
from foreword.text.secrets import hide_secrets
from foreword.text.tokens import HIDDEN, split

_PROBE = "xqzx"
_CLOSING_MARK = re.compile(r"[$`~=+%|>}\]:-]")
_TOP = 8_000  # the characters in which a title, or a generator's name, is sought


def prose(text: str, markup: Markup) -> str:
    """A whole file's prose, one paragraph a line."""
    return read(text, markup)[0]


def read(text: str, markup: Markup, state: State = START) -> tuple[str, State]:
    """The prose of some whole lines, and the state after them.

    Each paragraph is one line and ends in a line feed. A file cut after its blank lines gives the
    same prose piece by piece as it does whole.
    """
    if not text:
        return "", state
    masked, state = _mask(text if text[-1] in "\r\n" else text + "\n", markup, state)
    found = _paragraphs(hide_secrets(masked))
    return found and found + "\n", state


def before_cursor(text: str, markup: Markup, state: State = START, tail: str = "") -> str | None:
    """The prose of text that ends at the cursor, or None if a word typed there is not prose.

    The last line is the cursor's paragraph so far. The answer comes from typing a made-up word and
    seeing whether the mask lets it through. `tail` is the rest of the paragraph, where a closing
    mark may show that an opening one was more than, say, a dollar sign.
    """
    found = _paragraphs(hide_secrets(_mask(text + _PROBE, markup, state)[0]))
    if not found.endswith(_PROBE):
        return None
    found = found.removesuffix(_PROBE)
    if found[-1:].strip() and not split(found.rsplit(None, 1)[-1] + _PROBE)[-1].endswith(_PROBE):
        return None
    if not _CLOSING_MARK.search(tail):
        return found
    return found if _PROBE in _mask(f"{text}{_PROBE}{tail}\n", markup, state)[0] else None


def after_marker(line: str, markup: Markup) -> bool:
    """Whether a line up to the cursor is only indentation and list, quote or task markers."""
    return re.fullmatch(rf"(?:\s*+(?:{markup.syntax.marker}))*+\s*+", line) is not None


def title_of(text: str, markup: Markup) -> str | None:
    """The title in a file's front matter, or else its first heading."""
    syntax = markup.syntax
    front_matter, rest, state = split_front_matter(_lines(text[:_TOP] + "\n", START), START)
    title = title_in(front_matter)
    if rest and not title:
        if not isinstance(syntax.title, str):
            title = syntax.title(rest)
        elif heading := re.search(syntax.title, syntax.without_blocks(rest, state)[0]):
            title = heading[heading.lastindex or 0]
            # Unless its marker comes with it, keep the title from being read as a line's start.
            title = title if title[0] == "\n" else f"{HIDDEN} {title}"
            title = prose(title.replace("`", ""), markup)
    return " ".join(title.replace(HIDDEN, "").split()) or None


def is_generated(text: str, markup: Markup) -> bool:
    """Whether a file says that a program wrote it, as a page rendered from Markdown does."""
    return re.search(markup.syntax.generated, text[:_TOP]) is not None


def _mask(text: str, markup: Markup, state: State) -> tuple[str, State]:
    _, text, state = split_front_matter(_lines(text, state), state)
    return markup.syntax.mask(text, state) if text else ("", state)


def _lines(text: str, state: State) -> str:
    return as_lines(text.removeprefix("\ufeff") if state.at_top else text)


def _paragraphs(masked: str) -> str:
    return "\n".join(filter(None, map(str.strip, masked.split("\n"))))
