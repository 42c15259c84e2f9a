import pytest

from editors.neovim import Neovim
from editors.rig import eventually
from editors.steps import PERSONAL, PERSONAL_REDACTED, await_text, start_file

RECORD_QUESTION = """
local confirm = vim.fn.confirm
vim.fn.confirm = function(question, ...)
  _G.question = question
  return confirm(question, ...)
end
"""


@pytest.fixture
def neovim(launch):
    return launch(Neovim)


def answer(neovim, command, key):
    """Run the command, press `key` at its prompt, and return what the prompt said."""
    neovim.lua(RECORD_QUESTION)
    neovim.nvim.ui_attach(80, 24)  # Without a screen, a prompt takes its default at once.
    neovim.keys(f"<Esc>{command}<CR>")
    eventually(neovim.nvim.api.get_mode, lambda mode: mode["mode"] == "r?")
    neovim.keys(key)
    neovim.settle()
    return neovim.lua("return question")


def test_redact_works_in_any_buffer_and_then_lets_go_of_it(neovim):
    start_file(neovim, "Ann,WC1E 7HX\n", ".csv", served=False)
    neovim.redact()
    await_text(neovim, "Ann,WC1E")
    eventually(neovim.is_served, False)
    assert "Redacted 1 postcode" in neovim.messages()


@pytest.mark.parametrize("command", ["redact", "redact personal"])
def test_a_locked_buffer_is_left_alone(neovim, command):
    start_file(neovim, "WC1E 7HX\n")
    neovim.keys(f"<Esc>:setlocal nomodifiable<CR>:Foreword {command}<CR>")
    told = "Nothing was redacted, because the buffer is not modifiable."
    eventually(neovim.messages, lambda messages: told in messages)
    await_text(neovim, "WC1E 7HX")


def test_a_locked_buffer_is_left_alone_by_the_code_action(neovim):
    start_file(neovim, PERSONAL)
    neovim.keys("<Esc>:setlocal nomodifiable<CR>")
    neovim.settle()
    neovim.lua("""vim.lsp.buf.code_action({ apply = true, filter = function(action)
        return action.title == 'Redact personal data in this file'
    end })""")
    assert "Nothing was" in eventually(neovim.messages, lambda told: "not modifiable" in told)
    await_text(neovim, PERSONAL.strip())


def test_redact_takes_a_range(neovim):
    start_file(neovim, "WC1E 7HX\nSW1A 1AA\n")
    neovim.keys("<Esc>:2Foreword redact<CR>")
    await_text(neovim, "WC1E 7HX\nSW1A")


@pytest.mark.parametrize("suffix", [".md", ".log"])
def test_personal_data_is_shown_first_and_undone_in_one_step(neovim, suffix):
    start_file(neovim, PERSONAL, suffix, served=suffix == ".md")
    assert answer(neovim, ":Foreword redact personal", "y").split("\n") == [
        "1: Lee → [name 1]",
        "2: 020 7946 0000 → [phone 1]",
        "2: N1 9GU → N1",
        "Redact 1 postcode, 1 name and 1 phone number?",
    ]
    await_text(neovim, PERSONAL_REDACTED.strip())
    eventually(neovim.messages, lambda told: "Redacted 1 postcode, 1 name and 1 phone" in told)
    neovim.undo()
    await_text(neovim, PERSONAL.strip())


@pytest.mark.parametrize("key", ["n", "<Esc>", "<C-c>"])
def test_declining_changes_nothing_and_says_so(neovim, key):
    start_file(neovim, PERSONAL)
    answer(neovim, ":Foreword redact personal", key)
    eventually(neovim.messages, lambda told: "because the change was not accepted" in told)
    await_text(neovim, PERSONAL.strip())


def test_personal_data_in_a_visual_selection(neovim):
    start_file(neovim, PERSONAL)
    answer(neovim, "ggv:Foreword redact personal", "y")
    await_text(neovim, PERSONAL.replace("Lee", "[name 1]").strip())


def test_a_long_list_of_changes_fits_the_screen(neovim):
    start_file(neovim, f"{'ann.' * 12}lee@example.org\n" * 100)
    rows = answer(neovim, ":Foreword redact personal", "y").split("\n")
    assert rows[-2] == "and more, from line 19 on"
    assert max(map(len, rows)) < 80
    await_text(neovim, lambda text: "@" not in text)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Foreword ", ["install", "redact", "similar", "toggle"]),
        ("1Foreword re", ["redact"]),
        ("Foreword redact ", ["personal"]),
        ("Foreword toggle ", []),
    ],
)
def test_the_command_is_completed_a_word_at_a_time(neovim, line, words):
    assert neovim.nvim.funcs.getcompletion(line, "cmdline") == words
