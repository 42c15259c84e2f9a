"""Numbered placeholders: one value gets the same one throughout a run."""

import re
from collections import Counter

from foreword.redaction.kinds import KINDS

_WRITTEN = re.compile(r"\[([A-Za-z ]{4,14}) ([0-9]{1,9})\]")


class Placeholders:
    def __init__(self) -> None:
        self._given: dict[tuple[str, str], str] = {}
        self._highest = Counter[str]()

    def avoid_those_in(self, text: str) -> None:
        """A text that was partly redacted before must not get two people called "[name 1]"."""
        for word, number in _WRITTEN.findall(text):
            self._highest[word] = max(self._highest[word], int(number))

    def of(self, kind: str, value: str) -> str:
        if (kind, value) not in self._given:
            word = KINDS[kind].placeholder
            self._highest[word] += 1
            self._given[kind, value] = f"[{word} {self._highest[word]}]"
        return self._given[kind, value]
