"""Runs a markup's rules over text."""

import re

from foreword.text.markup import asciidoc, commit, latex, markdown, org, plain, rst
from foreword.text.markup.indentation import without_indented_code
from foreword.text.markup.kinds import Markup
from foreword.text.markup.syntax import START, State
from foreword.text.rules import rewrite
from foreword.text.secrets import hide_secrets
from foreword.text.tokens import HIDDEN, split

_SYNTAX = {
    Markup.PLAIN: plain.SYNTAX,
    Markup.MARKDOWN: markdown.SYNTAX,
    Markup.RST: rst.SYNTAX,
    Markup.LATEX: latex.SYNTAX,
    Markup.ORG: org.SYNTAX,
    Markup.ASCIIDOC: asciidoc.SYNTAX,
    Markup.COMMIT: commit.SYNTAX,
}
_PROBE = "xqzx"
_TRAILING_SPACE = re.compile(r"\n(?<=[^\S\n]\n)")
_FRONT_MATTER = re.compile(r"\n\n(?:---|\+\+\+)(?=\n(?:[\w\"'$ -]++(?:[:=]|\Z)|# |\[))")
_FRONT_MATTER_END = r"\n(?:---|\+\+\+|\.\.\.)\n"
_FRONT_MATTER_TITLE = re.compile(r"\n(?i:title) *+[:=] *+(?:[>|]-?\n)?(.++)")
_TITLE_WITHIN = 8_000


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
    found = _paragraphs(masked)
    return found and found + "\n", state


def before_cursor(text: str, markup: Markup, state: State = START) -> str | None:
    """The prose of text that ends at the cursor, or None if a word typed there is not prose.

    The last line is the cursor's paragraph so far. The answer comes from typing a made-up word and
    seeing whether the mask lets it through.
    """
    found = _paragraphs(_mask(text + _PROBE, markup, state)[0])
    if not found.endswith(_PROBE):
        return None
    found = found.removesuffix(_PROBE)
    if found[-1:].strip() and not split(found.rsplit(None, 1)[-1] + _PROBE)[-1].endswith(_PROBE):
        return None
    return found


def after_marker(line: str, markup: Markup) -> bool:
    """Whether a line up to the cursor is only indentation and list, quote or task markers."""
    return re.fullmatch(rf"(?:\s*+(?:{_SYNTAX[markup].marker}))*+\s*+", line) is not None


def title_of(text: str, markup: Markup) -> str | None:
    """The title in a file's front matter, or else its first heading."""
    syntax = _SYNTAX[markup]
    head = _lines(text[:_TITLE_WITHIN] + "\n", START)
    title = closing = ""
    if _FRONT_MATTER.match(head):
        closing = _FRONT_MATTER_END
        if field := _FRONT_MATTER_TITLE.search(re.split(closing, head[2:])[0]):
            title = field[1].strip()
            if title[0] == title[-1] in "\"'":
                title = title[1:-1].replace("''", "'").replace('\\"', '"')
    if not title:
        body = syntax.without_blocks(rewrite(head, syntax.prepare)[1 + bool(closing) :], closing)[0]
        if heading := re.search(syntax.title, "\n" + body):
            title = heading[heading.lastindex or 0]
            # Unless its marker comes with it, keep the title from being read as a line's start.
            title = title if title[0] == "\n" else f"{HIDDEN} {title}"
            title = prose(title.replace("`", ""), markup)
    return " ".join(title.replace(HIDDEN, "").split()) or None


def _mask(text: str, markup: Markup, state: State) -> tuple[str, State]:
    syntax = _SYNTAX[markup]
    text = _lines(text, state)
    closing, margin, at_top = state
    if at_top and (front_matter := _FRONT_MATTER.match(text)):
        text, closing = text[front_matter.end() :], _FRONT_MATTER_END
    text, closing = syntax.without_blocks(rewrite(text, syntax.prepare), closing)
    if syntax.indented_code:
        text, margin = without_indented_code(text, margin)
    text = rewrite(rewrite(text, syntax.lines), syntax.inline)
    return hide_secrets(text), State(closing, margin)


def _lines(text: str, state: State) -> str:
    """`text` in the form that rules expect."""
    if state.at_top:
        text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _TRAILING_SPACE.search(text):
        text = "\n".join(map(str.rstrip, text.split("\n")))
    return "\n\n" + text


def _paragraphs(masked: str) -> str:
    return "\n".join(filter(None, map(str.strip, masked.split("\n"))))
