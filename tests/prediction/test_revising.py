import random

import pytest

from foreword.text.tokens import fold
from predicting import ghost, is_quiet, listing, offers, results

SENTENCE = "The committee published further information about the national education programme."


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("For more inf$0tion, see below", "For more informa$0tion, see below"),
        ("FOR MORE INF$0TION", "FOR MORE INFORMA$0TION"),
        ("Read your $0ssage.", "Read your me$0ssage."),
        ("Нужна дополнительная инф$0ция", "Нужна дополнительная информа$0ция"),
        ("I do$0’t know", "I don$0’t know"),
        ("Thanks for your ki$0message.", "Thanks for your kind $0message."),
        ("Thank you very $0 indeed", "Thank you very much$0 indeed"),
        ("Thank you very $0.", "Thank you very much$0."),
        ("We met Ottoline. It is Ottol$0's hat", "We met Ottoline. It is Ottoline$0's hat"),
        ("It will cost approxim$0£5", "It will cost approximately $0£5"),
        ("It took approxim$020 days", "It took approximately $020 days"),
        ('It is an import$0"issue"', 'It is an important $0"issue"'),
        ("Ask Zorblax. Ask Zorb$0Quuxify", "Ask Zorblax. Ask Zorblax $0Quuxify"),
    ],
)
@pytest.mark.parametrize("trailing_space", [False, True])
def test_the_first_item_leaves_a_correct_text(text, result, trailing_space):
    assert results(text, trailing_space)[0] == result


@pytest.mark.parametrize(
    ("after", "inserted"),
    [
        *((after, "much ") for after in ("", "\n", "\r\nMore")),
        *((after, "much") for after in (" ", "  \n", ")", "”", '"', "**", ", Ann", "</p>", "|")),
    ],
)
def test_the_trailing_space_comes_only_at_the_end_of_a_line(after, inserted):
    assert ghost(f"Thank you very m$0{after}", trailing_space=True) == inserted


def test_every_item_before_a_word_brings_a_space():
    found = results("Thanks for your $0message.")
    assert len(found) > 5
    assert all(text.endswith(" $0message.") for text in found)


def test_the_next_word_decides_between_words():
    assert offers("We need to $0 sure that")[0] == "make"
    assert offers("It was $0 excellent idea")[0] == "an"
    assert offers("We met Zorblax Quuxify and Zorbina Smith. Ask Zorb$0 Quuxify")[0] == "Zorblax"


@pytest.mark.parametrize("text", ["Thank you very $0much", "Thank you very m$0 much"])
def test_the_next_word_is_not_offered_again(text):
    assert "much" not in offers(text)


def test_a_phrase_stops_where_the_text_goes_on():
    stock = "Please ask the Zorblax Quuxify Committee about it.\n\n" * 6
    assert ghost(stock + "Please ask the Zo$0 Committee") == "Zorblax Quuxify"
    assert "Zorblax Quuxify" in listing(stock + "Ask Zo$0 Committee")


@pytest.mark.parametrize("text", ["Say hel$0lo", "We are go$0ing", "Thank you very mu$0ch"])
def test_nothing_comes_unasked_inside_a_whole_word(text):
    assert is_quiet(text)


@pytest.mark.parametrize("seed", range(40))
def test_a_word_with_its_middle_missing_is_restored(seed):
    chance = random.Random(seed)
    word = chance.choice([word for word in SENTENCE[:-1].split() if len(word) > 7])
    start = SENTENCE.index(word) + chance.randint(2, 3)
    end = SENTENCE.index(word) + len(word) - chance.randint(2, 3)
    found = [text.replace("$0", "") for text in results(f"{SENTENCE[:start]}$0{SENTENCE[end:]}")]
    assert fold(SENTENCE) in map(fold, found[:3])
