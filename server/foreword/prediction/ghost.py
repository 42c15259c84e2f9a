"""Ghost text: the word being typed, and those after it while they stay likely enough."""

from foreword.prediction.draft import Cursor, Suggestion
from foreword.prediction.suggester import Suggester
from foreword.text.tokens import fold, tokens

_LONGEST_PHRASE = 12
# How much surer a ghost must be, the fewer letters it adds. The large model has enough sure words
# to be choosier.
_SHORT_GHOST, _SHORT_LARGE_GHOST = 0.8, 1.8
# With the large model, a phrase must keep these shares of the threshold and of its first word's
# chance. It then saves more keys than are lost when only its first word can be taken.
_OF_THRESHOLD, _OF_FIRST_WORD = 0.7, 0.53


def ghost_text(
    suggester: Suggester, first: Suggestion, cursor: Cursor, threshold: float, trailing_space: bool
) -> Suggestion | None:
    """`first` is the best word, and at least as likely as `threshold`."""
    if not first.word.startswith(cursor.typed):
        return None  # ghost text can only add, and "lon" needs its first letter changed
    phrase = first if first.overlap else run_on(suggester, first, cursor, threshold)
    if len(cursor.insertion(phrase, trailing_space)) - len(cursor.typed) < 2:
        return None  # taking it costs a key too
    # A letter or two is hardly worth a glance, and it is endings that are most often wrong.
    letters = max(len(phrase.word) - phrase.overlap - len(cursor.typed), 1)
    weight = _SHORT_LARGE_GHOST if suggester.has_large_model(cursor.typed) else _SHORT_GHOST
    margin = weight * threshold * (1 - threshold) / letters
    return phrase if first.probability >= threshold + margin else None


def run_on(suggester: Suggester, first: Suggestion, cursor: Cursor, threshold: float) -> Suggestion:
    """`first` with the next words, through commas, up to the text that is there already."""
    has_large_model = suggester.has_large_model(cursor.typed)
    # One wrong word spoils a phrase, and the bundled model is too sure of the writer's own.
    needed = (1 + threshold) / 2
    if has_large_model:
        needed = max(threshold * _OF_THRESHOLD, first.probability * _OF_FIRST_WORD)
    phrase, last, ahead = first, first.word, suggester.revision.next_token(cursor)
    for _ in range(_LONGEST_PHRASE - 1):
        if phrase.probability < needed or first.probability < threshold:
            break
        mark, probability, following = "", phrase.probability, suggester.after(last)
        expected = following.context.next_tokens(following.context.language())
        if expected and probability * expected.comma >= needed and ahead != ",":
            mark, probability = ",", probability * expected.comma
            following = suggester.after(last + mark)
        if has_large_model and not following.has_large_model():
            break  # until it has read this far
        word = following.next_word()
        if not word or fold(tokens(word.word)[0]) == ahead:
            break
        if (probability := probability * word.probability) < needed:
            break
        phrase = Suggestion(f"{phrase.word}{mark} {word.word}", probability)
        suggester, last = following, word.word
    return phrase
