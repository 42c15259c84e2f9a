"""Letting close rivals take turns at the top of the list, which is the only place Tab takes from.

"service" is a little likelier than "services" at every letter, so without this the second could
never be had with one key.
"""

from foreword.prediction.draft import Suggestion

_PATIENCE = 2  # the letters for which a word stays, since one more may be typed before Tab lands
_PASSED_OVER = 0.5  # what is left of a word's chance for each letter typed past it from then on
_UNRIVALLED = 0.6  # A word this likely keeps its place, as it is the ghost text too.


class Turns:
    """What has headed the list while one word is being typed."""

    def __init__(self) -> None:
        self._firsts: dict[str, str] = {}

    def arrange(self, typed: str, best: list[Suggestion]) -> list[Suggestion]:
        """`best`, with a rival moved to the top if the writer keeps typing past the first word."""
        if not best:
            return best
        passed = [self._firsts.get(typed[:letters]) for letters in range(len(typed))]

        def chance(suggestion: Suggestion) -> float:
            times = max(passed.count(suggestion.word.lower()) + 1 - _PATIENCE, 0)
            return suggestion.probability * _PASSED_OVER**times

        first = best[0] if best[0].probability >= _UNRIVALLED else max(best[:3], key=chance)
        self._firsts[typed] = first.word.lower()
        return [first, *(suggestion for suggestion in best if suggestion is not first)]
