"""Drives a real Helix inside tmux, with the languages.toml that we ship."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from editors.rig import EDITORS, REPOSITORY, eventually

KEYS = {"Backspace": "BSpace"}


class Helix:
    def __init__(self, folder, env):
        self.folder = folder
        self.env = env | {"HELIX_RUNTIME": str(EDITORS / "libexec/helix/runtime")}
        settings = Path(env["XDG_CONFIG_HOME"], "helix")
        settings.mkdir()
        shutil.copy(REPOSITORY / "clients/helix/languages.toml", settings)
        # Saving is how the tests read the text; F2 does it in either mode, and leaves the mode be.
        (settings / "config.toml").write_text(
            "[editor]\ninsert-final-newline = false\n"
            '[keys.insert]\nF2 = ":write"\n[keys.normal]\nF2 = ":write"\n'
        )
        self.sockets = tempfile.TemporaryDirectory()  # short, as a socket's path has to be

    def tmux(self, *arguments, check=True):
        command = [EDITORS / "bin/tmux", "-u", "-f", "/dev/null", "-S", f"{self.sockets.name}/s"]
        return subprocess.run(
            [*command, *arguments], env=self.env, check=check, capture_output=True, encoding="utf-8"
        ).stdout

    def close(self):
        self.tmux("kill-server", check=False)
        self.sockets.cleanup()

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def open(self, name):
        """Edit the file, in insert mode at its very end."""
        log = self.folder.parent / "helix.log"
        window = ["-x", "160", "-y", "50", "-c", self.folder]
        self.tmux("new-session", "-d", *window, EDITORS / "bin/hx", "-v", "--log", log, name)
        eventually(lambda: log.exists() and b'"textDocument/didOpen"' in log.read_bytes())
        self.type("%a")
        self.await_mode("INS")

    def await_mode(self, mode):
        eventually(lambda: self.screen().splitlines()[-2], lambda status: mode in status)

    def type(self, text):
        for character in text:
            if character == "\n":
                self.press("Enter")
            else:
                self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in character.encode()))

    def press(self, key):
        self.tmux("send-keys", KEYS.get(key, key.removeprefix("Arrow")))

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
        screen = eventually(self.screen, lambda screen: title in screen, steady=0.3)
        rows = [row for row in screen.splitlines() if re.search("Redact|Similar:", row)]
        row = next(row for row in rows if title in row)
        for _ in range(rows.index(row)):
            self.press("ArrowDown")
        self.press("Enter")
        return row

    def redact(self):
        self.act("Redact")

    def undo(self):
        self.type("u")

    def open_similar(self, title):
        return self.act(title)
