"""The cache, and bringing a snapshot up to date."""

import errno
import os
import random
import sys
import time

import pytest

from foreword.workspace import cache, reading
from foreword.workspace.listing import list_files
from foreword.workspace.scope import Scope
from foreword.workspace.snapshot import Snapshot
from foreword.workspace.tracker import Tracker
from foreword.workspace.view import View
from notes import BREAD, CAKE, CATS, KITTENS, STARS, made_up_word, write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"cats.md": CATS, "kittens.md": KITTENS, "food/bread.md": BREAD})


def start(folder):
    tracker = Tracker(Scope.of([folder]))
    tracker.refresh()
    tracker.save()
    return tracker


def answers(snapshot):
    view = View(snapshot, {})
    return {
        path: [m[:3] for m in view.similar(snapshot.documents.between(n, n + 1), path, 5)]
        for n, path in enumerate(snapshot.paths)
    }


def afresh(folder):
    return answers(Snapshot().updated(list_files(Scope.of([folder])).files))


def stored():
    return b"".join(path.read_bytes() for path in cache.cache_folder().iterdir())


def test_a_second_start_reads_only_what_changed(folder, monkeypatch):
    start(folder)
    write(folder, {"cake.md": CAKE})
    read, real = [], reading.read_text
    monkeypatch.setattr(reading, "read_text", lambda path: read.append(path) or real(path))
    found = answers(start(folder).snapshot)
    assert [os.path.basename(path) for path in read] == ["cake.md"]
    assert found == afresh(folder)


def test_any_run_of_changes_gives_what_a_fresh_start_does(folder):
    rng, trackers = random.Random(2), [start(folder), start(folder)]
    for step in range(40):
        path = folder / f"{rng.randrange(6)}.md"
        if path.exists() and rng.random() < 0.4:
            path.unlink() if step % 2 else path.replace(folder / "renamed.md")
        else:
            path.write_text(" ".join(rng.sample([CATS, CAKE, STARS, "", ""], 2)) + " " * step)
        tracker = rng.choice([*trackers, Tracker(Scope.of([folder]))])
        tracker.refresh()
        tracker.save()
        assert answers(tracker.snapshot) == afresh(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_the_user_can_read_it(folder):
    cache.cache_folder().mkdir(0o755)
    start(folder)
    [file] = cache.cache_folder().iterdir()
    assert (file.parent.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert len(list(folder.rglob("*"))) == 4


def test_damage_never_changes_an_answer(folder):
    expected, rng = answers(start(folder).snapshot), random.Random(3)
    [file] = cache.cache_folder().iterdir()
    whole = file.read_bytes()
    for _ in range(60):
        at = rng.randrange(len(whole))
        file.write_bytes(whole[:at] + rng.choice([b"", rng.randbytes(2) + whole[at + 2 :]]))
        assert answers(start(folder).snapshot) == expected
        assert len(cache.load(Scope.of([folder])).files) == 3


def test_removed_text_leaves_every_cache(folder):
    start(folder / "food")
    tracker = start(folder)
    assert stored().count(b"yeast") == 2
    (folder / "food/bread.md").unlink()
    tracker.refresh()
    tracker.save()
    assert b"yeast" not in stored()


def test_what_a_killed_writer_left_is_swept_away(folder):
    left = write(cache.cache_folder(), {".foreword-0.tmp": "old text"}) / ".foreword-0.tmp"
    start(folder)
    assert left.exists()  # Another server may be writing it.
    os.utime(left, (0, time.time() - 3600))
    start(folder)
    assert not left.exists()


def test_a_full_disk_costs_only_the_cache(folder, monkeypatch):
    tracker = start(folder)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    write(folder, {"cats.md": CAKE})
    tracker.refresh()
    tracker.save()
    assert "No space left on device" in tracker.notices["cache"]
    assert stored() == b""
    assert answers(tracker.snapshot) == afresh(folder)


@pytest.mark.parametrize("python", [sys.executable, "no such program"])
def test_helper_processes_change_nothing_even_if_they_fail(folder, monkeypatch, python):
    write(folder, {f"{n}.md": f"{made_up_word(n)} {made_up_word(n + 1)}" for n in range(30)})
    expected = afresh(folder)
    monkeypatch.setattr(reading, "_BATCH_BYTES", 2_000)
    monkeypatch.setattr(reading, "usable_cores", lambda: 2)
    monkeypatch.setattr(sys, "executable", python)
    assert afresh(folder) == expected
