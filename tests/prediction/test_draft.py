import random
from collections import Counter

import pytest

from foreword.prediction.draft import Draft, cursor_at
from foreword.prediction.spelling import variant
from foreword.text.markup import Markup, prose
from foreword.text.tokens import fold, is_word, tokenize
from predicting import ask

PARTS = ["alpha ", "Beta ", "gamma. ", "it’s ", "\n", "\n\n", "\r\n\r\n", "\n```\n", "`", "- "]


def counted(draft):
    lexicon = draft.lexicon
    return {
        w: n
        for w, n in zip(lexicon.words, lexicon.counts.tolist(), strict=False)
        if n and is_word(w)
    }


@pytest.mark.parametrize("seed", range(40))
def test_after_any_edits_the_counts_are_those_of_the_text(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices(PARTS, k=40))
    draft = Draft(text, Markup.MARKDOWN)
    for _ in range(30):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 1, 5, 40]))
        new = "".join(chance.choices(PARTS, k=chance.randint(0, 4)))
        draft.edit(start, end, new)
        text = text[:start] + new + text[end:]
        cursor = cursor_at(draft, chance.randint(0, len(text)))
        draft.surroundings(cursor.head, cursor.tail)
    draft.edit(0, 0, "Top \n\n")
    cursor = cursor_at(draft, 4)
    draft.surroundings(cursor.head, cursor.tail)
    words = map(fold, filter(is_word, tokenize(prose("Top \n\n" + text, Markup.MARKDOWN))))
    assert counted(draft) == Counter(words)


def test_what_is_deleted_is_forgotten():
    predictor, draft, cursor = ask("Meet Zorblax.\n\nSome words.\n\nMeet Zorb")
    assert [word for word, *_ in predictor.complete(draft, cursor)] == ["Zorblax"]
    draft.edit(5, 12, "someone")
    assert predictor.complete(draft, cursor_at(draft, 37)) == []


def test_a_long_file_is_learnt_in_steps():
    text = "Meet Zorblax.\n\n" + "Some more words to fill the file.\n\n" * 12_000 + "Meet Zorb"
    predictor, draft, cursor = ask(text)
    assert predictor.complete(draft, cursor) == []
    while draft.is_behind:
        draft.catch_up(1)
    assert predictor.complete(draft, cursor)[0].word == "Zorblax"


def test_context_carries_on_along_a_very_long_line():
    for padding in range(4080, 4100):
        predictor, draft, cursor = ask(("so on " * 700)[:padding] + " thank you very ")
        assert predictor.complete(draft, cursor)[0].word == "much"


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("colours", "colors"),
        ("organisation", "organization"),
        ("realised", "realized"),
        ("analyse", "analyze"),
        ("centre", "center"),
        ("travelling", "traveling"),
        ("grey", "gray"),
    ],
)
def test_spelling_variants(british, american):
    assert (variant(british), variant(american)) == ((1, american), (-1, british))


@pytest.mark.parametrize(
    "word",
    """four for hour promise exercise advertise otherwise size prize surprise noise precise
    expertise comprise sunrise humorous""".split(),
)
def test_words_spelt_alike_everywhere(word):
    assert variant(word) == (0, word)
