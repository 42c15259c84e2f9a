import re
import subprocess

import pytest

from editors.rig import eventually
from editors.steps import PERSONAL, PERSONAL_REDACTED, await_text, start_file
from editors.vscode import shared

COLUMN = "N1 9GU a\nE1 4NS b\nM1 1AE c\nB1 1BB d\nW1 2AB e"
COLUMN_REDACTED = "N1 a\nE1 b\nM1 c\nB1 d\nW1 2AB e"
PREVIEW = ".bulk-edit-panel"
CHANGES = f"{PREVIEW} .monaco-list-row:has(.textedit)"
READ_ONLY = "Foreword: Nothing was redacted, because the editor is read-only."


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    settings = {"files.readonlyInclude": {"**/*.locked.*": True}}
    with shared(tmp_path_factory, settings=settings) as editor:
        yield editor


@pytest.fixture
def vscode(editor):
    editor.forget_messages()
    return editor


def start(vscode, text, suffix=".md"):
    start_file(vscode, text, suffix, served=suffix.endswith(".md"))


def select_column(vscode):
    """The postcodes of the first four lines."""
    vscode.press("Control+Home")
    for direction in ["Down"] * 3 + ["Right"] * 6:
        vscode.run(f"cursorColumnSelect{direction}")


def choose(vscode, rows, title):
    """With the keys, since a menu ignores the mouse for a moment after it opens."""
    found = eventually(lambda: vscode.texts(rows), lambda found: title in "".join(found))
    for _ in found:
        if title in "".join(vscode.texts(f"{rows}.focused")):
            vscode.press("Enter")
            return [row.strip() for row in found if "Redact" in row]
        vscode.press("ArrowDown")
    pytest.fail(f"{title} cannot be chosen")


def act(vscode, title):
    vscode.press("Control+.")
    choose(vscode, ".action-widget .monaco-list-row", title)


def use_menu(vscode, title):
    """Returns the titles that redact."""
    vscode.press("Shift+F10")
    return choose(vscode, ".monaco-menu .action-item", title)


def await_preview(vscode, count=3):
    eventually(vscode.page.locator(CHANGES).count, count)
    return vscode.page.locator(CHANGES)


def preview(vscode, suffix=".md"):
    start(vscode, PERSONAL, suffix)
    vscode.command("Foreword: Redact Personal Data")
    return await_preview(vscode)


def press_button(vscode, title):
    vscode.page.locator(f"{PREVIEW} .monaco-button", has_text=title).click()


def await_message(vscode):
    """The only outcome that is told. The offer of the large model has no colon after the name."""
    (message,) = eventually(lambda: re.findall("Foreword: .*", vscode.messages()))
    return message


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_the_palette_takes_the_whole_file_of_any_type(vscode, suffix):
    start(vscode, '["Ann", "WC1E 7HX"]\n', suffix)
    vscode.press("Shift+ArrowLeft")
    vscode.redact()
    await_text(vscode, '["Ann", "WC1E"]')
    assert "Redacted 1 postcode in draft" in await_message(vscode)
    assert vscode.texts(".monaco-editor-overlaymessage") == []


def test_the_code_action_takes_a_column(vscode):
    start(vscode, COLUMN)
    select_column(vscode)
    act(vscode, "Redact postcodes in the selection")
    await_text(vscode, COLUMN_REDACTED)
    assert await_message(vscode) == "Foreword: Redacted 4 postcodes in the 4 selections."


def test_the_code_action_is_offered_when_only_another_selection_has_a_postcode(vscode):
    start(vscode, "N1 9GU\nE1 4NS\nnothing")
    vscode.run("editor.action.insertCursorAbove")
    vscode.press("Shift+Home")
    act(vscode, "Redact postcodes in the selection")
    await_text(vscode, "N1 9GU\nE1\nnothing")


@pytest.mark.parametrize("suffix", [".md", ".csv", ".json", ".log"])
def test_the_context_menu_takes_the_selections_or_else_the_file(vscode, suffix):
    start(vscode, COLUMN, suffix)
    select_column(vscode)
    titles = use_menu(vscode, "Redact Postcodes")
    assert titles == ["Redact Postcodes in Selection", "Redact Personal Data in Selection"]
    await_text(vscode, COLUMN_REDACTED)
    vscode.press("Control+End")
    titles = use_menu(vscode, "Redact Postcodes")
    assert titles == ["Redact Postcodes in File", "Redact Personal Data in File"]
    await_text(vscode, COLUMN_REDACTED.replace("W1 2AB", "W1"))


def test_the_context_menu_takes_personal_data_in_the_selection(vscode):
    start(vscode, PERSONAL, ".log")
    vscode.press("Shift+ArrowUp")
    use_menu(vscode, "Redact Personal Data in Selection")
    await_preview(vscode, 2)
    press_button(vscode, "Apply")
    await_text(vscode, PERSONAL_REDACTED.replace("[name 1]", "Lee").strip())


def test_a_selection_command_needs_a_selection(vscode):
    start(vscode, COLUMN)
    vscode.run("foreword.redactInSelection")
    assert "no text is selected" in await_message(vscode)
    assert vscode.text() == COLUMN


def assert_left_alone(vscode, editor=".editor-instance"):
    for command in ("foreword.redact", "foreword.redactPersonal", "foreword.redactPostcodes"):
        vscode.run(command)
        assert await_message(vscode) == READ_ONLY
        assert vscode.text(editor) == COLUMN
        vscode.forget_messages()


