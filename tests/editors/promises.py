"""What a writer can count on with no settings. Each editor's tests inherit these."""

import pytest

from editors.rig import eventually, type_until
from editors.steps import (
    CHOICES,
    LETTER,
    LETTER_REDACTED,
    await_ghost,
    await_list,
    await_text,
    start_file,
)


def trimmed(text):
    """The lines, less their last spaces, which Helix drops at a line break."""
    return [line.rstrip(" ") for line in text.split("\n")]


class EveryEditor:
    def test_fast_typing_arrives_intact(self, editor):
        start_file(editor)
        await_list(editor)  # The server is awake.
        start = "Quorm vel"
        rest = "corin, don’t stop: a well-known 🙂 day; привет, как дела? \nZorvath \nHello world."
        editor.type(rest)
        await_text(editor, lambda text: trimmed(text) == trimmed(start + rest))

    def test_a_word_is_accepted_from_the_list(self, editor):
        start_file(editor)
        first = await_list(editor)[0]
        editor.accept_word()
        editor.type(",")
        await_text(editor, f"Quorm {first},")

    def test_a_space_opens_the_list_and_enter_still_breaks_the_line(self, editor):
        start_file(editor)
        type_until(editor, "Quorm ", editor.words, lambda words: words and words[0] in CHOICES)
        editor.type("\n2")
        await_text(editor, lambda text: trimmed(text) == ["Quorm", "2"])

    @pytest.mark.parametrize("marker", ["- ", "1. "])
    def test_tab_after_a_list_marker_inserts_no_word(self, editor, marker):
        start_file(editor, "- Zorvath\n1. Zorvath\n" * 8 + "\n\n")
        editor.type(marker)
        assert editor.answer() == "nothing"
        editor.press("Tab")
        editor.type("2")
        await_text(editor, lambda text: text.split()[-2:] == [marker.strip(), "2"])

    def test_redaction_after_an_emoji_is_undone_in_one_step(self, editor):
        start_file(editor, LETTER)
        editor.redact()
        await_text(editor, LETTER_REDACTED.strip())
        editor.undo()
        await_text(editor, LETTER.strip())

    def test_a_similar_document_opens(self, editor):
        editor.open("hives.md")
        row = editor.open_similar("Honey harvest")
        assert "%" in row
        assert "honey.md" in row
        eventually(editor.name, "honey.md")


class EditorWithPlugin(EveryEditor):
    def test_tab_accepts_the_ghost_text(self, editor):
        start_file(editor)
        ghost = await_ghost(editor)
        editor.press("Tab")
        await_text(editor, f"Zorvath zhvi{ghost}")

    def test_the_arrows_move_through_the_text_while_the_list_is_open(self, editor):
        start_file(editor)
        await_list(editor)
        editor.press("ArrowUp")
        editor.type("2")
        await_text(editor, "2\nQuorm vel")
