"""Foreword beside other completion engines."""

import pytest

from editors.neovim import PLUGIN, Neovim
from editors.neovim_setups import ENGINES, MARKUP_SERVER, blink, init_file
from editors.rig import REPOSITORY, eventually, type_until
from editors.steps import CHOICES, LESSON, await_ghost, await_list, await_text, start_file

RUSSIAN = LESSON + "Жмурвал кштовенький брумзель.\n\n" * 9 + "\n"

# Notes the size of each answer that another engine gets, once the engine has had it.
SPY = """
local client = vim.lsp.get_clients({ name = 'foreword' })[1]
local request = client.request
_G.answers = {}
function client.request(self, method, params, handler, ...)
  local line = vim.api.nvim_get_current_line()
  return request(self, method, params, function(failure, result, ...)
    handler(failure, result, ...)
    answers[line] = result and #result.items or 0
  end, ...)
end
"""
THEIR_MENU = """
local blink, cmp = package.loaded['blink.cmp'], package.loaded.cmp
if blink then
  local items = blink.is_menu_visible() and blink.get_items() or {}
  return vim.tbl_map(function(item) return item.label end, items)
elseif cmp then
  local entries = cmp.visible() and cmp.get_entries() or {}
  return vim.tbl_map(function(entry) return entry.completion_item.label end, entries)
end
local items = vim.fn.pumvisible() == 1 and vim.fn.complete_info({ 'matches' }).matches or {}
return vim.tbl_map(function(item) return item.word end, items)
"""
HAS_MAPPED = "return vim.fn.maparg('<C-Space>', 'i') ~= ''"


@pytest.fixture
def under(request, launch):
    return lambda setup: launch(Neovim, init_file(request, setup, REPOSITORY))


def start_typing(neovim, text=LESSON):
    start_file(neovim, text)
    if neovim.lua("return PLUGINS ~= nil"):  # They set themselves up in the background.
        eventually(lambda: neovim.lua(HAS_MAPPED))


def their_menu(neovim):
    return neovim.lua(THEIR_MENU)


@pytest.mark.parametrize("name", [name for name in ENGINES if "autocomplete" not in name])
def test_no_word_reaches_their_menu_unasked(under, name):
    neovim = under(ENGINES[name])
    start_typing(neovim, "")
    neovim.lua(SPY)
    for line in ("- m", "I drink t", "Thank y"):
        neovim.type(line)
        eventually(lambda: neovim.lua("return answers"), lambda answers, line=line: line in answers)
        neovim.type("\n")
    assert set(neovim.lua("return answers").values()) == {0}
    neovim.type("- milk\n- tea\n2")
    await_text(neovim, "- m\nI drink t\nThank y\n- milk\n- tea\n2")


@pytest.mark.parametrize("name", ENGINES)
def test_the_key_that_checkhealth_names_takes_suggestions(under, name):
    neovim = under(ENGINES[name])
    key = neovim.accept_key()
    assert key == ("<C-l>" if "super-tab" in name else "<Tab>")
    start_typing(neovim, RUSSIAN)
    written = "Zorvath zhvi" + await_ghost(neovim).rstrip()
    neovim.keys(f"{key}<CR>")
    words = type_until(neovim, "Quorm ", neovim.words)
    assert words[0] in CHOICES
    neovim.keys(f"{key}.<CR>")
    ghost = type_until(neovim, "Жмурвал кшт", neovim.ghost)
    assert ghost.startswith("овенький")
    neovim.keys(f"{key}<Esc>")
    written += f"\nQuorm {words[0]}.\nЖмурвал кшт{ghost.rstrip()}"
    eventually(neovim.text, RUSSIAN + written)


@pytest.mark.parametrize("name", ["stock", *ENGINES])
def test_their_menu_gets_words_when_asked(under, name):
    neovim = under(ENGINES.get(name, "vim.o.completeopt = 'menuone,noselect'"))
    start_typing(neovim, "")
    neovim.type("I drink tea")  # A finished word, which gets no list otherwise.
    assert neovim.words() == []
    neovim.keys("<C-x><C-o>" if name.startswith(("stock", "autocomplete")) else "<C-Space>")
    eventually(lambda: their_menu(neovim), lambda words: "team" in words)


@pytest.mark.parametrize("name", ["blink-enter", "cmp"])
def test_a_word_from_their_menu_brings_no_space(under, name):
    neovim = under(ENGINES[name])
    start_typing(neovim)
    await_list(neovim)
    neovim.keys("<C-Space>")
    first = eventually(lambda: their_menu(neovim))[0]
    assert neovim.words() == []
    neovim.keys("<CR>")
    await_text(neovim, f"Quorm {first}")


@pytest.mark.parametrize(("preset", "key"), [("enter", "<Tab>"), ("super-tab", "<C-l>")])
def test_suggestions_show_beside_a_menu_of_their_own_words(under, preset, key):
    neovim = under(blink(preset, "'lsp', 'buffer'"))
    start_typing(neovim)
    ghost = await_ghost(neovim)
    eventually(lambda: their_menu(neovim), lambda words: "zhvillendor" in words)
    floats = [window for window in neovim.nvim.windows if window.api.get_config()["relative"]]
    columns = [set(range(window.col, window.col + window.width)) for window in floats]
    assert len(columns) == 2
    assert not set.intersection(*columns)
    neovim.keys(f"{key}<CR>2")
    await_text(neovim, f"Zorvath zhvi{ghost.rstrip()}\n2")


def test_ghost_text_gives_way_to_blinks_own(under):
    ghost_text = "require('blink.cmp.config').completion.ghost_text.enabled = true"
    neovim = under(blink("enter", "'buffer'") + ghost_text)
    start_typing(neovim)
    neovim.type("Zorvath zhvi")
    eventually(lambda: neovim.lua("return require('blink.cmp').is_ghost_text_visible()"))
    eventually(neovim.ghost, lambda ghost: "marnip" not in ghost)
    first = neovim.words()[0]
    neovim.keys("<Tab>")
    await_text(neovim, f"Zorvath {first} ")


@pytest.mark.parametrize("suffix", [".html", ".typ"])
def test_another_server_keeps_its_menu(under, suffix):
    neovim = under(MARKUP_SERVER)
    start_file(neovim, suffix=suffix)
    first = await_list(neovim)[0]
    neovim.keys("<Tab>")
    neovim.type("<")
    eventually(lambda: their_menu(neovim), ["section", "span"])
    neovim.keys("<CR>")
    await_text(neovim, f"Quorm {first} <section")


def test_html_tags_are_still_completed(launch):
    neovim = launch(Neovim, PLUGIN)
    start_file(neovim, "<body>\n<blockq", ".html")
    neovim.keys("<C-x><C-o>")
    await_text(neovim, lambda text: "<blockquote" in text)
