"""The writer's stock phrases: the words that a word is usually followed by in their own text."""

from collections.abc import Iterator, Sequence

import numpy as np

from foreword.prediction.evidence import Follower, usual_follower
from foreword.prediction.gap import Gap
from foreword.text.tokens import fold, is_word

# The share of uses that must go on so: for a phrase's second word, and for each after that.
_SHARES = (0.25, 0.6, 0.6, 0.6)


def stock_phrase(gap: Gap, word: str) -> Iterator[Follower]:
    """The words, as written, that follow the folded `word` at this gap."""
    context = [*gap.context[-2:], word]
    for needed in _SHARES:
        elsewhere = gap.workspace.usual_follower(context) if gap.workspace else None
        found = max(filter(None, (_in_file(gap, context[-3:]), elsewhere)), default=None)
        if not found or found.share < needed or not is_word(found.form):
            return
        yield found
        context.append(fold(found.form))


def _in_file(gap: Gap, context: Sequence[str]) -> Follower | None:
    lexicon, forms, words = gap.draft.lexicon, gap.surroundings.before, gap.words_before
    ids = [lexicon.word_ids.get(word, -1) for word in context]
    if lexicon.counts.item(ids[-1]) < 2:
        return None
    places = np.flatnonzero(words[:-1] == ids[-1])[-200:] + 1
    found = []
    for length in range(1, len(ids) + 1):
        places = places[words.take(places - length, mode="clip") == ids[-length]]
        if usual := usual_follower(forms[places]):
            found.append(Follower(usual[0], lexicon.forms[usual[1]]))
    return max(found, default=None)
