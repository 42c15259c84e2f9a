"""Labels and column headers, which say what a value is."""

import re
from functools import cached_property, lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|#")
# Words that may stand between a label and its value: "her date of birth is".
_FILLERS = "no|number|num|nr|#|is|was|on|being|required|optional|if known|dd mm y+"


@lru_cache(maxsize=1024)
def words_of(label: str) -> str:
    """ "Date_Of_Birth:" and "dateOfBirth" are both "date of birth"."""
    return " ".join(_WORD.findall(label)).lower()


class Label:
    """The ways to call one kind of value, as a pattern over the result of `words_of`."""

    def __init__(self, pattern: str, header: str | None = None) -> None:
        """`header` is for the whole of a header. By default one need only hold `pattern`."""
        self._pattern, self._header = pattern, header or rf".*\b(?:{pattern})\b.*"

    def ends(self, words: str) -> bool:
        return self._ending.search(words) is not None

    def heads(self, header: str) -> bool:
        return _matches(self._header, header)

    @cached_property
    def _ending(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{self._pattern})(?: (?:{_FILLERS}))*$")


@lru_cache(maxsize=4096)
def _matches(pattern: str, header: str) -> bool:
    return re.fullmatch(pattern, header) is not None
