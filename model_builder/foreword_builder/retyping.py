"""Measures prediction by retyping a text, letter by letter, into an empty file."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from foreword.prediction.draft import Cursor, Draft, cursor_at
from foreword.prediction.predictor import Predictor
from foreword.text.markup import Markup
from foreword.text.tokens import WORD, fold

WORDS = regex.compile(rf"(?<![\w'’]){WORD}(?!\w)")
LIST_LENGTH = 5
_WORD_GOES_ON = regex.compile(r"\w|['’]\w")

Offers = Callable[[Draft, Cursor], list[str]]


@dataclass
class Score:
    words: int = 0
    first: int = 0
    """Words offered first before any of their letters was typed."""
    in_first_three: int = 0
    characters: int = 0
    keys_saved: int = 0
    shown: int = 0
    """Distinct first offers that were seen while a word was being typed."""
    taken: int = 0
    right_case: int = 0

    def percentages(self) -> dict[str, float]:
        shares = {
            "top1": (self.first, self.words),
            "top3": (self.in_first_three, self.words),
            "saved": (self.keys_saved, self.characters),
            "right": (self.taken, self.shown),
            "case": (self.right_case, self.taken),
        }
        return {name: 100 * part / max(whole, 1) for name, (part, whole) in shares.items()}


def listed(predictor: Predictor) -> Offers:
    """The first five completions."""
    return lambda draft, cursor: [s.word for s in predictor.listing(draft, cursor)[:LIST_LENGTH]]


def retype(prose: str, offers: Offers, score: Score, most_words: float = float("inf")) -> None:
    """Type `prose` until it ends or `score` holds `most_words`.

    The typist takes an offer as soon as it is right, for one key, and it brings the next space.
    """
    draft = Draft("", Markup.PLAIN)
    prose = prose.replace("\n", "\n\n")  # so that no line end passes for a wrap
    in_draft = done = 0

    def ask(offset: int) -> list[str]:
        nonlocal in_draft
        draft.edit(in_draft, in_draft, prose[in_draft:offset])
        in_draft = offset
        return offers(draft, cursor_at(draft, offset))

    def is_right(offer: str, start: int) -> bool:
        end = start + len(offer)
        return fold(prose[start:end]) == fold(offer) and not _WORD_GOES_ON.match(prose, end)

    for word in WORDS.finditer(prose):
        if score.words >= most_words:
            break
        start = word.start()
        offered = ask(start)
        score.words += 1
        score.first += any(is_right(offer, start) for offer in offered[:1])
        score.in_first_three += any(is_right(offer, start) for offer in offered[:3])
        if start < done:  # it came with a phrase
            continue
        done = word.end()
        seen = set()
        for offset in range(start, word.end()):
            offered = ask(offset) if offset > start else offered
            seen.update(offered[:1])
            if taken := max((o for o in offered if is_right(o, start)), key=len, default=None):
                done = start + len(taken)
                score.taken += 1
                score.right_case += prose[start:done].replace("’", "'") == taken.replace("’", "'")
                score.keys_saved += done - offset - 1 + prose.startswith(" ", done)
                break
        score.shown += len(seen)
    else:
        done = len(prose)
    score.characters += done - prose.count("\n\n", 0, done)
