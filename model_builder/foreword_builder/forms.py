"""Counting how words are written: their capitals, and in Russian their ё."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from foreword.ngram.arrays import Array, Ints, Mask
from foreword.text.tokens import PARAGRAPH, is_word

COLUMNS = TOTAL, MID_SENTENCE, AMONG_YO = range(3)
"""A form's counts: all; where its capitals are its own; in paragraphs with ё in another word."""

_PARAGRAPH, _WORD, _LOWER, _UPPER, _YO, _JOINS = (1 << bit for bit in range(6))
_USUAL_YO = 0.75  # "ещё" is far above this among writers of ё, and "всё" against "все" below it


def traits_of(form: str) -> int:
    """What `tally` needs to know of a token, as bits."""
    if not is_word(form):
        return _PARAGRAPH if form == PARAGRAPH else _JOINS if form in ",;-" else 0
    case = _LOWER if form[0].islower() else _UPPER if form.isupper() and len(form) > 1 else 0
    return _WORD | _JOINS | case | (_YO if "ё" in form or "Ё" in form else 0)


def tally(ids: Ints, traits: Ints, counts: Array, weight: int) -> None:
    """Add whole paragraphs to `counts`, which has a row for each of the `COLUMNS`."""
    kinds = traits.take(ids)
    starts = np.flatnonzero(kinds == _PARAGRAPH)
    lengths = np.diff(starts, append=len(ids))

    def in_each_paragraph(trait: int) -> Ints:
        return np.add.reduceat(kinds & trait != 0, starts, dtype=np.int32)

    def add(column: int, found: Ints) -> None:
        np.add.at(counts[column], found, weight)

    running_text = 2 * in_each_paragraph(_LOWER) >= in_each_paragraph(_WORD)
    trusted: Mask = np.repeat(running_text, lengths)
    trusted[1:] &= kinds[:-1] & _JOINS != 0
    shouted = kinds[1:] & kinds[:-1] & _UPPER != 0
    trusted[1:] &= ~shouted
    trusted[:-1] &= ~shouted
    add(TOTAL, ids)
    add(MID_SENTENCE, ids[trusted | (kinds & _LOWER != 0)])
    has_yo = kinds & _YO != 0
    if has_yo.any():
        add(AMONG_YO, ids[np.repeat(in_each_paragraph(_YO), lengths) > has_yo])


def usual_form(forms: Sequence[str], counts: Sequence[Sequence[int]]) -> str:
    """How to write a word in mid-sentence, given the `COLUMNS` of each form that it was seen in."""
    if len(forms) == 1 and counts[0][MID_SENTENCE]:
        return forms[0]
    by_capitals: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    by_letters: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for form, count in sorted(zip(forms, counts, strict=True)):
        for sums, column in (
            (by_capitals[_without_yo(form)], MID_SENTENCE),
            (by_letters[form.lower()], AMONG_YO),
        ):
            sums[0] += count[column]
            sums[1] += count[TOTAL]
    usual = max(by_capitals, key=by_capitals.__getitem__)
    if not by_capitals[usual][0] and (usual == usual.capitalize() or usual.isupper()):
        usual = usual.lower()  # seen only where any word would have capitals

    with_yo = [letters for letters in by_letters if "ё" in letters]
    if with_yo:
        letters = max(with_yo, key=by_letters.__getitem__)
        # Without evidence from writers of ё, all writers are asked.
        evidence = 0 if any(sums[0] for sums in by_letters.values()) else 1
        share = by_letters[letters][evidence] / sum(s[evidence] for s in by_letters.values())
        if share >= _USUAL_YO and len(letters) == len(usual):
            dotted = {"е": "ё", "Е": "Ё"}
            pairs = zip(usual, letters, strict=True)
            return "".join(dotted.get(old, old) if new == "ё" else old for old, new in pairs)
    return usual


def _without_yo(form: str) -> str:
    return form.replace("ё", "е").replace("Ё", "Е")
