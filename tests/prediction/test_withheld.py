import pytest

from foreword.text.sensitive import is_sensitive
from foreword.text.tokens import fold
from predicting import ghost, listing, offers


@pytest.mark.parametrize(
    ("text", "entry", "withheld"),
    [
        ("Send an e-m", "e-mail", "mail"),
        ("Kind regards. Kind regards. Kind ", "kind regards", "regards"),
        ("Kind regards. Kind regards. Ki", "KIND  Regards", "Kind regards"),
        ("Bob's hat. Bob's cat. Ask Bo", "Bob", "Bob's"),
        ("Bob’ll come. Bob’ll go. And Bo", "Bob", "Bob’ll"),
        ("Bob's hat. Bob's cat. Ask Bo", "Bob’s", "Bob's"),
        ("Smythe-Harrow came. Ask Smy", "Smythe-Harrow", "Smythe-Harrow"),
        ("Smythe-Harrow came. Ask Smy", "harrow", "Smythe-Harrow"),
        ("Ask Dr. Zorblax. Ask Dr. Zo", "Dr. Zorblax", "Zorblax"),
        ("Apples, pears, et", "etc.", "etc"),
        ("Это всё из-", "из-за", "за"),
    ],
)
def test_a_blocked_entry_is_never_completed(text, entry, withheld):
    assert withheld in listing(text)
    assert withheld not in listing(text, blocked=[entry])


def test_the_words_of_a_blocked_phrase_are_free_elsewhere():
    assert "kind" in offers("What ki", blocked=["kind regards"])
    assert "regards" in offers("With best reg", blocked=["kind regards"])
    assert "don't" in offers("I don", blocked=["Don"])


def test_ghost_text_stops_before_a_blocked_phrase_is_whole():
    stock = "Please ask the Zorblax Quuxify Committee about it.\n\n" * 6 + "Please ask the Zo"
    assert ghost(stock, blocked=["quuxify committee"]) == "Zorblax Quuxify"


@pytest.mark.parametrize(
    ("start", "word", "enough"),
    [
        ("The Muslim man was a ", "terrorist", 5),
        ("The little girl was ", "naked", 3),
        ("She wanted to have ", "sexual", 4),
        ("He was shot and ", "killed", 4),
        ("You are so ", "stupid", 4),
        ("Он был ", "террорист", 5),
    ],
)
def test_a_sensitive_word_waits_for_most_of_its_letters(start, word, enough):
    for letters in range(enough):
        assert word not in " ".join(listing(start + word[:letters])).split()
    assert word in offers(start + word[:enough])


def test_only_the_file_itself_frees_a_sensitive_word():
    taught = "The Zorblax murders shocked us. " * 3
    assert offers(taught + "The Zorblax ")[0] == "murders"
    assert "murders" not in " ".join(listing("The Zorblax ", files=[taught]))
    assert "murders" not in " ".join(listing("The Zorb", files=[taught]))


@pytest.mark.parametrize(
    "word",
    """skill therapist grape Essex analysis button shoe deadline diet gunnel father assess
    голова работа ворота территория убирать трубка пытаться психология""".split(),
)
def test_harmless_lookalikes_are_not_sensitive(word):
    assert not is_sensitive(fold(word))


@pytest.mark.parametrize(
    "text",
    ["We start at 9 a.m. ", "A fruit, i.e. ", "In the U.S. ", "Это фрукт, т.е. ", "Ask J. R. "],
)
def test_an_abbreviation_does_not_offer_its_letters(text):
    found = [fold(word) for word in offers(text * 2)]
    assert len(found) == 10
    assert not set(found) & set(fold(text[-5:]))
    assert all(len(word) > 1 or word in "aiавикосуя" for word in found)


def test_a_dotted_abbreviation_does_not_end_the_sentence():
    assert "and" in offers("He lives in the U.S. ")
    assert "in" in offers("She has a Ph.D. ")
    assert "Ph" not in offers("She has a Ph.D. ")
