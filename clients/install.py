"""Keep a private Python environment that holds the server, for the editor plugins.

    python install.py HOME SOURCE

SOURCE is Foreword's wheel or checkout. HOME is a folder that belongs to this script. The last line
of output is the environment's interpreter, relative to HOME. Lines ending in "..." are progress.

The plugins try this with each Python they can find, so it must get as far as its first check on
old ones too. Status FAILED means that trying another is pointless; standard error says why.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FAILED = 20
OLDEST_PYTHON = (3, 11)
ABANDONED_AFTER_SECONDS = 24 * 60 * 60


def fingerprint(source: Path) -> str:
    """A name that changes whenever the environment has to be made again."""
    if source.is_dir():
        # A checkout runs in place, so only its location and its dependencies matter.
        identity = (source / "pyproject.toml").read_bytes()
    else:
        identity = str(source.stat().st_mtime_ns).encode()
    return hashlib.sha256(os.fsencode(source) + identity).hexdigest()[:12]


def interpreter(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def works(environment: Path) -> bool:
    """False also when the Python that it was made from has been removed or upgraded."""
    command = [str(interpreter(environment)), "-I", "-c", "import foreword"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], stdout=sys.stderr, check=True)


def install(source: Path, environment: Path) -> None:
    """Build beside the final place and then rename, so no editor ever starts half a server."""
    environment.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="new-", dir=environment.parent) as scratch:
        draft = Path(scratch, "env")
        print("making a private Python environment...", flush=True)
        run(sys.executable, "-I", "-m", "venv", draft)
        print("installing the server and its libraries...", flush=True)
        pip = ["-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"]
        run(interpreter(draft), *pip, *(["--editable"] if source.is_dir() else []), source)
        if environment.exists() and not works(environment):
            shutil.rmtree(environment)
        try:
            draft.rename(environment)
        except OSError:
            if not works(environment):  # Otherwise another window finished first.
                raise


def remove_others(environment: Path) -> None:
    """Delete earlier versions, and what a killed installation left behind."""
    for folder in environment.parent.glob("env-*"):
        if folder != environment:
            shutil.rmtree(folder, ignore_errors=True)
    for folder in environment.parent.glob("new-*"):
        if time.time() - folder.stat().st_mtime > ABANDONED_AFTER_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def main(home: Path, source: Path) -> int:
    environment = home / ("env-" + fingerprint(source))
    if not works(environment):
        if sys.version_info < OLDEST_PYTHON or not importlib.util.find_spec("ensurepip"):
            print(sys.executable, "is older than 3.11 or lacks the venv module", file=sys.stderr)
            return 1
        try:
            install(source, environment)
        except subprocess.CalledProcessError:
            return FAILED
        except OSError as error:
            print(error, file=sys.stderr)
            return FAILED
        remove_others(environment)
    # Only the part below HOME, which is ASCII, so the console's encoding cannot spoil it.
    print(interpreter(environment).relative_to(home))
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute()))
