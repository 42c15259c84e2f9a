from contextlib import closing

import pytest

from editors.promises import EditorWithPlugin
from editors.rig import environment, eventually, type_until
from editors.steps import LESSON, await_ghost, await_list, await_text, make_workspace, start_file
from editors.vscode import VSCode


@pytest.fixture(scope="module")
def vscode(tmp_path_factory):
    """Shared, as it takes seconds to start: each test writes in a file of its own."""
    parent = tmp_path_factory.mktemp("vscode")
    with closing(VSCode(make_workspace(parent), environment(parent / "home"))) as editor:
        yield editor


class TestVSCode(EditorWithPlugin):
    @pytest.fixture
    def editor(self, vscode):
        return vscode


def suggestions(vscode):
    return eventually(lambda: (vscode.ghost(), vscode.words()), lambda _: True, steady=1)


@pytest.mark.parametrize("suffix", [".txt", ".rst", ".tex"])
def test_other_prose_is_helped(vscode, suffix):
    start_file(vscode, LESSON, suffix)
    ghost = await_ghost(vscode)
    vscode.press("Tab")
    await_text(vscode, f"Zorvath zhvi{ghost}")


def test_the_list_gives_way_to_ghost_text(vscode):
    start_file(vscode)
    type_until(
        vscode, "Zorvath zhvillendor ", vscode.ghost, lambda ghost: ghost.startswith("marnip")
    )
    eventually(vscode.words, [], steady=0.5)


def test_ctrl_space_steps_into_the_list(vscode):
    start_file(vscode)
    await_list(vscode)
    vscode.press("Control+Space")
    vscode.page.wait_for_selector(".suggest-widget .monaco-list-row.focused")
    vscode.press("Enter")
    await_text(vscode, "Zorvath zhvillendor !")


def test_nothing_is_offered_in_a_code_block(vscode):
    start_file(vscode, LESSON + "```\n")
    vscode.type("Zorvath bo")
    assert suggestions(vscode) == ("", [])


def test_tab_stays_tab_in_a_data_file(vscode):
    start_file(vscode, LESSON, ".tsv", served=False)
    vscode.type("Zorvath zhvi")
    assert suggestions(vscode) == ("", [])


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_redaction_works_in_any_file(vscode, suffix):
    start_file(vscode, '["Ann", "WC1E 7HX"]\n', suffix, served=False)
    vscode.redact()
    await_text(vscode, '["Ann", "WC1E"]')


def test_the_quick_pick_shows_the_shared_words(vscode):
    vscode.open("hives.md")
    assert "bees" in vscode.open_similar("Honey harvest")


def test_the_status_bar_switches_predictions(vscode):
    start_file(vscode)
    vscode.page.locator('.statusbar-item[id^="foreword"] a').click()
    vscode.await_status("Foreword off")
    start_file(vscode, served=False)
    vscode.type("Zorvath zhvi")

    def suggestions_after_a_key():
        vscode.press("Backspace")
        vscode.type("i")
        return suggestions(vscode)

    eventually(suggestions_after_a_key, ("", []))
    vscode.command("Foreword: Turn Predictions On or Off")
    start_file(vscode)
    await_ghost(vscode)


def test_restart_and_log(vscode):
    vscode.command("Foreword: Restart Server")
    vscode.command("Foreword: Show Log")
    lines = ".output-view .view-line"
    eventually(lambda: "".join(vscode.texts(lines)), lambda log: log.count("Starting") >= 2)
    start_file(vscode)
    await_ghost(vscode)


def test_an_untitled_file_is_helped(vscode):
    vscode.command("New Untitled Text File")
    vscode.page.wait_for_selector('.monaco-editor.focused[data-uri^="untitled"]')
    vscode.page.keyboard.insert_text(LESSON)
    await_ghost(vscode)


def test_the_source_control_box_is_helped(vscode):
    vscode.command("Source Control: Focus on Changes View")
    vscode.page.locator(".scm-editor .monaco-editor").click()
    vscode.page.keyboard.insert_text(LESSON.replace("\n\n", " "))
    await_ghost(vscode)
