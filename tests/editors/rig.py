"""What the drivers share: where the editors are, a private environment, and waiting."""

import os
import shutil
import sys
import time
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
EDITORS = REPOSITORY / ".editors"
SERVER = Path(sys.executable).with_name("foreword")

PATIENCE = 90
SUGGESTION_PATIENCE = 30
INSTALL_PATIENCE = 600


def environment(home, *, server=True, python=True):
    """Variables for an editor that keeps its files in `home`, and finds only what is asked for."""
    programs = home / "bin"
    programs.mkdir(parents=True)
    if server:
        (programs / "foreword").symlink_to(SERVER)
    if python:
        (programs / "python3").symlink_to(Path(sys.executable).resolve())
    # pip keeps its own settings: they may name the package index.
    (home / "config").mkdir()
    settings = Path(os.environ.get("XDG_CONFIG_HOME", Path.home() / ".config"))
    (home / "config/pip").symlink_to(settings / "pip")
    others = [folder for folder in os.get_exec_path() if not shutil.which("foreword", path=folder)]
    return {
        **os.environ,
        **{
            f"XDG_{kind.upper()}_HOME": str(home / kind)
            for kind in ("config", "data", "state", "cache")
        },
        "PATH": os.pathsep.join([str(programs), str(EDITORS / "bin"), *(others if python else [])]),
        "LC_ALL": "C.UTF-8",
    }


def eventually(read, wanted=bool, *, steady=0.0, patience=PATIENCE, interval=0.03):
    """Poll `read` until its value equals or satisfies `wanted`, and has for `steady` seconds."""
    fits = wanted if callable(wanted) else lambda value: value == wanted
    deadline = time.monotonic() + patience
    previous, since = None, None
    while True:
        value, now = read(), time.monotonic()
        if not fits(value):
            since = None
        elif since is None or value != previous:
            since = now
        if since is not None and now - since >= steady:
            return value
        if now > deadline:
            raise TimeoutError(f"wanted {wanted!r}, but last saw {value!r}")
        previous = value
        time.sleep(interval)


def type_until(editor, text, read, wanted=bool):
    """Type `text`, once, and wait for a suggestion."""
    editor.type(text)
    return eventually(read, wanted, steady=0.3, patience=SUGGESTION_PATIENCE)
