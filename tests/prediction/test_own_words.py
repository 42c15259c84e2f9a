"""Names, compounds and stock phrases from the writer's own text, in the sentence's own script."""

import pytest

from foreword.prediction.draft import cursor_at
from predicting import ask, ghost, listing, offers

ENGLISH_NOTES = [
    "We use Google Chrome. Google Chrome is good. We mix Flour and Sourdough Starter.",
    "We like Water and Sourdough Starter. We think that Google Chrome is fast.",
] * 2


@pytest.mark.parametrize(
    ("taught", "text", "word"),
    [
        ("Mrs Smythe-Harrow came. We met Smythe-Harrow.", "Ask Smy", "Smythe-Harrow"),
        ("Mrs Smythe-Harrow came. We met Smythe-Harrow.", "Ask Smythe", "Smythe-Harrow"),
        ("Go to Zorb-on-Quux. We like Zorb-on-Quux.", "Visit Zor", "Zorb-on-Quux"),
        ("Это Зорбин-Квукс. Вот Зорбин-Квукс.", "Пришёл Зорб", "Зорбин-Квукс"),
    ],
)
def test_a_hyphenated_name_comes_whole(taught, text, word):
    assert offers(f"{taught}\n\n{text}")[0] == word
    assert offers(text, files=[taught, taught])[0] == word


def test_a_hyphenated_name_in_ghost_text_and_before_its_own_hyphen():
    taught = "Ask Smythe-Harrow. " * 4
    assert ghost(taught + "Ask Smy") == "Smythe-Harrow"
    assert offers(taught + "Ask Smy$0-Harrow")[0] == "Smythe"


def test_a_compound_does_not_displace_a_common_word():
    assert offers("It is well-known. You did very we")[0] == "well"


@pytest.mark.parametrize("taught", ["It is Ottoline's hat.", "Ottoline’s hat. Ottoline’s cat."])
def test_a_possessive_teaches_the_name(taught):
    assert "Ottoline" in offers(f"{taught} Ask Ott")[:2]
    assert "Ottoline" in offers("Ask Ottol", files=[taught, taught])[:2]


@pytest.mark.parametrize("start", ["", "We met "])
def test_a_corrected_name_loses_its_old_spelling(start):
    text = f"{start}Mcallistrey came.\n\nAsk Mc"
    predictor, draft, cursor = ask(text)
    assert predictor.complete(draft, cursor)[0].word == "Mcallistrey"
    draft.edit(len(start) + 2, len(start) + 3, "A")
    assert predictor.complete(draft, cursor_at(draft, len(text)))[0].word == "McAllistrey"


@pytest.mark.parametrize(
    "text",
    [
        "Мы купили хлеб и молоко. ",
        "Откройте Google Chrome ",
        "Запустите git commit ",
        "Он читал The Lord of the Rings ",
        "Он сказал «thank you very much» ",
        "Мы купили хлеб. Google Chrome ",
    ],
)
def test_a_russian_sentence_goes_on_in_russian(text):
    found = listing(text, files=ENGLISH_NOTES)
    assert len(found) == 10
    assert not any(word[0].isascii() for word in found)


def test_an_english_sentence_goes_on_in_english():
    files = ["Мы купили хлеб. Мы купили молоко. Мы ушли."] * 3
    for text in ("We bought bread. ", "She wrote привет ", "Он сказал: thank you very "):
        assert all(word.isascii() for word in listing(text, files=files))


def test_a_foreign_name_is_finished_and_takes_no_title_case():
    assert offers("Откройте Google ", files=ENGLISH_NOTES)[0] == "Chrome"
    assert offers("Откройте Google Chrome ")[0].islower()


def test_a_stock_phrase_needs_more_than_a_common_word():
    for text in ("Thank you for your help ", "Thank you for your help a"):
        assert "Sourdough" not in " ".join(listing(text, files=ENGLISH_NOTES))
        assert "and Sourdough" not in " ".join(listing(" ".join([*ENGLISH_NOTES, text])))
    assert "and Sourdough Starter" in listing("Take Flour ", files=ENGLISH_NOTES)


def test_stock_phrases_come_below_the_best_words_with_their_own_capitals():
    taught = "It’s the General Services Administration’s job. We buy services. So do services. " * 3
    phrase = "General Services Administration’s job"
    assert listing(f"{taught}Ask the Gen").index(phrase) == 3
    assert listing("It’s for the Gen", files=[taught]).index(phrase) == 3
    assert "General Services" in listing(f"{taught}Ask the Gen", blocked=["administration's"])


@pytest.mark.parametrize("ending", ["recieve", "f*ck", "12", "a@b.example"])
def test_a_phrase_holds_only_words_that_may_be_offered(ending):
    assert listing("Ask Zorb", files=[f"Ask Zorblax {ending} now."] * 3) == ["Zorblax"]
