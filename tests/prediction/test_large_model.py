"""What the large model is given, and what becomes of its opinion. This one follows a script."""

import random

import numpy as np
import pytest

from foreword.errors import ForewordError
from foreword.large_model.next_tokens import CAPITAL, LOWER, NextTokens, WordStarts
from foreword.ngram.model import MODELS
from foreword.ngram.words import Words
from foreword.prediction.draft import cursor_at
from foreword.prediction.ranker import Ranker
from foreword.prediction.sources import FEATURES
from foreword.text.markup import Markup
from predicting import ask, ghost, listing, offers


class Scripted:
    """Sure that the text goes on as `script` does, wherever it ends in a part of that."""

    def __init__(self, script):
        self.script, self.texts = script, []
        self.tokens = sorted({*script.lower().replace(",", "").replace(".", "").split(), "the"})
        exists = np.ones((2, 2, len(self.tokens) + 1), bool)
        exists[..., -1] = False
        self.word_starts = WordStarts(Words.pack(self.tokens), exists)

    def next_tokens(self, text):
        self.texts.append(text)
        chances = np.full((2, len(self.tokens) + 1), 1e-6, np.float32)
        chances[:, -1] = 0
        known = max(n for n in range(len(self.script) + 1) if text[:-1].endswith(self.script[:n]))
        rest = self.script[known:]
        if rest.startswith(" "):
            word = rest.split()[0].strip(",.")
            chances[CAPITAL if word[0].isupper() else LOWER, self.tokens.index(word.lower())] = 0.97
        return NextTokens(text.endswith(" "), chances, 0.97 * rest.startswith(","))


def given(text, **options):
    model = Scripted("")
    offers(text, large_model=model, **options)
    return model.texts[-1]


def test_its_word_comes_first_with_its_capitals():
    model = Scripted("We saw the Moon")
    assert "moon" not in " ".join(offers("We saw the ")).lower()
    assert offers("We saw the ", large_model=model)[0] == "Moon"


def test_a_phrase_runs_through_a_comma_to_the_end_of_the_clause():
    model = Scripted("Ladies and gentlemen, thank you very much. It is late")
    phrase = "gentlemen, thank you very much"
    assert ghost("Ladies and gen", large_model=model) == phrase
    assert phrase in listing("Ladies and gen", large_model=model)
    assert ghost("Ladies and gen$0, thank you", large_model=model) == "gentlemen"


@pytest.mark.parametrize(
    ("word", "blocked"),
    [
        ("shit", []),
        ("terrorist", []),
        ("recieve", []),
        ("friend", ["Friend"]),
        ("man", ["good man"]),
    ],
)
def test_no_word_of_a_phrase_breaks_a_rule(word, blocked):
    model = Scripted(f"He is a very good {word} indeed")
    assert ghost("He is a ve", large_model=model, blocked=blocked) == "very good"
    assert word not in listing("He is a very good ", large_model=model, blocked=blocked)


def test_the_writers_names_and_spelling_still_win():
    model = Scripted("I like the color")
    british = "My favourite neighbour. I like the col"
    assert offers(british, large_model=model)[0] == "colour"
    model = Scripted("Ask mc")
    assert offers("We met McAllistrey. Ask Mc", large_model=model)[0] == "McAllistrey"


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("password: swordfishery", "swordfishery"),
        ("The key is zorb-live-4eC39HqLyjWD.", "4eC39"),
        ("Write to zorblax@example.com, please.", "zorblax"),
        ("Card 4111111111111111 expired.", "4111"),
        ("```\nzorblax\n```", "zorblax"),
        ("What the fuck.", "fuck"),
        ("Ask Bob’s team.", "Bob"),
        ("Project Nightjar is late.", "Nightjar"),
    ],
)
@pytest.mark.parametrize("between", ["\n\n", "\r\n\r\nMore text.\r\n\r\n"])
def test_secrets_and_blocked_words_are_not_in_its_context(text, private, between):
    seen = given(f"Hello.\n\n{text}{between}And then ", blocked=["bob", "project nightjar"])
    assert seen.startswith("Hello.\n")
    assert seen.endswith("\nAnd then ")
    assert private not in seen


def test_it_reads_the_prose_before_the_word():
    assert given("# Title\n\nSome *hard*\nwrapped (te$0xt) later") == "Title\nSome hard wrapped ("


@pytest.mark.parametrize("seed", range(5))
def test_its_context_mostly_grows_at_the_end_and_is_worked_out_ahead(seed):
    chance = random.Random(seed)
    parts = ["the ", "people ", "said, ", "work. ", "time\n\n"]
    text = "".join(chance.choices(parts, [9, 9, 3, 3, 1], k=2000))
    start = text.index(" ", chance.randrange(3000, 5000)) + 1
    model = Scripted("")
    predictor, draft, _ = ask(text[:start], Markup.PLAIN, large_model=model)
    restarts, foreseen, last, ahead = 0, [], "", []
    for offset in range(start, start + 2500):
        cursor = cursor_at(draft, offset)
        if suggester := predictor.suggester_at(draft, cursor):
            prose = suggester.context.prose
            restarts += not prose.startswith(last.rstrip())
            assert 1000 < len(prose) <= 4000
            if text[offset - 1] == " " and last:
                foreseen.append(prose in ahead)
            last = prose
        if text[offset] == " ":
            ahead = predictor.likely_next_texts(draft, cursor)
        draft.edit(offset, offset, text[offset])
    assert restarts <= 2
    assert sum(foreseen) > 0.95 * len(foreseen)


def test_it_does_not_read_ahead_into_code():
    text = "Hello\n\n```\n\nzorblax"
    predictor, draft, cursor = ask(text.replace("Hello", "Hello$0"), large_model=Scripted(""))
    predictor.complete(draft, cursor)
    assert predictor.likely_next_texts(draft, cursor) == ["Hello "]
    cursor = cursor_at(draft, len(text))
    assert predictor.complete(draft, cursor) == predictor.likely_next_texts(draft, cursor) == []


def test_a_ranker_for_other_features_is_refused():
    assert Ranker.open(MODELS / "ranker.msgpack", FEATURES)
    reordered = FEATURES._replace(word=FEATURES.word[::-1])
    for name, features in (("ranker", reordered), ("ranker-large", FEATURES)):
        with pytest.raises(ForewordError, match="fitted on other features"):
            Ranker.open(MODELS / f"{name}.msgpack", features)
