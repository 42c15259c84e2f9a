import random
import unicodedata

import pytest

from foreword.text.tokens import HIDDEN, NUMBER, OPAQUE, PARAGRAPH, fold, is_word, tokenize, tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello, world!", "Hello , world !"),
        ("don't don’t rock'n'roll dogs' 'tis", "don't don't rock'n'roll dogs ” “ tis"),
        ("Привет, ёж. Ελλάδα हिन्दी שלום", "Привет , ёж . Ελλάδα हिन्दी שלום"),
        ('He said "no" («нет»)', "He said “ no ” ( “ нет ” )"),
        ("well-known - yes -- no—so", "well - known — yes — no — so"),
        ("Wait... what?!", "Wait … what ?"),
        ("за́мок soft\u00adhyphen", "замок softhyphen"),
        ("one\x00two\x1a \ufeffthree\u00a0four", "one two three four"),
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("iPhone McDonald NASA", "iPhone McDonald NASA"),
    ],
)
def test_words_and_marks(text, expected):
    assert tokens(text) == expected.split()


@pytest.mark.parametrize(
    "number",
    ["7", "3.14", "1,000,000", "16/12/1961", "14:28", "2020-01-31", "21st", "1990s", "5-й"],
)
def test_a_number_is_one_token(number):
    assert tokens(f"({number}).") == ["(", NUMBER, ")", "."]


@pytest.mark.parametrize(
    "chunk",
    [
        *(HIDDEN, "ann@example.org", "https://example.org/a", "example.org", "/usr/bin", "WC1E"),
        *("snake_case", "hunter2", "Tr0ub4dor&3", "xKqPzRtWm", "a" * 50, "@ann"),
    ],
)
def test_addresses_and_keys_are_not_words(chunk):
    assert tokens(f"({chunk}).") == ["(", OPAQUE, ")", "."]


def test_each_line_of_prose_is_a_paragraph():
    assert tokenize("One.\n \nTwo\n") == [PARAGRAPH, "One", ".", PARAGRAPH, "Two"]


def test_only_words_are_words():
    assert list(filter(is_word, tokenize("Да, 5 f*ck a@b.c — so…"))) == ["Да", "so"]


@pytest.mark.parametrize(
    "spellings", ["Don't DON’T", "Ёлка елка", "Café CAFE\u0301", "Straße STRASSE", "ΟΔΟΣ οδος"]
)
def test_spellings_of_a_word_fold_alike(spellings):
    assert len(set(map(fold, spellings.split()))) == 1


def test_composed_and_decomposed_accents_give_the_same_tokens():
    chance = random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices("aéÉñйЁж1 .-'(_@", k=chance.randrange(9)))
        assert tokens(unicodedata.normalize("NFD", text)) == tokens(text), text
