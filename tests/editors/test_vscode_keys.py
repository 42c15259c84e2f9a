"""Keys keep their meaning: each test runs with Foreword and without, and wants the same text."""

import pytest

from editors.rig import eventually, type_until
from editors.spacing import take_word
from editors.steps import LESSON, await_ghost, await_list, await_text, start_file
from editors.vscode import EXTENSIONS, FOREWORD, shared


@pytest.fixture(scope="module", params=[[FOREWORD], []], ids=["with", "without"])
def vscode(request, tmp_path_factory):
    extensions = [*request.param, EXTENSIONS / "neighbours"]
    settings = {"[plaintext][latex]": {"editor.wordBasedSuggestions": "off"}}  # as Foreword has it
    with shared(tmp_path_factory, settings=settings, extensions=extensions) as editor:
        yield editor


only_with_foreword = pytest.mark.parametrize("vscode", [[FOREWORD]], ids=["with"], indirect=True)


def type_into_list(vscode):
    """Type "Quorm vel". With Foreword, its list is then open."""
    if vscode.has_foreword:
        await_list(vscode)
    else:
        vscode.type("Quorm vel")


def press(vscode, keys):
    for key in keys.split():
        vscode.press(key)


def await_row(vscode, typed, row):
    """Type, and wait for another provider's list to have `row` selected."""
    type_until(vscode, typed, vscode.selected, row)


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("Enter", "    Quorm vel\n    "),
        ("Shift+Enter", "    Quorm vel\n    "),
        ("Control+ArrowDown Enter", "    Quorm vel\n    "),
        ("Control+ArrowUp Enter", "    Quorm vel\n    "),
        ("ArrowDown Enter", "    Quorm vel\n    "),
        ("PageDown Enter", "    Quorm vel\n    "),
        ("ArrowUp 2", "2\n    Quorm vel"),
        ("ArrowLeft Enter", "    Quorm ve\n    l"),
        ("Delete Enter", "    Quorm vel\n    "),
        ("Backspace Enter", "    Quorm ve\n    "),
        ("Shift+Tab", "Quorm vel"),
        ("Period Space 2", "    Quorm vel. 2"),
    ],
)
def test_keys_pass_through_the_list(vscode, keys, result):
    start_file(vscode, LESSON + "    ", ".txt")
    type_into_list(vscode)
    press(vscode, keys)
    await_text(vscode, lambda text: f"\n{text}".endswith(f"\n{result}"))  # Some keys scroll.


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("Enter", "  - Quorm vel\n  - "),
        ("Control+Enter", "  - Quorm vel\n  - "),
        ("Shift+Tab", "- 2\n- Quorm vel"),
        ("Backspace", "  - Quorm ve"),
    ],
)
def test_another_extension_keeps_its_keys(vscode, keys, result):
    start_file(vscode, LESSON + "- 2\n  - ")
    type_into_list(vscode)
    press(vscode, keys)
    await_text(vscode, lambda text: text.endswith(result))


@pytest.mark.parametrize(("key", "result"), [("Tab", "\n  - "), ("Backspace", "")])
def test_it_keeps_them_in_a_new_list_item(vscode, key, result):
    start_file(vscode, LESSON + "- ")
    type_into_list(vscode)
    vscode.press("Enter")
    await_text(vscode, "- Quorm vel\n- ")
    vscode.press(key)
    await_text(vscode, f"- Quorm vel{result}")


@pytest.mark.parametrize("word", ["Name", "Date"])
def test_tab_after_a_finished_word_is_a_tab(vscode, word):
    start_file(vscode, "")
    vscode.type(word, delay=120)
    if vscode.has_foreword:
        assert vscode.answer() == "nothing"
        eventually(vscode.ghost, "")
    vscode.press("Tab")
    await_text(vscode, f"{word}    ")


@pytest.mark.parametrize("key", ["Enter", "Tab"])
@pytest.mark.parametrize(
    ("suffix", "typed", "row", "result"),
    [
        (".html", "div", "div", "<div></div>"),
        (".html", "Quorm em", "em", "Quorm <em></em>"),
        (".html", "p.note", "p.note", '<p class="note"></p>'),
        (".html", "Quorm <secti", "section", "Quorm <section"),
        (".tex", "Quorm \\subs", "subsection", "Quorm \\subsection"),
        (".tex", "Quorm veldu", "veldu", "Quorm \\item "),
        (".md", "Quorm [2](./hon", "honey.md", "Quorm [2](./honey.md)"),
    ],
)
def test_other_providers_keep_their_lists(vscode, suffix, typed, row, result, key):
    start_file(vscode, LESSON, suffix)
    await_row(vscode, typed, row)
    vscode.press(key)
    await_text(vscode, result)


def test_tab_moves_on_in_a_snippet(vscode):
    start_file(vscode, LESSON, ".tex")
    await_row(vscode, "pair", "pair")
    vscode.press("Enter")
    await_text(vscode, " / ")
    vscode.type("Quorm ")
    if vscode.has_foreword:
        eventually(vscode.selected)
    press(vscode, "Tab 2")
    await_text(vscode, "Quorm  / 2")


def test_the_arrows_choose_in_another_providers_list(vscode):
    start_file(vscode, LESSON, ".tex")
    await_row(vscode, "Quorm \\s", "section")
    press(vscode, "ArrowDown Enter")
    await_text(vscode, "Quorm \\subsection")


def test_escape_closes_another_providers_list_for_good(vscode):
    start_file(vscode, LESSON, ".tex")
    await_row(vscode, "Quorm v", "veldu")
    vscode.type("e")
    if vscode.has_foreword:
        eventually(vscode.answer, "open list")
    vscode.press("Escape")
    if vscode.has_foreword:
        eventually(vscode.answer, "words")
    vscode.press("Enter")
    await_text(vscode, "Quorm ve")


@only_with_foreword
@pytest.mark.parametrize("suffix", [".eml", ".typ", ".qmd", ".rmd", ".mdx"])
def test_a_language_that_another_extension_adds_is_helped(vscode, suffix):
    start_file(vscode, ("Subject: 2\n\n" if suffix == ".eml" else "") + LESSON, suffix)
    await_list(vscode)
    vscode.type(". ")
    assert await_ghost(vscode).endswith(" ")


@only_with_foreword
@pytest.mark.parametrize("mark", ["", "."])
@pytest.mark.parametrize("pause", [0, 25, 35, 45, 60])
def test_another_extensions_enter_takes_the_space_back(vscode, mark, pause):
    start_file(vscode, LESSON + "- ")
    phrase = take_word(vscode)
    vscode.type(f"{mark}\n", pause)
    await_text(vscode, f"- {phrase}{mark}\n- ")
