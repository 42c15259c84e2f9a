"""Taking suggestions in Neovim, beyond what it shares with VS Code."""

import pytest

from editors.neovim import PLUGIN, Neovim
from editors.neovim_setups import AUTO_PAIRS
from editors.rig import eventually
from editors.spacing import TrailingSpace, start_before, take_ghost, take_word
from editors.steps import CHOICES, LESSON, await_ghost, await_list, await_text, start_file

# The list is Neovim's menu at first, and a floating window once a mapping could see that menu.
LISTS = {"menu": "", "float": AUTO_PAIRS}
CHAIN = LESSON + "".join(f"Quorm {word} brenquist.\n" for word in CHOICES) * 2


@pytest.fixture
def neovim(launch):
    return launch(Neovim)


@pytest.fixture(params=LISTS)
def either_list(request, launch):
    return launch(Neovim, f"{PLUGIN}\n{LISTS[request.param]}")


def last_line(neovim):
    return neovim.text().split("\n")[-1]


class TestNeovim(TrailingSpace):
    @pytest.fixture
    def editor(self, neovim):
        return neovim


def test_a_mapped_tab_is_left_alone(launch):
    neovim = launch(Neovim, f"{PLUGIN}\nvim.keymap.set('i', '<Tab>', '1')")
    start_file(neovim)
    await_ghost(neovim)
    neovim.keys("<Tab>")
    await_text(neovim, "Zorvath zhvi1")
    assert neovim.accept_key() == "<C-l>"
    start_file(neovim)
    ghost = await_ghost(neovim)
    neovim.keys("<C-l>")
    await_text(neovim, f"Zorvath zhvi{ghost}")


def test_a_tab_that_is_mapped_to_step_into_menus_steps_into_the_list(launch):
    mapping = "inoremap <expr> <Tab> pumvisible() ? '<C-n>' : '<Tab>'"
    neovim = launch(Neovim, f'{PLUGIN}\nvim.cmd("{mapping}")')
    start_file(neovim)
    words = await_list(neovim)
    neovim.type("\t\t.")
    await_text(neovim, f"Quorm {words[1]}.")


def test_the_users_own_key_accepts(launch):
    neovim = launch(Neovim, f"{PLUGIN}\nvim.keymap.set('i', '<C-f>', '<Plug>(foreword-accept)')")
    start_file(neovim, suffix=".txt")
    await_ghost(neovim)
    neovim.keys("<Tab>")
    await_text(neovim, "Zorvath zhvi\t")
    assert neovim.accept_key() == "<C-F>"
    start_file(neovim)
    ghost = await_ghost(neovim)
    neovim.keys("<C-f>")
    await_text(neovim, f"Zorvath zhvi{ghost}")
    neovim.keys("<CR>")
    first = await_list(neovim)[0]
    neovim.keys("<C-f>,")
    assert last_line(neovim) == f"Quorm {first},"


@pytest.mark.parametrize(("keys", "typed"), [("xx", "zhvixx"), ("<BS>", "zhv"), ("<C-v>", "zhvi")])
def test_tab_typed_ahead_of_the_server_never_takes_an_old_suggestion(neovim, keys, typed):
    start_file(neovim, suffix=".txt")
    await_ghost(neovim)
    neovim.keys(f"{keys}<Tab>")
    await_text(neovim, f"Zorvath {typed}\t")


@pytest.mark.parametrize("keys", ["<Esc>", "<C-c>", "<Left>", "<C-o>:new<CR>"])
def test_nothing_stays_on_show(either_list, keys):
    neovim = either_list
    start_file(neovim)
    options = neovim.nvim.eval("&completeopt")
    await_ghost(neovim)
    assert neovim.words()
    buffer = neovim.nvim.current.buffer
    neovim.keys(keys)
    assert neovim.words() == []
    assert neovim.nvim.api.buf_get_extmarks(buffer, -1, 0, -1, {"type": "virt_text"}) == []
    assert (buffer.options["completeopt"] or options) == options