@pytest.mark.parametrize("suffix", [".locked.md", ".locked.json"])
def test_a_file_that_a_setting_makes_read_only_is_left_alone(vscode, suffix):
    start(vscode, COLUMN, suffix)
    assert_left_alone(vscode)
    vscode.redact()
    assert await_message(vscode) == READ_ONLY


def test_an_editor_that_is_read_only_for_the_session_is_left_alone(vscode):
    start(vscode, COLUMN)
    vscode.run("workbench.action.files.setActiveEditorReadonlyInSession")
    assert_left_alone(vscode)
    vscode.run("editor.action.codeAction", {"kind": "refactor.rewrite", "apply": "first"})
    vscode.run("workbench.action.files.setActiveEditorWriteableInSession")
    vscode.run("foreword.redactPostcodes")
    assert "Redacted 5 postcodes" in await_message(vscode)


def test_only_the_working_side_of_a_diff_is_redacted(vscode):
    file = vscode.folder / "tracked.md"
    file.write_text(COLUMN)
    subprocess.run(["git", "add", file], cwd=vscode.folder, check=True)
    file.write_text(f"{COLUMN}!")
    vscode.configure({"diffEditor.useInlineViewWhenSpaceIsLimited": False})
    vscode.open(file.name)
    vscode.run("git.refresh")
    vscode.run("git.openChange")
    vscode.page.locator(".editor.original .view-line").first.click()
    assert_left_alone(vscode, ".editor.original")
    vscode.page.locator(".editor.modified .view-line").first.click()
    vscode.run("foreword.redact")
    assert "Redacted 5 postcodes" in await_message(vscode)


def test_a_read_only_file_system_is_left_alone(vscode):
    file = vscode.folder / "staged.md"
    file.write_text(COLUMN)
    subprocess.run(["git", "add", file], cwd=vscode.folder, check=True)
    vscode.open(file.name)
    vscode.open_staged(file.name)
    vscode.page.wait_for_selector('.monaco-editor.focused[data-uri^="git:"]')
    assert_left_alone(vscode)


def test_the_focus_may_be_in_the_commit_box(vscode):
    start(vscode, COLUMN)
    vscode.run("workbench.view.scm")
    vscode.page.locator(".scm-editor .view-lines").click()
    vscode.redact()
    assert "Redacted 5 postcodes" in await_message(vscode)


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_one_press_applies_the_preview_and_one_undoes_it(vscode, suffix):
    preview(vscode, suffix)
    assert vscode.text() == PERSONAL
    assert vscode.page.locator(f"{PREVIEW} input:not(:checked)").count() == 0
    press_button(vscode, "Apply")
    await_text(vscode, PERSONAL_REDACTED.strip())
    assert "Redacted 1 postcode, 1 name and 1 phone number in" in await_message(vscode)
    vscode.open(vscode.name(), served=False)
    vscode.undo()
    await_text(vscode, PERSONAL.strip())


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_the_preview_applies_after_a_look_at_its_diff(vscode, suffix):
    preview(vscode, suffix).first.click()
    eventually(lambda: vscode.text(".editor.modified"), lambda text: PERSONAL_REDACTED in text)
    press_button(vscode, "Apply")
    assert "Redacted 1 postcode, 1 name and 1 phone number in" in await_message(vscode)
    await_text(vscode, PERSONAL_REDACTED.strip())


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_the_preview_applies_after_its_file_was_closed(vscode, suffix):
    preview(vscode, suffix)
    name = vscode.name()
    vscode.run("workbench.action.closeActiveEditor")
    press_button(vscode, "Apply")
    assert "Redacted 1 postcode, 1 name and 1 phone number in" in await_message(vscode)
    vscode.open(name, served=False)
    await_text(vscode, PERSONAL_REDACTED.strip())


def test_the_code_action_opens_the_preview_and_discard_changes_nothing(vscode):
    start(vscode, PERSONAL)
    act(vscode, "Redact personal data in this file")
    await_preview(vscode)
    press_button(vscode, "Discard")
    assert "Nothing was redacted, because the change was not accepted" in await_message(vscode)
    assert vscode.text() == PERSONAL
    assert vscode.page.locator(".tab.active.dirty").count() == 0


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_a_part_is_not_called_the_whole(vscode, suffix):
    preview(vscode, suffix).first.locator("input").click()
    press_button(vscode, "Apply")
    assert "you left out 1 of the 3 changes" in await_message(vscode)
    await_text(vscode, PERSONAL_REDACTED.replace("[name 1]", "Lee").strip())


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_typing_ends_the_preview_and_harms_nothing(vscode, suffix):
    preview(vscode, suffix)
    vscode.open(vscode.name(), served=False)
    vscode.press("Control+Home")
    vscode.type("12")
    press_button(vscode, "Apply")
    vscode.page.locator(".monaco-dialog-box .monaco-button", has_text="OK").click()
    assert "because the text changed" in await_message(vscode)
    assert vscode.text() == f"12{PERSONAL}"


def test_another_command_does_not_take_the_file_from_the_preview(vscode):
    preview(vscode, ".log")
    vscode.open(vscode.name(), served=False)
    vscode.press("Shift+ArrowLeft")
    vscode.run("foreword.redactInSelection")
    assert "No postcodes in the selection" in await_message(vscode)
    vscode.forget_messages()
    press_button(vscode, "Apply")
    assert "Redacted 1 postcode, 1 name" in await_message(vscode)
