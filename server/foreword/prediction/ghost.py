"""Ghost text: the word being typed, and those after it while they stay likely enough."""

from foreword.prediction.draft import Cursor, Suggestion
from foreword.prediction.suggester import Suggester
from foreword.text.tokens import fold, tokens

_LONGEST_PHRASE = 8
_SHORT_GHOST = 0.8  # how much surer a ghost must be, the fewer letters it adds


def ghost_text(
    suggester: Suggester, first: Suggestion, cursor: Cursor, threshold: float, trailing_space: bool
) -> Suggestion | None:
    """`first` is the best word, and at least as likely as `threshold`."""
    if not first.word.startswith(cursor.typed):
        return None  # ghost text can only add, and "lon" needs its first letter changed
    # One wrong word spoils a phrase, so it must stay likelier than a single word need be.
    phrase = first if first.overlap else _run_on(suggester, first, cursor, (1 + threshold) / 2)
    if len(cursor.insertion(phrase, trailing_space)) - len(cursor.typed) < 2:
        return None  # taking it costs a key too
    # A letter or two is hardly worth a glance, and it is endings that are most often wrong.
    letters = max(len(phrase.word) - phrase.overlap - len(cursor.typed), 1)
    margin = _SHORT_GHOST * threshold * (1 - threshold) / letters
    return phrase if first.probability >= threshold + margin else None


def _run_on(suggester: Suggester, first: Suggestion, cursor: Cursor, needed: float) -> Suggestion:
    """`first` with the next words, up to the text that is there already."""
    phrase, last, ahead = first, first.word, suggester.revision.next_token(cursor)
    for _ in range(_LONGEST_PHRASE - 1):
        if phrase.probability < needed:
            break
        suggester = suggester.after(last)
        following = suggester.next_word()
        if not following or fold(tokens(following.word)[0]) == ahead:
            break
        if (probability := phrase.probability * following.probability) < needed:
            break
        phrase, last = Suggestion(f"{phrase.word} {following.word}", probability), following.word
    return phrase