def test_tabs_write_the_same_phrase_at_any_speed(either_list):
    neovim, phrases = either_list, []
    for strokes in (["<Tab>", "<Tab>", "<Tab>", "."], ["<Tab><Tab><Tab>."]):
        start_file(neovim, CHAIN)
        await_list(neovim)
        for keys in strokes:
            neovim.keys(keys)
            neovim.settle()
        phrases.append(last_line(neovim))
        neovim.keys("<Esc>")
    assert phrases[0] == phrases[1]
    assert phrases[0].split()[2] == "brenquist"
    assert len(phrases[0].split()) > 3


@pytest.mark.parametrize("take", ["<Tab>", "<C-l>", "<C-n>", "<C-n><C-y>"])
def test_the_space_is_right_in_a_burst(either_list, take):
    neovim = either_list
    for keys, rest in [
        (", 2", ", 2"),
        (" 2", " 2"),
        ("2", " 2"),
        ("  ,", "  ,"),
        ("<CR>2", "\n2"),
        ("(2)", " (2)"),
        ("<C-v>,", " ,"),
        ("<Esc>", ""),
        (" <Esc>", " "),
        ("<C-o>zz2", " 2"),
        ("<C-\\><C-n>", ""),
        ("<Cmd>stopinsert<CR>", ""),
        ("<Up><Esc>", "") if take != "<C-n>" else ("<C-g>k<Esc>", ""),
    ]:
        start_file(neovim)
        first = await_list(neovim)[0]
        neovim.keys(take + keys)
        assert neovim.text() == f"{LESSON}Quorm {first}{rest}", keys
        neovim.keys("<Esc>")


def test_ctrl_c_leaves_no_space_behind(neovim):
    start_file(neovim)
    phrase = take_ghost(neovim)
    await_text(neovim, f"{phrase} ")
    neovim.keys("<C-c>")
    await_text(neovim, phrase)
    neovim.keys("o")
    second = take_word(neovim)
    await_text(neovim, f"{phrase}\n{second} ")


@pytest.mark.parametrize(
    "mapping",
    [
        "'<C-g>u<CR>- '",
        "'<Esc>o- '",
        '\'<CR><Cmd>call setline(".", "- ")<CR><End>\'',
        r"""[[<C-r>="\r- "<CR>]]""",
        "function() vim.fn.append('.', '- '); vim.fn.cursor(vim.fn.line('.') + 1, 3) end",
        "function() vim.api.nvim_feedkeys('\\r- ', 'in', false) end",
    ],
)
def test_a_line_break_takes_the_space_back_whoever_maps_enter(launch, mapping):
    neovim = launch(Neovim, f"{PLUGIN}\nvim.keymap.set('i', '<CR>', {mapping})")
    start_file(neovim)
    first = await_list(neovim)[0]
    neovim.keys("<Tab><CR>2")
    await_text(neovim, f"Quorm {first}\n- 2")


def test_a_quotation_may_have_opened_on_the_line_before(neovim):
    start_file(neovim, f'{LESSON}He said: "Yes.\n')
    phrase = take_word(neovim)
    neovim.type('"')
    assert last_line(neovim) == f'{phrase}"'


def test_ctrl_n_chooses_and_the_next_suggestion_shows(either_list):
    neovim = either_list
    start_file(neovim, CHAIN)
    words = await_list(neovim)
    neovim.keys("<C-n><C-n>")
    assert neovim.ghost().startswith("brenquist")
    neovim.keys("<Tab>")
    assert last_line(neovim).startswith(f"Quorm {words[1]} brenquist")


@pytest.mark.parametrize("keys", ["<C-n><C-e>", "<C-n><C-p>", "<C-n><Esc>u", "<C-n>, and<Esc>u"])
def test_a_choice_can_be_taken_back(either_list, keys):
    start_file(either_list)
    await_list(either_list)
    either_list.keys(keys)
    assert last_line(either_list) == "Quorm vel"


@pytest.mark.parametrize("take", ["<Tab>", "<C-n>"])
def test_dot_repeats_a_taken_word(neovim, take):
    start_file(neovim)
    neovim.keys("<Esc>o")
    first = await_list(neovim)[0]
    neovim.keys(f"{take}, 2<Esc>.")
    await_text(neovim, f"Quorm {first}, 2\nQuorm {first}, 2")


