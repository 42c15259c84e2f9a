"""`foreword large-model`, as a real process."""

import os
import pty
import shutil
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

import tiny_transformer
from foreword.large_model import checksums, store
from foreword.large_model.transformer import Transformer

pytestmark = pytest.mark.usefixtures("hub")


def start(*arguments, stderr=subprocess.PIPE):
    return subprocess.Popen(
        [sys.executable, "-m", "foreword", "large-model", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        # A background job's children inherit that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def success(process):
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, ""), errors
    return output


def failure(process, status=2):
    """The one line that the process ends with."""
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (status, ""), errors
    [line] = errors.splitlines()
    return line


def kept():
    """Every file in the model's part of the data folder."""
    return {path for path in store.root().rglob("*") if path.is_file()}


def assert_only_the_model_is_kept():
    folder = store.installed()
    assert checksums.damaged(folder) == []
    assert kept() == {folder / name for name in (*store.FILES, "SHA256SUMS")}


def test_install_status_remove(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    assert "is not installed" in success(start("status"))
    assert hub.headers == []

    assert success(start("install")) == f"Installed the large model in {store.model_folder()}\n"
    assert_only_the_model_is_kept()
    assert Transformer(store.installed()).extend([0, 1]).std() > 0
    assert not any("Authorization" in headers for headers in hub.headers)
    assert list(tmp_path.iterdir()) == []  # no hub cache, and no device ID for telemetry

    hub.headers.clear()
    assert "already installed" in success(start("install"))
    assert "is installed: tests/tiny" in success(start("status"))
    assert "Removed" in success(start("remove"))
    assert not store.root().exists()
    assert "is not installed" in success(start("remove"))
    assert hub.headers == []


def test_a_terminal_shows_a_progress_bar():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    process = start("install", stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as file:
        while data := file.read(4096):
            shown += data
    assert "Installed" in process.communicate()[0]
    assert b"80%|" in shown
    assert shown.index(b"Downloading") < shown.index(b"Converting")


def test_files_that_the_user_brought(hub):
    success(start("install", "--from", hub.folder))
    assert_only_the_model_is_kept()
    assert hub.headers == []
    assert {path.name: path.read_bytes() for path in hub.folder.iterdir()} == hub.files


def test_brought_files_are_checked(hub):
    path = hub.folder / store.CHECKPOINT
    path.write_bytes(hub.files[path.name][:-1] + b"?")
    assert f"{path} is damaged" in failure(start("install", "--from", hub.folder))
    path.unlink()
    assert f"{path} is missing" in failure(start("install", "--from", hub.folder))
    assert kept() == set()


def test_a_damaged_download(hub):
    hub.files[store.CHECKPOINT] = hub.files[store.CHECKPOINT][:-1] + b"?"
    assert "download of model.safetensors is damaged" in failure(start("install"))
    assert kept() == set()


def test_a_download_that_breaks_off_is_tried_again(hub):
    hub.drops = 1
    success(start("install"))
    assert hub.downloads.count(store.CHECKPOINT) == 2
    assert_only_the_model_is_kept()


def test_no_network(hub):
    hub.close()
    process = start("install")
    process.wait(timeout=20)  # The library's own retries would take longer.
    message = failure(process)
    assert "from 127.0.0.1" in message
    assert "Connection refused" in message
    assert "--from DIR" in message
    assert kept() == set()


def test_offline_mode(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "HF_HUB_OFFLINE is set" in failure(start("install"))
    assert hub.headers == []


def test_a_hub_without_the_file(hub):
    del hub.files[store.CHECKPOINT]
    assert "HTTP status 404" in failure(start("install"))
    assert kept() == set()


def test_too_little_space_is_seen_before_downloading(hub):
    with hub.startup.open("a") as file:
        file.write("Release.size = 10**18\n")
    assert "The disk is full" in failure(start("install"))
    assert hub.headers == []


@pytest.mark.parametrize("suffix", [".incomplete", store.WEIGHTS])
def test_a_disk_that_fills_up(hub, suffix):
    with hub.startup.open("a") as file:
        file.write(
            "import errno, sys\n"
            "def refuse(event, arguments):\n"
            f"    if event == 'open' and str(arguments[0]).endswith({suffix!r}):\n"
            "        raise OSError(errno.ENOSPC, 'No space left on device')\n"
            "sys.addaudithook(refuse)\n"
        )
    assert "The disk is full" in failure(start("install"))
    assert kept() == set()


def test_a_library_that_does_not_load(hub):
    hub.startup.with_name("onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    assert "onnxruntime does not load: DLL load failed" in failure(start("install"))
    assert hub.headers == []


def stalled_install(hub):
    hub.flowing.clear()
    process = start("install")
    assert hub.halfway.wait(60)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing(hub, number):
    process = stalled_install(hub)
    process.send_signal(number)
    assert "interrupted" in failure(process, status=130)
    assert kept() == set()


def test_what_a_killed_process_left_is_cleared(hub):
    process = stalled_install(hub)
    process.kill()
    process.communicate()
    assert kept()
    assert store.installed() is None
    hub.flowing.set()
    success(start("install"))
    assert_only_the_model_is_kept()


def test_two_at_once_download_once(hub):
    first = stalled_install(hub)
    second = start("install", "--for-server")
    assert "Waiting" in second.stdout.readline()
    hub.flowing.set()
    success(first)
    success(second)
    assert hub.downloads == [store.TOKENIZER, store.CHECKPOINT]
    assert_only_the_model_is_kept()


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (store.WEIGHTS, lambda path: path.write_bytes(path.read_bytes()[::-1])),
        (store.GRAPH, os.remove),
        ("SHA256SUMS", os.remove),
    ],
)
def test_later_damage_is_reported_and_repaired(private_data, name, damage):
    damage(tiny_transformer.install(private_data) / name)
    assert f"is damaged ({name} in" in success(start("status"))
    assert "Installed" in success(start("install"))
    assert_only_the_model_is_kept()


def test_another_version_goes_only_once_the_new_one_is_ready(hub, private_data, tmp_path):
    shutil.move(tiny_transformer.install(private_data), store.root() / "v0")
    before = kept()
    assert "another version" in success(start("status"))
    failure(start("install", "--from", tmp_path))
    assert kept() == before
    success(start("install"))
    assert_only_the_model_is_kept()


def test_remove_spares_what_the_user_put_there(private_data):
    tiny_transformer.install(private_data)
    (store.root() / "various").write_text("mine")
    success(start("remove"))
    assert kept() == {store.root() / "various"}
