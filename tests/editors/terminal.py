"""A terminal in tmux, for the editors that have no API to drive them through."""

import subprocess
import tempfile

from editors.rig import EDITORS

KEYS = {"Backspace": "BSpace"}


class Terminal:
    def __init__(self, folder, env):
        self.folder = folder
        self.env = env
        self.sockets = tempfile.TemporaryDirectory()  # short, as a socket's path has to be

    def tmux(self, *arguments, check=True):
        command = [EDITORS / "bin/tmux", "-u", "-f", "/dev/null", "-S", f"{self.sockets.name}/s"]
        return subprocess.run(
            [*command, *arguments], env=self.env, check=check, capture_output=True, encoding="utf-8"
        ).stdout

    def run(self, *command):
        self.tmux("new-session", "-d", "-x", "160", "-y", "50", "-c", self.folder, *command)

    def close(self):
        self.tmux("kill-server", check=False)
        self.sockets.cleanup()

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def type(self, text):
        for character in text:
            if character == "\n":
                self.press("Enter")
            else:
                self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in character.encode()))

    def press(self, key):
        self.tmux("send-keys", KEYS.get(key, key.removeprefix("Arrow")))