def test_a_taken_word_wraps_and_is_no_abbreviation(neovim):
    start_file(neovim, suffix=".txt")
    first = await_list(neovim)[0]
    neovim.nvim.command(f"setlocal textwidth=11 | iabbrev {first} 2")
    neovim.keys("<Tab>,")
    await_text(neovim, f"Quorm\n{first},")


def test_the_space_can_be_turned_off(launch):
    settings = "{ settings = { foreword = { prediction = { trailingSpace = false } } } }"
    neovim = launch(Neovim, f"vim.lsp.config('foreword', {settings})\n{PLUGIN}")
    start_file(neovim)
    phrase = take_word(neovim)
    neovim.type("2")
    await_text(neovim, f"{phrase}2")


def test_the_list_can_be_turned_off(launch):
    neovim = launch(Neovim, f"{PLUGIN}\nvim.g.foreword_list = false")
    start_file(neovim, suffix=".txt")
    await_ghost(neovim)
    assert neovim.words() == []
    neovim.type("\nQuorm vel")
    neovim.settle()
    neovim.keys("<Tab>")
    assert last_line(neovim) == "Quorm vel\t"


def test_the_list_comes_back_after_backspace(either_list):
    start_file(either_list)
    either_list.type("Quorm velx")
    assert either_list.words() == []
    either_list.press("Backspace")
    assert either_list.words()[0] in CHOICES


@pytest.mark.parametrize(("opening", "closing"), ["()", '""'])
def test_ghost_text_shows_before_an_auto_paired_mark(launch, opening, closing):
    neovim = launch(Neovim, f"{PLUGIN}\n{AUTO_PAIRS}")
    start_file(neovim)
    neovim.type(opening)
    phrase = take_ghost(neovim)
    neovim.type(f"{closing} 2")
    await_text(neovim, f"{opening}{phrase}{closing} 2")


@pytest.mark.parametrize("take", ["<Tab>", "<C-n>"])
def test_a_word_is_completed_from_its_middle(either_list, take):
    start_file(either_list, "tion")
    either_list.press("Home")
    either_list.type("For more inf")
    assert either_list.words()[0] == "information"
    either_list.keys(f"{take}<Esc>")
    await_text(either_list, "For more information")


@pytest.mark.parametrize(("keys", "between"), [("<Esc>", " "), ("<CR>", "\n"), ("?!", "?! ")])
def test_the_space_before_a_following_word(neovim, keys, between):
    start_before(neovim, "marnip")
    phrase = take_word(neovim)
    neovim.keys(keys)
    await_text(neovim, f"{phrase}{between}marnip")


def test_nothing_is_offered_while_a_macro_is_recorded(neovim):
    start_file(neovim, suffix=".txt")
    await_ghost(neovim)
    neovim.keys("<Esc>qqo")
    neovim.type("Zorvath zhvi")
    assert (neovim.ghost(), neovim.words()) == ("", [])
    neovim.keys("<Tab><Esc>q@q")
    eventually(neovim.text, lambda text: text.endswith("\nZorvath zhvi\t" * 2))


def test_keyword_completion_goes_on_as_usual(neovim):
    start_file(neovim, "xqzone xqztwo\n", ".txt")
    neovim.nvim.command("set completeopt=")
    neovim.keys("xq<C-n>")
    assert last_line(neovim) == "xqzone"
    neovim.keys("<C-n>")
    assert last_line(neovim) == "xqztwo"


def test_a_word_is_put_before_another(neovim):
    start_file(neovim, "message")
    neovim.press("Home")
    neovim.type("Thank you for your ki")
    assert neovim.words()[0] == "kind"
    neovim.keys("<C-n><Esc>")
    await_text(neovim, "Thank you for your kind message")


@pytest.mark.parametrize("key", ["<Tab>", "<CR>", "<C-y>"])
def test_a_word_selected_with_the_arrows_is_confirmed(neovim, key):
    start_file(neovim)
    second = await_list(neovim)[1]
    neovim.keys(f"<C-n><Down>{key},")
    await_text(neovim, f"Quorm {second},")


def test_pasting_closes_the_list(neovim):
    start_file(neovim)
    await_list(neovim)
    neovim.nvim.api.paste("123", True, -1)
    assert neovim.words() == []
