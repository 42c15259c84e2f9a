import pytest

from predicting import ghost

STOCK = "Please ask the Zorblax Quuxify Committee about it.\n\n" * 6


def test_the_rest_of_a_likely_word():
    assert ghost("It is a matter of national secu") == "security"


def test_a_phrase_goes_on_while_it_is_likely_and_stops_at_the_mark():
    assert ghost(STOCK + "Please ask the Zo") == "Zorblax Quuxify Committee about it"


@pytest.mark.parametrize(
    "text",
    [
        "I saw a ",
        "Thank you very mu$0ch",
        "We flew to londo",
        STOCK + "- ",
    ],
)
def test_nothing_when_unsure_or_in_the_way(text):
    assert ghost(text) is None


def test_the_threshold_moves_it():
    assert ghost("I saw a ", threshold=0)
    assert ghost("Thank you very ", threshold=1) is None


def test_spaces_and_later_lines_may_follow():
    assert ghost("Thank you very $0  \r\nMore text.").startswith("much")


def test_it_must_save_a_key():
    assert ghost("Thank you very muc") is None
    assert ghost("Thank you very muc", trailing_space=True) == "much "
    assert ghost("(Thank you very muc$0)", trailing_space=True) is None
