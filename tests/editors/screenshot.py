"""Records the README's animation in a real VS Code: `make screenshot`.

A writer types a short letter, and presses Tab whenever that gives the words they wanted.
"""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from editors.rig import environment, eventually
from editors.steps import make_workspace
from editors.vscode import VSCode

OPENING = "Dear Margaret,\n\n"
LETTER = "Thank you very much for your letter. I look forward to hearing from you."
SIZE = (820, 300)
LOOK = {
    "breadcrumbs.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.fontSize": 16,
    "editor.lineNumbers": "off",
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
    "editor.padding.top": 12,
    "editor.suggest.showIcons": False,
    "git.enabled": False,
    "workbench.activityBar.location": "hidden",
}


def read_offer(vscode, typed):
    """What Tab would add to the word begun with `typed`."""
    answer = vscode.answer()
    if answer == "ghost text":
        return eventually(vscode.ghost, steady=0.3)
    return "" if answer == "nothing" else eventually(vscode.selected).removeprefix(typed)


def record(vscode):
    """Yields each frame, with the milliseconds for which it stays."""
    top = vscode.page.locator(".part.editor").bounding_box()["y"]

    def frame():
        clip = {"x": 0, "y": top, "width": SIZE[0], "height": SIZE[1] - top}
        return Image.open(io.BytesIO(vscode.page.screenshot(clip=clip))).convert("RGB")

    written, offer, started = "", "", False
    while rest := LETTER[len(written) :]:
        word = offer.rstrip()
        accepts = bool(word) and rest.startswith(word) and not rest[len(word) :][:1].isalpha()
        # Where animations do not play, the first frame stands for the whole.
        if started := started or (accepts and " " in word):
            yield frame(), 900 if accepts else 170
        vscode.press("Tab" if accepts else rest[0])
        # A taken word brings its space, which a closing mark then takes back.
        written += rest[: len(word) + rest.startswith(f"{word} ")] if accepts else rest[0]
        eventually(vscode.text, OPENING + (written.rstrip() + " " if accepts else written))
        offer = read_offer(vscode, written.rpartition(" ")[2])
    eventually(vscode.text, OPENING + LETTER)
    yield frame(), 2500


def main(target):
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_workspace(Path(scratch))
        (folder / "letter.md").write_text(OPENING, encoding="utf-8")
        with closing(VSCode(folder, environment(Path(scratch, "home")), LOOK, SIZE)) as vscode:
            vscode.open("letter.md")
            vscode.command("View: Toggle Primary Side Bar Visibility")
            frames, durations = zip(*record(vscode), strict=True)
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
