"""The trailing space in VS Code, where an extension's edits race with typing."""

import re

import pytest

from editors.rig import eventually
from editors.spacing import TrailingSpace, start_before, take_ghost, take_word
from editors.steps import LESSON, await_ghost, await_list, await_text, start_file
from editors.vscode import shared


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with shared(tmp_path_factory) as vscode:
        yield vscode


class TestTrailingSpace(TrailingSpace):
    pass


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ([", then, да."], ", then, да."),
        ([" then"], " then"),
        (["Enter", "2"], "\n2"),
        ([".", "Enter", "Enter", "2 ."], ".\n\n2 ."),
        ([",", "Backspace", "!"], "!"),
    ],
)
def test_keys_that_outrun_the_extension_are_all_kept(editor, keys, result):
    start_file(editor)
    first = await_list(editor)[0]
    editor.burst("Tab", *keys)
    await_text(editor, f"Quorm {first}{result}")


@pytest.mark.parametrize("delay", [0, 20, 35, 50, 80])
def test_so_are_keys_that_cross_its_edit(editor, delay):
    start_before(editor, "marnip")
    phrase = take_word(editor)
    editor.type("), 12 34 56 ", delay)
    await_text(editor, f"{phrase}), 12 34 56 marnip")


@pytest.mark.parametrize(("keys", "result"), [("2", " 2"), (", 2", ", 2"), (" 2", " 2")])
def test_one_word_of_ghost_text_brings_its_space(editor, keys, result):
    start_file(editor)
    await_ghost(editor)
    editor.burst("Control+ArrowRight", keys)
    await_text(editor, f"Zorvath zhvillendor{result}")


def test_ghost_text_is_taken_word_by_word(editor):
    start_file(editor)
    await_ghost(editor)
    editor.press("Control+ArrowRight")
    await_text(editor, "Zorvath zhvillendor ")
    eventually(editor.ghost, lambda ghost: ghost.startswith("marnip"))
    editor.press("Control+ArrowRight")
    await_text(editor, "Zorvath zhvillendor marnip ")
    editor.type(".")
    await_text(editor, "Zorvath zhvillendor marnip.")


def test_undo_takes_one_word_back_with_its_space(editor):
    start_file(editor)
    await_ghost(editor)
    editor.press("Control+ArrowRight")
    await_text(editor, "Zorvath zhvillendor ")
    editor.undo()
    await_text(editor, "Zorvath zhvi")


def test_undo_takes_a_mark_back_and_then_the_word(editor):
    start_file(editor)
    phrase = take_ghost(editor)
    editor.type(",")
    for text in (f"{phrase},", f"{phrase} "):
        await_text(editor, text)
        editor.undo()
    await_text(editor, "Zorvath zhvi")


def test_a_suggestion_follows_a_space_typed_out_of_habit(editor):
    start_file(editor)
    await_ghost(editor)
    editor.press("Control+ArrowRight")
    await_text(editor, "Zorvath zhvillendor ")
    editor.type(" ")
    assert editor.answer()
    await_text(editor, "Zorvath zhvillendor ")
    eventually(editor.ghost, lambda ghost: ghost.startswith("marnip"))


def test_the_space_stays_once_the_cursor_has_left_it(editor):
    start_file(editor)
    phrase = take_ghost(editor)
    editor.press("Home")
    editor.press("End")
    editor.type(": ")
    editor.answer()
    await_text(editor, f"{phrase} : ")


def test_a_closing_quote_is_not_paired(editor):
    start_file(editor, f'{LESSON}"Yes. ', ".html")
    phrase = take_ghost(editor)
    editor.type('" 2')
    await_text(editor, f'"Yes. {phrase}" 2')


@pytest.mark.parametrize(
    ("shown", "typed", "between"), [("¨", '"', ""), ('"', '"', ""), ('"', "ä", " ")]
)
def test_a_dead_key_counts_as_the_character_that_it_gives(editor, shown, typed, between):
    start_file(editor, f'{LESSON}"Yes. ')
    phrase = take_ghost(editor)
    keyboard = editor.page.context.new_cdp_session(editor.page)
    keyboard.send(
        "Input.imeSetComposition", {"text": shown, "selectionStart": 1, "selectionEnd": 1}
    )
    keyboard.send("Input.insertText", {"text": typed})
    await_text(editor, f'"Yes. {phrase}{between}{typed}')


@pytest.mark.parametrize("from_list", [False, True])
def test_each_of_several_cursors_has_its_space_taken_back(editor, from_list):
    start_file(editor, LESSON + "\n")
    editor.press("Control+Shift+ArrowUp")
    await_ghost(editor)
    if from_list:
        editor.press("Control+Space")
        eventually(editor.selected)
    editor.press("Tab")
    editor.type(", 2")
    await_text(editor, lambda text: re.fullmatch(r"(Zorvath zhvillendor( \w+)*, 2)\n\1", text))


def test_saving_waits_for_the_space_to_go(editor):
    start_file(editor)
    phrase = take_ghost(editor)
    editor.type(".")
    editor.press("Control+s")
    saved = editor.folder / editor.name()
    assert eventually(saved.read_text, lambda text: text.endswith(".")) == f"{LESSON}{phrase}."
