import pytest

from editors.promises import EditorWithPlugin
from editors.rig import eventually, type_until
from editors.steps import CHOICES, LESSON, await_ghost, await_list, await_text, start_file
from editors.vscode import shared


@pytest.fixture(scope="module")
def vscode(tmp_path_factory):
    with shared(tmp_path_factory) as editor:
        yield editor


@pytest.fixture
def configure(vscode):
    """Changes settings for one test."""
    changed = {}

    def change(settings):
        changed.update(settings)
        vscode.configure(settings)

    yield change
    vscode.configure(dict.fromkeys(changed))


class TestVSCode(EditorWithPlugin):
    @pytest.fixture
    def editor(self, vscode):
        return vscode


def assert_silent(vscode):
    assert vscode.answer() == "nothing"
    eventually(lambda: (vscode.ghost(), vscode.words()), ("", []))


@pytest.mark.parametrize(
    "suffix", [".txt", ".rst", ".tex", ".html", ".typ", ".qmd", ".Rmd", ".mdx", ".eml"]
)
def test_other_prose_is_helped(vscode, suffix):
    opening = "Subject: 2\n\n" if suffix == ".eml" else ""
    start_file(vscode, opening + LESSON, suffix)
    first = await_list(vscode)[0]
    vscode.press("Tab")
    vscode.type(". ")
    ghost = await_ghost(vscode)
    vscode.press("Tab")
    await_text(vscode, lambda text: text.endswith(f"Quorm {first}. Zorvath zhvi{ghost}"))


def test_the_list_gives_way_to_ghost_text(vscode):
    start_file(vscode)
    vscode.type("Zorvath zhvillendor ")
    assert vscode.answer() == "ghost text"
    eventually(vscode.ghost, lambda ghost: ghost.startswith("marnip"))
    assert vscode.words() == []


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize("delay", [0, 15, 40, 70])
def test_the_list_follows_the_last_key_at_any_speed(vscode, suffix, delay):
    start_file(vscode, LESSON, suffix)
    vscode.type("Quorm velbanik. Quorm vel", delay)
    eventually(vscode.words, lambda words: len(words) == 5 and set(words) < set(CHOICES))


def test_the_list_comes_back_after_backspace(vscode):
    start_file(vscode)
    await_list(vscode)
    vscode.press("Backspace")
    await_text(vscode, "Quorm ve")
    eventually(vscode.words, lambda words: words and words[0] in CHOICES)


def test_escape_closes_the_list_until_the_next_key(vscode):
    start_file(vscode)
    await_list(vscode)
    eventually(vscode.answer, "open list")
    vscode.press("Escape")
    eventually(vscode.answer, "words")
    vscode.press("Tab")
    await_text(vscode, "Quorm vel   ")


def test_ctrl_space_steps_into_the_list(vscode):
    start_file(vscode)
    words = await_list(vscode)
    for key in ("Control+Space", "ArrowDown", "Enter"):
        vscode.press(key)
    await_text(vscode, f"Quorm {words[1]} ")


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize(
    ("text", "typed"),
    [(LESSON, "Zorvath zhvi"), ("", "I drink tea"), ("Name\tAge\t", "Cit")],
    ids=["ghost text", "finished word", "cell"],
)
def test_ctrl_space_gives_a_list_where_none_comes_unasked(vscode, suffix, text, typed):
    start_file(vscode, text, suffix)
    vscode.type(typed, delay=0)
    vscode.press("Control+Space")
    start = typed.split()[-1]
    word = eventually(vscode.selected, lambda word: word.startswith(start))
    vscode.press("Enter")
    await_text(vscode, lambda text: text.endswith(f" {word} "))


def test_enter_chooses_in_a_list_from_the_palette(vscode):
    start_file(vscode, LESSON + "Quorm vel")
    vscode.command("Trigger Suggest")
    word = eventually(vscode.selected)
    vscode.press("Enter")
    await_text(vscode, f"Quorm {word} ")


@pytest.mark.parametrize("asked", [False, True])
def test_tab_takes_no_word_from_a_list_that_is_out_of_date(vscode, asked):
    start_file(vscode)
    await_list(vscode)
    if asked:
        vscode.press("Escape")
        vscode.press("Control+Space")
        eventually(vscode.words)
    vscode.burst("sta", "Tab", "2")
    await_text(vscode, "Quorm velsta    2")


def test_nor_from_the_list_that_a_space_opened(vscode):
    start_file(vscode)
    type_until(vscode, "Quorm ", vscode.selected, lambda word: word in CHOICES)
    vscode.burst("vel", "Tab", "2")
    await_text(vscode, "Quorm vel   2")


def test_nor_after_backspace(vscode):
    start_file(vscode)
    await_list(vscode)
    vscode.burst("Backspace", "Tab", "2")
    await_text(vscode, "Quorm ve    2")


@pytest.mark.parametrize("typed_out", [False, True])
def test_tab_takes_no_ghost_text_that_is_out_of_date(vscode, typed_out):
    start_file(vscode)
    ghost = await_ghost(vscode)
    keys = ghost.rstrip() if typed_out else "sta"
    vscode.burst(keys, "Tab", "2")
    await_text(vscode, f"Zorvath zhvi{keys}\t2".expandtabs(4))


