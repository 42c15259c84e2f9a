import pytest

from editors.helix import Helix
from editors.promises import EveryEditor
from editors.rig import eventually, type_until
from editors.steps import PERSONAL, PERSONAL_REDACTED, await_list, await_text, start_file


@pytest.fixture
def helix(launch):
    return launch(Helix)


class TestHelix(EveryEditor):
    @pytest.fixture
    def editor(self, helix):
        return helix


@pytest.mark.parametrize("suffix", [".eml", ".typ", ".html", ".qmd", ".Rmd", ".mdx", ".adoc"])
def test_it_helps_in(helix, suffix):
    start_file(helix, suffix=suffix)
    await_list(helix)


def test_personal_data_is_redacted_and_undone_in_one_step(helix):
    start_file(helix, PERSONAL)
    helix.act("Redact personal data in this file")
    eventually(helix.screen, lambda screen: "Redacted 1 postcode, 1 name and 1 phone" in screen)
    await_text(helix, PERSONAL_REDACTED.strip())
    helix.undo()
    await_text(helix, PERSONAL.strip())


# These type one letter: Helix does not ask again for letters typed while it waits for an answer.
def test_a_finished_word_gets_no_list_and_enter_breaks_the_line(helix):
    start_file(helix, "I drink te")
    helix.type("a")
    assert helix.answer() == "nothing"
    helix.type("\n2")
    await_text(helix, "I drink tea\n2")


def test_a_list_can_be_asked_for_at_a_finished_word(helix):
    start_file(helix, "I drink te")
    helix.type("a")
    assert helix.answer() == "nothing"
    helix.press("C-x")
    eventually(helix.words, lambda words: "team" in words)


@pytest.mark.parametrize(
    ("typed", "rest", "word", "whole"),
    [
        ("For more inf", "tion", "information", "For more information"),
        ("Thank you very mu", "indeed", "much", "Thank you very much indeed"),
    ],
)
def test_a_word_fits_the_text_after_the_cursor(helix, typed, rest, word, whole):
    start_file(helix, typed[:-1] + rest)
    for _ in rest:
        helix.press("ArrowLeft")
    type_until(helix, typed[-1], helix.words, lambda words: words[:1] == [word])
    helix.accept_word()
    helix.leave_insert_mode()
    await_text(helix, whole)
