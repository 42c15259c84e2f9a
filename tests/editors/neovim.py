"""Drives a real Neovim through its API."""

import os
import time
from contextlib import suppress
from unittest import mock

import pynvim

from editors.rig import EDITORS, REPOSITORY, eventually

KEYS = {"Enter": "<CR>", "Backspace": "<BS>", "ArrowUp": "<Up>", "ArrowDown": "<Down>"}
PLUGIN = f"vim.opt.runtimepath:prepend([==[{REPOSITORY}]==])"
RECORD_MESSAGES = "_G.told = {}; vim.notify = function(text) table.insert(told, text) end"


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
        self.keys("GA")

    def is_served(self):
        return self.lua("return #vim.lsp.get_clients({ name = 'foreword', bufnr = 0 }) > 0")

    def keys(self, keys):
        self.nvim.input(keys)

    def type(self, text):
        for character in text:
            self.keys(character.replace("<", "<lt>").replace("\n", "<CR>"))
            time.sleep(0.005)

    def press(self, key):
        self.keys(KEYS.get(key, f"<{key.removeprefix('Arrow')}>"))

    def text(self):
        return "\n".join(self.nvim.current.buffer[:])

    def name(self):
        return os.path.basename(self.nvim.current.buffer.name)

    def words(self):
        menu = self.nvim.funcs.complete_info(["pum_visible", "matches"])
        return [item["word"] for item in menu["matches"]] if menu["pum_visible"] else []

    def ghost(self):
        marks = self.nvim.api.buf_get_extmarks(0, -1, 0, -1, {"details": True, "type": "virt_text"})
        return "".join(text for *_, details in marks for text, _ in details["virt_text"])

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
