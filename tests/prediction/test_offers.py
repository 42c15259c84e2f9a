import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.text.markup import Markup
from foreword.text.tokens import fold, is_word, split
from predicting import ask, offers


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Thank you very ", "much"),
        ("I look forward to hearing from ", "you"),
        ("It is a matter of national sec", "security"),
        ("Thank you **very** ", "much"),
        ("For everything that you have done this year and last, thank you very\n", "much"),
        ("Он был президентом Российской ", "Федерации"),
        ("This is English, as you can see. Несмотря ", "на"),
        ("Это написано по-русски. As far as I ", "know"),
    ],
)
def test_the_obvious_word_comes_first(text, first):
    assert first in offers(text)[:2]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("", "The"),
        ("It rained. ", "The"),
        ('She said no. "', "I"),
        ("- ", "The"),
        ("Use a fruit, e.g. ", "a"),
        ("it rained. we stayed in. so it goes. ", "we"),
        ("Yes, and ", "I"),
        ("We flew to lon", "London"),
        ("It was launched by nas", "NASA"),
        ("Tomor", "Tomorrow"),
        ("TOMOR", "TOMORROW"),
        ("THANK YOU VERY ", "MUCH"),
        ("THANK YOU VERY M", "MUCH"),
        ("I'", "I'm"),
        ("Don'", "Don't"),
        ("# How We Build Open Source ", "Software"),
        ("The code is on Git", "GitHub"),
        ("He doesn’", "doesn’t"),
        ("It’s late and he doe", "doesn’t"),
        ("It's late and he doe", "doesn't"),
        ("We met at the cafe\u0301", "cafés"),
        ("СПАСИ", "СПАСИБО"),
        ("We use Slack daily. I like Slack. Ask in sla", "Slack"),
        ("We ran the Blue Team. It went to the Blue ", "Team"),
    ],
)
def test_the_writers_capitals_and_apostrophes(text, word):
    assert word in offers(text)


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("My favourite neighbour likes the col", "colour", "color"),
        ("My favorite neighbor likes the col", "color", "colour"),
        ("The colour is fine. We need to organ", "organise", "organize"),
        ("Её всё нет. Он придёт ещ", "ещё", "еще"),
        ("Ее нет. Он придет ещ", "еще", "ещё"),
        ("Это тёмный лес и чёр", "чёрный", "черный"),
        ("Она ждёт. Это мой ребе", "ребенок", "ребёнок"),
    ],
)
def test_the_writers_spelling(text, wanted, unwanted):
    assert wanted in offers(text)
    assert unwanted not in offers(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Hello the", "the"),
        ("Say hel$0lo", "hello"),
        ("What the fu", "fuck"),
        ("Fuck it. Fuck it. Fuck it. Fuc", "fuck"),
        ("Иди на ху", "хуй"),
        ("I did not recie", "recieve"),
        ("I recieve mail. Did you recie", "recieve"),
        ("i just don", "dont"),
        ("password: swordfishery\n\nI like swordf", "swordfishery"),
        ("Write to zorblax@example.com, or zorb", "zorblax"),
        ("See https://quuxify.example/path and quux", "quuxify"),
        ("The key is zorb-live-4eC39HqLyjWD and zor", "zorb"),
        ("```\nzorblax\n```\n\nThe zorb", "zorblax"),
    ],
)
def test_never_offered(text, word):
    assert word not in map(fold, offers(text))


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("Hello,", Markup.PLAIN),
        ("It costs 12", Markup.PLAIN),
        ("Write to someone@exa", Markup.PLAIN),
        ("Run `the ", Markup.MARKDOWN),
        ("```\ncode\n\nmore of the ", Markup.MARKDOWN),
        ("See [this](the", Markup.MARKDOWN),
        ("---\ntags: the $0\n---\n", Markup.MARKDOWN),
        ("We \\sec", Markup.LATEX),
        ("#+begin_src sh\n\nthe ", Markup.ORG),
    ],
)
def test_silence(text, markup):
    assert offers(text, markup=markup) == []


def test_the_file_teaches_words_and_phrases_from_either_side():
    taught = "We asked Zorblax Quuxify about it. Then Zorblax Quuxify left."
    assert offers(f"{taught}\n\nAsk zor")[0] == "Zorblax"
    assert offers(f"{taught}\n\nAsk Zorblax ")[0] == "Quuxify"
    assert "Quuxify" in offers(f"Ask Zorblax $0\n\n{taught}")[:3]


def test_the_workspace_teaches_words_but_not_a_one_off_typo():
    files = ["We sell the frobNicator here, definately zorblaxx.", "Buy the frobNicator today."]
    assert offers("Where is the frob", files=files)[0] == "frobNicator"
    assert offers("It is zorb", files=files) == []


def test_blocked_words_in_any_case():
    assert "much" not in offers("Thank you very ", blocked=["MUCH"])


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Je ne sais pas pourquoi il est parti hier soir, mais je ", "ne"),
        ("Wir haben gestern lange darüber gesprochen und wir h", "haben"),
        ("Вона сказала, що її брат живе у великому місті, і що ", "її"),
        ("Καλημέρα σας και καλη", "καλημέρα"),
    ],
)
def test_a_language_with_no_model_gets_only_the_files_words(text, own):
    found = [fold(word) for word in offers(text)]
    assert own in found
    assert all(word in fold(text) for word in found)


def test_names_do_not_make_english_foreign():
    assert "much" in offers("Xiomara Okonkwo, Siddharth Vaidyanathan, Zorblax: thank you very ")


@given(st.text("abth eIT'’-.,\n`яё1😀\0", max_size=30))
def test_offers_are_distinct_ranked_words_that_continue_the_typed_letters(text):
    predictor, draft, cursor = ask(text)
    found = predictor.complete(draft, cursor)
    words, chances = [fold(s.word) for s in found], [s.probability for s in found]
    assert len(set(words)) == len(words)
    assert all(word.startswith(fold(cursor.typed)) and word != fold(cursor.typed) for word in words)
    parts = [part for word in words for part in word.split("-")]
    assert all(len(split(part)) == 1 and is_word(part) for part in parts)
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1.001
