"""Drives a real Helix inside tmux, with the languages.toml that we ship."""

import json
import re
import shutil
from pathlib import Path

from editors.rig import EDITORS, REPOSITORY, eventually
from editors.terminal import Terminal


class Helix(Terminal):
    def __init__(self, folder, env):
        super().__init__(folder, env | {"HELIX_RUNTIME": str(EDITORS / "libexec/helix/runtime")})
        self.log = folder.parent / "helix.log"
        self.last_line = ""
        settings = Path(env["XDG_CONFIG_HOME"], "helix")
        settings.mkdir()
        shutil.copy(REPOSITORY / "clients/helix/languages.toml", settings)
        # Saving is how the tests read the text; F2 does it in either mode, and leaves the mode be.
        (settings / "config.toml").write_text(
            "[editor]\ninsert-final-newline = false\n"
            '[keys.insert]\nF2 = ":write"\n[keys.normal]\nF2 = ":write"\n'
        )

    def open(self, name):
        """Edit the file, in insert mode at its very end."""
        self.run(EDITORS / "bin/hx", "-v", "--log", self.log, name)
        eventually(lambda: self.log.exists() and b'"textDocument/didOpen"' in self.log.read_bytes())
        self.type("%a")
        self.await_mode("INS")
        self.last_line = (self.folder / name).read_text(encoding="utf-8").rpartition("\n")[2]

    def await_mode(self, mode):
        eventually(lambda: self.screen().splitlines()[-2], lambda status: mode in status)

    def messages(self, arrow):
        """What Helix has sent to Foreword (->) or had from it (<-)."""
        log = self.log.read_text(encoding="utf-8", errors="replace")
        return map(json.loads, re.findall(rf"foreword {arrow} (\{{.*\}})\n", log))

    def type(self, text):
        super().type(text)
        self.last_line = (self.last_line + text).rpartition("\n")[2]

    def answer(self):
        """Wait for what Foreword makes of the text typed at the end: "words" or "nothing"."""
        column = len(self.last_line.encode())

        def read():
            asked = [
                message["id"]
                for message in self.messages("->")
                if message.get("method") == "textDocument/completion"
                and message["params"]["position"]["character"] == column
            ]
            replies = (message for message in self.messages("<-") if "result" in message)
            return next((reply["result"] for reply in replies if reply["id"] in asked[-1:]), None)

        return "words" if eventually(read)["items"] else "nothing"

    def leave_insert_mode(self):
        self.press("Escape")
        self.await_mode("NOR")

    def name(self):
        return re.search(r"(?:NOR|INS)\W+(\S+)", self.screen().splitlines()[-2])[1]

    def text(self):
        self.press("F2")
        try:
            return (self.folder / self.name()).read_text(encoding="utf-8")
        except FileNotFoundError:  # Helix moves a file aside while it saves.
            return ""

    def words(self):
        return re.findall(r"(\S+) +text\b", "\n".join(self.screen().splitlines()[:-2]))

    def accept_word(self):
        self.press("Tab")

    def act(self, title):
        """Choose the first code action with `title` in it, and return its row."""
        self.leave_insert_mode()
        self.type("ggi")  # Drop the selection, which would narrow the action.
        self.await_mode("INS")
        self.leave_insert_mode()
        self.type(" a")
        screen = eventually(self.screen, lambda screen: title in screen)
        rows = [row for row in screen.splitlines() if re.search("Redact|Similar:", row)]
        row = next(row for row in rows if title in row)
        for _ in range(rows.index(row)):
            self.press("ArrowDown")
        self.press("Enter")
        return row

    def redact(self):
        self.act("Redact postcodes in this file")

    def undo(self):
        self.type("u")

    def open_similar(self, title):
        return self.act(title)
