"""Whether the typed word is probably finished, so that Enter or Tab may well come next.

Many editors give those keys to an open list, and turn "tea" into "team".
"""

from foreword.prediction.context import CompletionContext
from foreword.prediction.draft import Cursor
from foreword.prediction.suggester import Suggestions
from foreword.text.tokens import PARAGRAPH, fold

# The chance of being whole that is enough in itself, by the word's length. The shortest words
# start many others, and seldom end a line.
_CERTAIN = (1.0, 0.9, 0.9, 0.7, 0.5)
# A smaller chance is enough if a clause often ends with the word: this is the two multiplied.
_RISK = 0.04
# Short lines are often headings, greetings or list items, which end sooner than the model expects.
_SHORT_LINE, _SHORT_LINE_RISK, _SHORT_LINE_LETTERS = 20, 0.004, 3
_ENDINGS, _USUAL_ENDING = (PARAGRAPH, *".!?,:"), 0.15
_RARE = 1e-6


def is_probably_finished(
    cursor: Cursor, suggestions: Suggestions, context: CompletionContext
) -> bool:
    letters, chance = len(cursor.typed + cursor.rest_of_word), suggestions.finished
    if chance >= _CERTAIN[min(letters, len(_CERTAIN) - 1)]:
        return True
    if chance < _SHORT_LINE_RISK or not suggestions.best:
        return False
    language, words = context.language(cursor.typed), [*context.words, fold(cursor.typed)]
    risk = chance * (language.chance(words, *_ENDINGS) if language else _USUAL_ENDING)
    best, best_chance, _ = suggestions.best[0]
    if best_chance > chance and context.uses(fold(best)) and context.frequency(fold(best)) < _RARE:
        return False  # the start of one of the writer's own names: "Otto" of "Ottoline"
    if letters >= _SHORT_LINE_LETTERS and len(cursor.line) < _SHORT_LINE:
        return risk >= _SHORT_LINE_RISK
    return risk >= _RISK
