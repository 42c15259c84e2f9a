"""The words and phrases that the writer has blocked."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from foreword.text.tokens import fold, is_word, tokens

_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")


class Blocklist:
    """An entry is read as text is, so it may be several tokens. A hyphen counts as a space."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._leads: dict[str, list[list[str]]] = {}
        """For each entry's last word, the tokens that must come before it."""
        for entry in entries:
            found = _without_hyphens(map(fold, tokens(entry)))
            if words := [index for index, token in enumerate(found) if is_word(token)]:
                self._leads.setdefault(found[words[-1]], []).append(found[words[0] : words[-1]])
        self._is_suspect = lru_cache(maxsize=4096)(self._holds_last_word)

    def suspects(self, chunks: Sequence[str]) -> list[int]:
        """The indexes of those that could complete an entry, which is quick to tell."""
        return (
            [n for n, chunk in enumerate(chunks) if self._is_suspect(chunk)] if self._leads else []
        )

    def blocks(self, context: Sequence[str], text: str) -> bool:
        """Whether `text` would complete an entry, after the folded tokens of `context`."""
        if not self._leads:
            return False
        before = _without_hyphens(context)
        for word in _without_hyphens(map(fold, tokens(text))):
            for form in (word, _CLITIC.sub("", word)):
                if any(_ends_with(before, lead) for lead in self._leads.get(form, ())):
                    return True
            before.append(word)
        return False

    def _holds_last_word(self, chunk: str) -> bool:
        words = [*map(fold, tokens(chunk))]
        return any(word in self._leads or _CLITIC.sub("", word) in self._leads for word in words)


def _without_hyphens(found: Iterable[str]) -> list[str]:
    return [token for token in found if token != "-"]


def _ends_with(found: list[str], ending: list[str]) -> bool:
    return not ending or found[-len(ending) :] == ending
