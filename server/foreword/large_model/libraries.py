"""The libraries of the extra `large`: which are missing, and adding them to this environment."""

import importlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from importlib.util import find_spec

from foreword.errors import ForewordError
from foreword.large_model.store import LIBRARIES

# Named one by one: asking an index for `foreword[large]` could replace this Foreword with another.
REQUIREMENTS = [f"{name}>={lowest},<{beyond}" for name, (lowest, beyond) in LIBRARIES.items()]


def missing() -> list[str]:
    """The libraries that are absent, or of a version that does not fit."""
    return [name for name in LIBRARIES if not _fits(name)]


def require() -> None:
    if names := missing():
        raise ForewordError(f"The large model needs {', '.join(names)}. {advice()}")


def advice() -> str:
    """A sentence that ends in the command to type."""
    command = [*(_uv() or [sys.executable, "-m", "pip", "install"]), *REQUIREMENTS]
    if sys.platform == "win32":  # Both of its shells take double quotes.
        words = (f'"{word}"' if re.search("[ <>]", word) else word for word in command)
        return f"Install the libraries with: {' '.join(words)}"
    return f"Install the libraries with: {shlex.join(command)}"


def install() -> None:
    """Install the libraries into this virtual environment. A system's Python is left alone."""
    # -I, and the working folder below: a workspace must not supply pip's code or uv's settings.
    pip = [sys.executable, "-I", "-m", "pip", "install", "--no-input", "--retries", "1"]
    command = [*pip, "--disable-pip-version-check"] if find_spec("pip") else _uv()
    if command and sys.prefix != sys.base_prefix:
        # A file and not a pipe, so that the installer finishes even if this process is stopped.
        with tempfile.TemporaryFile() as log:
            status = subprocess.Popen(
                [*command, "--only-binary", ":all:", *REQUIREMENTS],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                cwd=sys.prefix,
            ).wait()
            if status:
                log.seek(0)
                reason = _reason(log.read().decode(errors="replace")) or f"exit status {status}"
                raise ForewordError(
                    f"The large model's libraries could not be installed ({reason}). "
                    f"Check the connection and the free space. {advice()}"
                )
        importlib.invalidate_caches()
    require()


def _uv() -> list[str] | None:
    """uv's command, if this environment has no pip, as those that uv makes do not."""
    uv = None if find_spec("pip") else shutil.which("uv")
    return [uv, "pip", "install", "--python", sys.executable] if uv else None


def _fits(name: str) -> bool:
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return False
    lowest, beyond = map(_numbers, LIBRARIES[name])
    return lowest <= _numbers(version) < beyond and find_spec(name) is not None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _reason(log: str) -> str:
    """The last line that pip or uv marked as an error."""
    errors = re.findall(r"^\s*(?:error:|×) *(.+)", log, re.IGNORECASE | re.MULTILINE)
    return errors[-1].strip() if errors else ""
