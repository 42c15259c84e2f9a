"""Which files count."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from foreword.workspace import scope as limits
from foreword.workspace.listing import list_files
from foreword.workspace.reading import read_text
from foreword.workspace.scope import Scope
from notes import CATS, write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")


def names(root, scope=None):
    files = list_files(scope or Scope.of([root])).files
    return {Path(path).relative_to(root.resolve()).as_posix() for path in files}


def empty(folder, listed):
    return write(folder, dict.fromkeys(listed.split(), ""))


def test_prose_files_count_and_others_do_not(tmp_path):
    wanted = "a.md B.TXT c.rst deep/er/d.tex e.org f.adoc odd.md/g.md"
    empty(tmp_path, f"{wanted} h.py md .hidden.md .git/i.md node_modules/x/README.md")
    assert names(tmp_path) == set(wanted.split())


@posix
def test_links_and_pipes_are_passed_over(tmp_path):
    root = empty(tmp_path, "in/a.md out/b.md") / "in"
    (root / "out").symlink_to(tmp_path / "out")
    (root / "b.md").symlink_to(tmp_path / "out/b.md")
    (root / "twin.md").symlink_to(root / "a.md")
    (root / "loop").symlink_to(root)
    (root / "self.md").symlink_to(root / "self.md")
    os.mkfifo(root / "pipe.md")
    os.mkfifo(root / ".gitignore")
    assert names(root) == {"a.md"}
    for name in ("pipe.md", "self.md", "gone.md", "loop"):  # as if swapped in after the listing
        assert read_text(str(root / name)) == ""


@pytest.mark.skipif(not shutil.which("git"), reason="compares with git")
def test_ignore_files_mean_what_they_mean_to_git(tmp_path):
    rng = random.Random(1)
    folders = ["", "a/", "b/", "a/b/", "a/b/a/", "b/c d/"]
    files = [folder + name for folder in folders for name in ("x.md", "y.txt", "é#.md")]
    parts = "a b a/ b/ /a a/b a/* a/** **/b *.md *.txt x.md /x.md ?.md [xy].* * */ b/*.md é#.md"
    patterns = [*parts.split(), "c d", "c\\ d/", "x.md  ", "# x.md", "[", "\\"]
    write(tmp_path, dict.fromkeys(files, ""))
    git = ["git", "-C", tmp_path, "-c", "core.excludesFile="]
    subprocess.run([*git, "init", "-q"], check=True)
    for _ in range(150):
        rules = {
            name: "\n".join(rng.choice(["", "!"]) + p for p in rng.sample(patterns, 3))
            for name in (".gitignore", "a/.gitignore", ".git/info/exclude")
        }
        write(tmp_path, rules)
        listed = subprocess.check_output([*git, "ls-files", "-oz", "--exclude-standard"]).decode()
        assert names(tmp_path) == set(listed.split("\0")) & set(files), rules


def test_ignore_files_as_windows_saves_them(tmp_path):
    empty(tmp_path, "a.md b.md c.md d.md")
    write(tmp_path, {".gitignore": "\ufeffa.md\r\nb.md\r\n", ".ignore": "c.md".encode("utf-16")})
    assert names(tmp_path) == {"d.md"}


def test_the_repository_around_a_folder_has_its_say(tmp_path):
    empty(tmp_path, ".git/HEAD docs/a.md docs/diary.md private/b.md private/c.md")
    write(tmp_path, {".gitignore": "/docs/diary.md\nprivate/"})
    assert names(tmp_path / "docs") == {"a.md"}
    assert names(tmp_path / "private") == {"b.md", "c.md"}  # It was opened on purpose.
    assert names(tmp_path, Scope.beside(tmp_path / "private/b.md")) == set()


def test_no_ignore_file_undoes_an_exclusion(tmp_path):
    write(empty(tmp_path, "a.md old/b.md c.txt d.txt"), {".gitignore": "!old/\n!c.txt"})
    assert names(tmp_path, Scope.of([tmp_path], ["old/", "*.txt", "!d.txt"])) == {"a.md", "d.txt"}


def test_home_root_and_shared_folders_are_not_read(tmp_path, monkeypatch):
    home = empty(tmp_path, "a.md me/b.md me/notes/c.md") / "me"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    assert Scope.of([home, home / "notes" / "..", Path(tmp_path.anchor)]).folders == ()
    assert names(tmp_path) == {"a.md"}
    assert names(home / "notes") == {"c.md"}
    assert Scope.beside(home / "b.md").folders == ()
    assert Scope.beside(Path(tempfile.gettempdir(), "a.md")).folders == ()


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 2), ("MOST_BYTES", 2 * len(CATS))])
def test_past_a_limit_the_newest_files_are_kept(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    for age, name in enumerate(["c.md", "a.md", "b.md"]):
        os.utime(write(tmp_path, {name: CATS}) / name, (9 - age, 9 - age))
    assert names(tmp_path) == {"c.md", "a.md"}
    [notice] = list_files(Scope.of([tmp_path])).notices.values()
    assert notice.startswith("Only the newest 2 of 3 files")
