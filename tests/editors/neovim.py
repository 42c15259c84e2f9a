"""Drives a real Neovim through its API."""

import os
import re
from contextlib import suppress
from unittest import mock

import pynvim

from editors.rig import EDITORS, REPOSITORY, eventually

KEYS = {"Enter": "<CR>", "Backspace": "<BS>", "ArrowUp": "<Up>", "ArrowDown": "<Down>"}
PLUGIN = f"vim.opt.runtimepath:prepend([==[{REPOSITORY}]==])"
RECORD_MESSAGES = "_G.told = {}; vim.notify = function(text) table.insert(told, text) end"
# Neovim also answers our calls from inside vim.wait(), in the middle of a key.
IS_ANSWERED = """
if debug.traceback():find("'wait'") then return false end
return vim.iter(vim.lsp.get_clients()):all(function(client) return not next(client.requests) end)
"""
LIST = """
local menu = vim.fn.complete_info({ 'pum_visible', 'matches' })
if menu.pum_visible == 1 and menu.matches[1] and menu.matches[1].user_data == 'foreword' then
  return vim.tbl_map(function(item) return item.abbr end, menu.matches)
end
for _, window in ipairs(vim.api.nvim_list_wins()) do
  local buffer = vim.api.nvim_win_get_buf(window)
  if vim.bo[buffer].filetype == 'foreword-list' then
    return vim.tbl_map(vim.trim, vim.api.nvim_buf_get_lines(buffer, 0, -1, false))
  end
end
return {}
"""


class Neovim:
    def __init__(self, folder, env, init=PLUGIN):
        self.folder = folder
        script = folder.parent / "init.lua"
        script.write_text(f"{RECORD_MESSAGES}\nvim.o.more = false\n{init}", encoding="utf-8")
        command = [str(EDITORS / "bin/nvim"), "--embed", "--headless", "-n", "-i", "NONE"]
        with mock.patch.dict(os.environ, env, clear=True):
            self.nvim = pynvim.attach("child", argv=[*command, "-u", str(script)])
        eventually(lambda: self.nvim.vvars["vim_did_enter"])
        assert self.nvim.vvars["errmsg"] == ""
        self.nvim.api.set_current_dir(str(folder))
        self.lua = self.nvim.exec_lua

    def close(self):
        with suppress(EOFError):
            self.nvim.quit()
        self.nvim.close()

    def open(self, name, *, served=True):
        """Edit the file, in insert mode at its very end."""
        self.nvim.command(f"edit {self.nvim.funcs.fnameescape(name)}")
        if served:
            eventually(self.is_served)
        # To Neovim a final newline ends the last line. To the other editors it starts one.
        self.keys("Go" if (self.folder / name).read_bytes().endswith(b"\n") else "GA")

    def is_served(self):
        return self.lua("return #vim.lsp.get_clients({ name = 'foreword', bufnr = 0 }) > 0")

    def keys(self, keys):
        self.nvim.input(keys)

    def type(self, text):
        for character in text:
            self.keys(character.replace("<", "<lt>").replace("\n", "<CR>"))
            self.nvim.eval("0")  # answered once the key has been handled

    def settle(self):
        """Wait until every key so far has been handled, and every request answered."""
        # Any other call would hang at a prompt.
        eventually(self.nvim.api.get_mode, lambda mode: not mode["blocking"], interval=0.002)
        eventually(lambda: self.lua(IS_ANSWERED), interval=0.002)

    def press(self, key):
        self.keys(KEYS.get(key, f"<{key.removeprefix('Arrow')}>"))

    def text(self):
        self.settle()
        return "\n".join(self.nvim.current.buffer[:])

    def name(self):
        return os.path.basename(self.nvim.current.buffer.name)

    def words(self):
        """Foreword's own list, in the popup menu or in its floating window."""
        self.settle()
        return self.lua(LIST)

    def ghost(self):
        self.settle()
        marks = self.nvim.api.buf_get_extmarks(0, -1, 0, -1, {"details": True, "type": "virt_text"})
        return "".join(text for *_, details in marks for text, _ in details["virt_text"])

    def answer(self):
        """Wait for what Foreword makes of the last key: "ghost text", "words" or "nothing"."""
        return "ghost text" if self.ghost() else "words" if self.words() else "nothing"

    def messages(self):
        return "\n".join([*self.lua("return told"), self.nvim.funcs.execute("messages")])

    def accept_word(self):
        self.keys("<C-n>")

    def redact(self):
        self.keys("<Esc>:Foreword redact<CR>")

    def undo(self):
        self.keys("<Esc>u")

    def open_similar(self, title):
        """Choose `title` among the similar documents, and return its row."""
        self.lua(
            """
            local title = ...
            vim.ui.select = function(items, options, choose)
              choose(vim.iter(items):find(function(item)
                _G.row = options.format_item(item)
                return row:find(title, 1, true)
              end))
            end
            """,
            title,
        )
        self.keys("<Esc>:Foreword similar<CR>")
        return eventually(lambda: self.lua("return _G.row"))

    def health(self):
        self.keys("<Esc>")
        self.nvim.command("checkhealth foreword")
        return eventually(self.text, lambda report: "ghost text" in report)

    def accept_key(self):
        """The key that :checkhealth names. This leaves Insert mode."""
        key = re.search(r"(\S+) accepts ghost text", self.health())[1]
        self.nvim.command("bwipeout")
        return key