@pytest.mark.parametrize("mode", ["insert", "replace"])
@pytest.mark.parametrize(
    ("rest", "typed", "result"),
    [
        ("dor", "Zorvath zhvi", "Zorvath zhvillen2dor"),
        ("marnip", "Quorm vel", "Quorm {} 2marnip"),
    ],
)
def test_a_word_from_the_list_fits_what_follows(vscode, configure, mode, rest, typed, result):
    configure({"editor.suggest.insertMode": mode})
    start_file(vscode, LESSON + rest)
    vscode.press("Home")
    vscode.type(typed)
    vscode.press("Control+Space")
    start = typed.split()[-1]
    first = eventually(vscode.selected, lambda word: word.startswith(start))
    vscode.press("Tab")
    vscode.type("2")
    await_text(vscode, result.format(first))


@pytest.mark.parametrize(("suffix", "pair"), [(".md", "()"), (".md", "[]"), (".html", '""')])
def test_ghost_text_shows_before_an_auto_paired_mark(vscode, suffix, pair):
    start_file(vscode, LESSON, suffix)
    vscode.type(pair[0])
    await_text(vscode, pair)
    ghost = await_ghost(vscode)
    vscode.press("Tab")
    vscode.type(f"{pair[1]} 2")
    await_text(vscode, f"{pair[0]}Zorvath zhvi{ghost}{pair[1]} 2")


@pytest.mark.parametrize("language", ["", "python", "js"])
def test_nothing_is_offered_in_a_code_block(vscode, language):
    start_file(vscode, f"{LESSON}```{language}\n")
    for keys in ("Zorvath zhvi", " = bo", " Quo"):
        vscode.type(keys)
        assert_silent(vscode)


def test_the_row_that_keeps_the_files_words_out_is_never_shown(vscode):
    start_file(vscode, "Forewords are forewords.\n\n" * 9, ".html")
    type_until(vscode, "Forew", vscode.ghost, lambda ghost: ghost.startswith("ords"))
    assert vscode.words() == []


def test_tab_moves_the_focus_if_it_is_set_to(vscode, configure):
    configure({"editor.tabFocusMode": True})
    start_file(vscode)
    await_list(vscode)
    vscode.press("Tab")
    vscode.page.wait_for_selector(".editor-instance .monaco-editor.focused", state="detached")
    await_text(vscode, "Quorm vel")


def test_ghost_text_can_be_had_alone(vscode, configure):
    quiet = {
        "editor.quickSuggestions": {"other": "off"},
        "editor.suggestOnTriggerCharacters": False,
    }
    configure({"[markdown]": quiet})
    start_file(vscode)
    for keys in ("Quorm ", "vel"):
        vscode.type(keys)
        assert vscode.answer() == "words"
    vscode.press("Tab")
    await_text(vscode, "Quorm vel   ")
    vscode.type("\n")
    await_ghost(vscode)


def test_so_can_the_list(vscode, configure):
    configure({"editor.inlineSuggest.enabled": False})
    start_file(vscode)
    type_until(vscode, "Zorvath zhvi", vscode.words, lambda words: words[:1] == ["zhvillendor"])
    vscode.press("Tab")
    eventually(vscode.words, lambda words: words and words[0].startswith("marnip"))


def test_a_data_file_is_not_served(vscode):
    start_file(vscode, LESSON, ".tsv", served=False)
    vscode.type("Zorvath zhvi")
    vscode.press("Control+Space")
    eventually(lambda: vscode.texts(".suggest-widget .message:visible"), ["No suggestions."])
    assert vscode.ghost() == ""


def test_the_quick_pick_shows_the_shared_words(vscode):
    vscode.open("hives.md")
    assert "bees" in vscode.open_similar("Honey harvest")


def test_the_status_bar_switches_predictions(vscode):
    start_file(vscode)
    vscode.page.locator('.statusbar-item[id^="foreword"] a').click()
    vscode.await_status("Foreword off")
    start_file(vscode, served=False)
    vscode.type("Zorvath zhvi")
    assert_silent(vscode)
    vscode.command("Foreword: Turn Predictions On or Off")
    start_file(vscode)
    await_ghost(vscode)


def test_restart_and_log(vscode):
    start_file(vscode)
    starts = vscode.log().count("Starting")
    vscode.command("Foreword: Restart Server")
    eventually(lambda: vscode.log().count("Starting"), starts + 1)
    start_file(vscode)
    await_ghost(vscode)
    assert "zhvi" not in vscode.log()
    vscode.command("Foreword: Show Log")
    eventually(
        lambda: "".join(vscode.texts(".output-view .view-line")), lambda log: "Answer" in log
    )


def test_an_untitled_file_is_helped(vscode):
    vscode.command("New Untitled Text File")
    vscode.page.wait_for_selector('.monaco-editor.focused[data-uri^="untitled"]')
    vscode.await_status("Predictions are on")
    vscode.page.keyboard.insert_text(LESSON)
    assert await_ghost(vscode).endswith(" ")


def test_the_source_control_box_is_helped(vscode):
    vscode.command("Source Control: Focus on Changes View")
    vscode.page.locator(".scm-editor .monaco-editor").click()
    vscode.page.keyboard.insert_text(LESSON.replace("\n\n", " "))
    await_list(vscode)
    vscode.type("\n")
    ghost = await_ghost(vscode)
    vscode.press("Tab")
    vscode.type(".")
    wanted = f"QuormvelZorvathzhvi{ghost.replace(' ', '')}."
    box = eventually(
        lambda: vscode.text(".scm-editor"), lambda text: text.endswith(f"{ghost.split()[-1]}.")
    )
    assert "".join(box.split()).endswith(wanted)
