import pytest

from foreword.text.markup import Markup
from predicting import ghost, is_quiet


@pytest.mark.parametrize(
    "text",
    [
        *("I drink tea", "- milk", "- milk\n- tea", "- jam", "- pen", "Name", "Total", "Hi Ann"),
        *("# Plan", "We have been thinking about buying a car", "We went to the", "- сок", "Имя"),
    ],
)
def test_a_finished_word_gets_nothing_unasked(text):
    assert is_quiet(text)
    assert ghost(text, trailing_space=True) is None


@pytest.mark.parametrize(
    "text",
    ["", "I drink ", "I drink cof", "Thank you for your inf", "Yes, a", "Ottoline left. Ask Otto"],
)
def test_an_unfinished_word_is_helped(text):
    assert not is_quiet(text)


@pytest.mark.parametrize("text", ["Name\tTown\nAnnab", "Name\tTown\r\nAnn\t", "Name\tAddr"])
def test_tab_separated_cells_get_nothing_unasked(text):
    assert is_quiet(text, markup=Markup.PLAIN)


@pytest.mark.parametrize("text", ["\tThank you very m", "1.2\tThank you very m"])
def test_a_tab_that_indents_makes_no_cell(text):
    assert not is_quiet(text, markup=Markup.PLAIN)
