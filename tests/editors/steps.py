"""Texts and steps that tests share. Invented words keep them independent of the bundled model."""

import itertools
import subprocess

from editors.rig import eventually, type_until

# One phrase is certain, and gives ghost text. No word after "Quorm" is, so that gives a list.
CHOICES = ["velbanik", "velcorin", "veldurat", "velfesko", "velgorny", "velhamut"]
LESSON = (
    "".join(f"Quorm {word}. Quorm {word}.\n\n" for word in CHOICES)
    + "Zorvath zhvillendor marnip trevosk dunlary.\n\n" * 9
    + "\n"
)

LETTER = "🙂 Пишите: 👩‍👩‍👧 WC1E 7HX or SW1A 1AA.\n"
LETTER_REDACTED = "🙂 Пишите: 👩‍👩‍👧 WC1E or SW1A.\n"
PERSONAL = "Dear Mr Lee,\nдом: ring 020 7946 0000 about N1 9GU.\n"
PERSONAL_REDACTED = "Dear Mr [name 1],\nдом: ring [phone 1] about N1.\n"

NOTES = {
    "hives.md": "# Spring hives\n\nThe bees left the hive early. Honey and wax fill each comb.\n",
    "honey.md": "# Honey harvest\n\nWe took honey from the hive, and left the bees wax and comb.\n",
    "boats.md": "# Sailing\n\nThe rudder and the mast need varnish before the regatta.\n",
    "taxes.md": "# Accounts\n\nSend the invoices and receipts to the accountant by Friday.\n",
}


def make_workspace(parent):
    folder = parent / "notes"
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    (folder / ".gitignore").write_text("draft*")  # One test's typing must not teach the next.
    for name, text in NOTES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


_numbers = itertools.count(1000)


def start_file(editor, text=LESSON, suffix=".md", **options):
    """Open a new file that holds `text`, ready to type at its end."""
    name = f"draft{next(_numbers)}{suffix}"
    (editor.folder / name).write_text(text, encoding="utf-8")
    editor.open(name, **options)


def await_text(editor, wanted):
    """Wait until the text after the lesson is, or satisfies, `wanted`."""
    return eventually(lambda: editor.text().removeprefix(LESSON.rstrip()).strip("\n"), wanted)


def await_list(editor):
    """Type "Quorm vel", and return the words of the list."""
    return type_until(
        editor, "Quorm vel", editor.words, lambda words: words and words[0] in CHOICES
    )


def await_ghost(editor):
    """Type "Zorvath zhvi", and return the ghost text that completes it."""
    return type_until(
        editor, "Zorvath zhvi", editor.ghost, lambda ghost: ghost.startswith("llendor")
    )
