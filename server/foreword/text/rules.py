"""Rewriting text with regular expressions, quickly.

A rule runs over a whole text at once. Its pattern starts with a literal, which lets the engine skip
ahead, and looks behind from there. It must take linear time on any input: repeats are possessive or
bounded, and a search for a closing mark gives up at the next opening one.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

Rule = tuple[str, Callable[[str], str]]
"""A clue, and the rewriting that is only needed when the clue is in the text."""


compiled: Callable[[str], re.Pattern[str]] = lru_cache(maxsize=512)(re.compile)
"""As `re.compile`, whose own cache is several times slower to ask."""


def rule(clue: str, pattern: str, replacement: str | Callable[[re.Match[str]], str] = "") -> Rule:
    """A substitution. Its pattern is compiled on first use, to keep start-up short."""
    regex: re.Pattern[str] | None = None

    def substitute(text: str) -> str:
        nonlocal regex
        regex = regex or re.compile(pattern)
        return regex.sub(replacement, text)

    return clue, substitute


def group(*rules: Rule) -> Rule:
    """Rules that have the same clue, which is then sought only once in a text that lacks it."""
    (clue,) = {clue for clue, _ in rules}
    return clue, lambda text: rewrite(text, rules)


def rewrite(text: str, rules: Iterable[Rule]) -> str:
    for clue, change in rules:
        if clue in text:
            text = change(text)
    return text
