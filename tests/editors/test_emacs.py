"""Emacs stands for the editors without a plugin, in which Enter takes a word from any list."""

import pytest

from editors.emacs import Emacs
from editors.rig import eventually
from editors.steps import PERSONAL, PERSONAL_REDACTED, await_text, start_file


@pytest.fixture
def emacs(launch):
    emacs = launch(Emacs)
    start_file(emacs, "", ".txt")
    return emacs


def test_a_finished_word_gets_no_list_and_enter_breaks_the_line(emacs):
    emacs.type("I drink tea")
    assert emacs.answers("I drink tea") == [0]  # A second request would count as asking.
    emacs.type("\n2")
    await_text(emacs, "I drink tea\n2")


def test_an_open_list_closes_when_the_word_is_finished(emacs):
    emacs.type("I drink mil")
    eventually(emacs.words)
    emacs.type("k")
    assert emacs.answers("I drink milk") == [0]
    emacs.type("\n2")
    await_text(emacs, "I drink milk\n2")


def test_an_unfinished_word_gets_a_list(emacs):
    emacs.type("For more inform")
    assert emacs.answers("For more inform") != [0]
    first = eventually(emacs.words, lambda words: "information" in words, steady=0.3)[0]
    emacs.type("\n.")
    await_text(emacs, f"For more {first}.")


def test_a_list_can_be_asked_for_at_a_finished_word(emacs):
    emacs.type("I drink tea")
    assert emacs.answers("I drink tea") == [0]
    emacs.press("M-x")
    emacs.type("completion-at-point\n")  # company-complete would reuse the empty answer.
    eventually(emacs.screen, lambda screen: "teaching" in screen)


@pytest.mark.parametrize(
    ("key", "text", "told"),
    [("y", PERSONAL_REDACTED, "Redacted 1 postcode, 1 name"), ("n", PERSONAL, "Nothing was")],
    ids=["accepted", "declined"],
)
def test_personal_data_is_redacted_if_the_writer_agrees(launch, key, text, told):
    emacs = launch(Emacs)
    start_file(emacs, PERSONAL, ".txt")
    emacs.press("M-x")
    emacs.type("eglot-code-actions\n")
    eventually(emacs.screen, lambda screen: "Pick an action" in screen)
    emacs.type("Redact pe\t\n")
    eventually(emacs.screen, lambda screen: "(y or n)" in screen)
    emacs.type(key)
    eventually(emacs.screen, lambda screen: told in screen)
    await_text(emacs, text.strip())
