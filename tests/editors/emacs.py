"""Drives a real Emacs inside tmux, with Eglot and company."""

import json
import re
from pathlib import Path

from editors.rig import eventually
from editors.terminal import Terminal


class Emacs(Terminal):
    def __init__(self, folder, env):
        # In a new home, Emacs would compile its libraries in the background for each test.
        home = {
            "HOME": str(folder.parent / "home"),
            "EMACS_INHIBIT_AUTOMATIC_NATIVE_COMPILATION": "1",
        }
        super().__init__(folder, env | home)
        self.report = folder.parent / "emacs.json"

    def open(self, name):
        """Edit the file, at its very end."""
        report = f"(setq test-report {json.dumps(str(self.report))})"
        self.run(
            "emacs", "-nw", "-q", "--eval", report, "-l", Path(__file__).with_suffix(".el"), name
        )
        eventually(lambda: self.report.exists() and self.state()["served"])
        self.press("M->")

    def state(self):
        return json.loads(self.report.read_text(encoding="utf-8"))

    def text(self):
        return self.state()["text"]

    def words(self):
        return re.findall(r"(\S+) +Text\b", "\n".join(self.screen().splitlines()[1:-2]))

    def answers(self, text):
        """Wait until company has dealt with `text`, and return the size of each list it got."""
        state = eventually(self.state, lambda state: state["text"] == text and state["answers"])
        return state["answers"]
