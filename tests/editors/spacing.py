"""The space that a taken word brings. The editors with a plugin inherit these tests."""

import pytest

from editors.rig import eventually, type_until
from editors.steps import CHOICES, LESSON, await_ghost, await_list, await_text, start_file


def take_ghost(editor):
    """Type "Zorvath zhvi" and take the ghost text. Returns the phrase, less its space."""
    ghost = await_ghost(editor)
    editor.press("Tab")
    return f"Zorvath zhvi{ghost}".rstrip()


def take_word(editor):
    """Type "Quorm vel" and take the list's first word. Returns the phrase, less its space."""
    first = await_list(editor)[0]
    editor.press("Tab")
    return f"Quorm {first}"


def start_before(editor, rest):
    """Open a file whose last line is `rest`, with the cursor before it."""
    start_file(editor, LESSON + rest)
    for _ in rest:
        editor.press("ArrowLeft")


either_way = pytest.mark.parametrize("take", [take_ghost, take_word])


class TrailingSpace:
    @either_way
    def test_a_taken_word_brings_its_space(self, editor, take):
        start_file(editor)
        phrase = take(editor)
        editor.type("2")
        await_text(editor, f"{phrase} 2")

    def test_the_next_suggestion_shows_at_once(self, editor):
        start_file(editor, LESSON + "".join(f"Quorm {word} brenquist.\n" for word in CHOICES) * 2)
        phrase = take_word(editor)
        eventually(editor.ghost, lambda ghost: ghost.startswith("brenquist"))
        editor.press("Tab")
        await_text(editor, lambda text: text.split("\n")[-1].startswith(f"{phrase} brenquist"))

    def test_the_next_list_shows_at_once(self, editor):
        start_file(editor)
        type_until(editor, "Quo", editor.ghost, "rm ")
        editor.press("Tab")
        first = eventually(editor.words, lambda words: words and words[0] in CHOICES)[0]
        editor.press("Tab")
        await_text(editor, f"Quorm {first} ")

    @pytest.mark.parametrize("mark", [*".,;:!?)]}”»…"])
    def test_a_closing_mark_takes_the_space_back(self, editor, mark):
        start_file(editor)
        phrase = take_ghost(editor)
        editor.type(f"{mark} 2")
        await_text(editor, f"{phrase}{mark} 2")

    @pytest.mark.parametrize("mark", ['"', "'", "*", "**", "_"])
    def test_so_does_a_mark_that_closes_an_open_one(self, editor, mark):
        start_file(editor, f"{LESSON}{mark}Yes. ")
        phrase = take_word(editor)
        editor.type(f"{mark} 2")
        await_text(editor, f"{mark}Yes. {phrase}{mark} 2")

    @pytest.mark.parametrize(
        ("before", "mark"),
        [("", '"'), ('"Yes." ', '"'), ("Don't. ", "'"), ("* ", "*"), ("a_b. ", "_")],
    )
    def test_an_opening_mark_keeps_the_space(self, editor, before, mark):
        start_file(editor, LESSON + before)
        phrase = take_word(editor)
        editor.type(f"{mark}2")
        await_text(editor, f"{before}{phrase} {mark}2")

    @either_way
    def test_a_line_break_takes_the_space_back(self, editor, take):
        start_file(editor)
        phrase = take(editor)
        editor.type("\n2")
        await_text(editor, f"{phrase}\n2")

    @either_way
    def test_a_space_typed_out_of_habit_is_not_doubled(self, editor, take):
        start_file(editor)
        phrase = take(editor)
        editor.type(" 2")
        await_text(editor, f"{phrase} 2")

    @pytest.mark.parametrize("keys", [" ,", "  \n2", "2 , 3 ."])
    def test_a_space_that_the_writer_typed_stays(self, editor, keys):
        start_file(editor)
        phrase = take_ghost(editor)
        editor.type(keys)
        await_text(editor, phrase + (keys if keys.startswith(" ") else f" {keys}"))

    def test_a_space_that_was_deleted_and_typed_again_stays(self, editor):
        start_file(editor)
        phrase = take_ghost(editor)
        editor.press("Backspace")
        editor.type(" !")
        await_text(editor, f"{phrase} !")

    @pytest.mark.parametrize(
        ("keys", "between"), [("", " "), (",", ", "), (", ", ", "), (" ", " ")]
    )
    def test_one_space_stays_before_a_following_word(self, editor, keys, between):
        start_before(editor, "marnip")
        phrase = take_word(editor)
        editor.type(f"{keys}2 ")
        await_text(editor, f"{phrase}{between}2 marnip")

    @pytest.mark.parametrize("rest", [" message", ")", ", then"])
    def test_no_space_comes_before_a_space_or_a_closing_mark(self, editor, rest):
        start_before(editor, rest)
        phrase = take_ghost(editor)
        editor.type("2")
        await_text(editor, f"{phrase}2{rest}")

    @pytest.mark.parametrize(
        ("take", "typed"), [(take_ghost, "Zorvath zhvi"), (take_word, "Quorm vel")]
    )
    def test_undo_restores_what_was_typed(self, editor, take, typed):
        start_file(editor)
        await_text(editor, f"{take(editor)} ")
        editor.undo()
        await_text(editor, typed)
