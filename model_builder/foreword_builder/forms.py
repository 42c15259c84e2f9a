"""Telling how a word is usually written: its capitals, and in Russian its ё."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from foreword.arrays import Ints
from foreword.text.tokens import PARAGRAPH, is_word

COLUMNS = 3
TOTAL, MID_SENTENCE, AMONG_YO = range(COLUMNS)
"""A form's counts: all; where its capitals are its own; in paragraphs with ё in another word."""

_PARAGRAPH, _WORD, _LOWER, _UPPER, _YO, _JOINS = (1 << bit for bit in range(6))
_USUAL_YO = 0.6  # not nearer to 1, because many write ё in only some of the words that have it
_TWO_WORDS = "все"  # about as common as "всё", which is another word
_ALWAYS_CAPITALS = frozenset(("I", "I'm", "I've", "I'll", "I'd"))


def traits_of(form: str) -> int:
    """What `tally` needs to know of a token, as bits."""
    if not is_word(form):
        return _PARAGRAPH if form == PARAGRAPH else _JOINS if form in ",;-" else 0
    case = _LOWER if form[0].islower() else _UPPER if form.isupper() else 0
    return _WORD | _JOINS | case | (_YO if "ё" in form or "Ё" in form else 0)


def tally(ids: Ints, traits: Ints) -> Ints:
    """A row of the three counts for each form, given whole paragraphs and each form's traits."""
    ids = ids.astype(np.intp)
    kinds = traits.take(ids)
    starts = np.flatnonzero(kinds == _PARAGRAPH)
    lengths = np.diff(starts, append=len(ids))

    def in_each_paragraph(trait: int) -> Ints:
        found: Ints = np.add.reduceat(kinds & trait != 0, starts, dtype=np.int32)
        return found

    is_heading = 3 * in_each_paragraph(_LOWER) < in_each_paragraph(_WORD)
    doubtful = np.repeat(is_heading, lengths)
    doubtful[1:] |= kinds[:-1] & _JOINS == 0
    shouted = kinds[1:] & kinds[:-1] & _UPPER != 0
    doubtful[1:] |= shouted
    doubtful[:-1] |= shouted

    counts = np.zeros((len(traits), COLUMNS), np.int32)
    counts[:, TOTAL] = np.bincount(ids, minlength=len(traits))
    counts[:, MID_SENTENCE] = counts[:, TOTAL] - np.bincount(ids[doubtful], minlength=len(traits))
    if (has_yo := kinds & _YO != 0).any():
        among_yo = np.repeat(in_each_paragraph(_YO), lengths) > has_yo
        counts[:, AMONG_YO] = np.bincount(ids[among_yo], minlength=len(traits))
    return counts


def usual_form(seen: Mapping[str, Sequence[float]]) -> str:
    """How to write a word in mid-sentence, given the counts of each form that it was seen in."""
    evidence: dict[str, list[float]] = defaultdict(lambda: [0, 0])
    for form in sorted(seen, reverse=True):
        sums = evidence[form.replace("ё", "е").replace("Ё", "Е")]
        sums[0] += seen[form][MID_SENTENCE]
        sums[1] += seen[form][TOTAL]
    usual = max(evidence, key=evidence.__getitem__)
    as_any_word_might_be = usual == usual.capitalize() or usual.isupper()
    if not evidence[usual][0] and as_any_word_might_be and usual not in _ALWAYS_CAPITALS:
        usual = usual.lower()
    may_have_yo = "е" in usual.lower() and usual.lower() != _TWO_WORDS
    return _with_usual_yo(usual, seen) if may_have_yo else usual


def _with_usual_yo(usual: str, seen: Mapping[str, Sequence[float]]) -> str:
    column = AMONG_YO if any(counts[AMONG_YO] for counts in seen.values()) else TOTAL
    votes: dict[str, float] = defaultdict(float)
    for form in sorted(seen):
        votes[form.lower()] += seen[form][column]
    letters = max(votes, key=votes.__getitem__)
    if votes[letters] < _USUAL_YO * sum(votes.values()) or len(letters) != len(usual):
        return usual
    pairs = zip(usual, letters, strict=True)
    return "".join(("Ё" if old == "Е" else new) if new == "ё" else old for old, new in pairs)
