"""The YAML or TOML fields at the top of a file."""

import re

from foreword.text.markup.blocks import BREAK, SENTENCE, after, or_else
from foreword.text.markup.syntax import State

_FIELD = (
    r"""["']?[\w$@][\w$./-]*+(?: [\w-]++){0,3}["']? *+[:=]|[\w-]++\Z"""
    r"""|\[\[?[\w."-]++(?:\]\]?\n|\Z)"""
)
_OPENING = re.compile(r"\n++(?:---|\+\+\+)(?=\n)")
_FIRST_FIELD = re.compile(rf"\n# |\n++(?:#.*+\n)*+ *+(?:{_FIELD})")
_CLOSING = or_else(
    r"\n(?:--++|\+\+\+++|\.\.\.|—-?)\n",
    rf"\n(?!{_FIELD})(?=```|(?!- ){SENTENCE}|(?<=\n\n)(?:[^\s#]|##)\S*+ \S)",
    reopening="```",
)
_TITLE = re.compile(r"\n(?i:title) *+[:=] *+(?:[>|]-?\n)?(.++)")

_UNDECIDED = State(context="only a ruler so far")
_INSIDE = State(context="front matter")


def split_front_matter(text: str, state: State) -> tuple[str, str, State]:
    """The front matter in `text`, the rest, and the state for reading the rest.

    If there is no rest, the state is that after the text.
    """
    if state.at_top:
        if not text.strip("\n"):
            return "", "", state
        if opening := _OPENING.match(text):
            text, state = text[opening.end() :], _UNDECIDED
    if state == _UNDECIDED:
        if not text.strip("\n"):
            return "", "", state
        state = _INSIDE if _FIRST_FIELD.match(text) else State()
        text = text if state == _INSIDE else "\n" + text
    if state != _INSIDE:
        return "", text, state
    if end := re.search(_CLOSING, text):
        return text[: end.start()], BREAK + text[after(end) + 1 :], State()
    return text, "", state


def title_in(front_matter: str) -> str:
    field = _TITLE.search(front_matter)
    title = field[1].strip() if field else ""
    if title and title[0] == title[-1] in "\"'":
        return title[1:-1].replace("''", "'").replace('\\"', '"')
    return title
