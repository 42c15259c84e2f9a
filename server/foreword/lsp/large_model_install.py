"""The command `foreword.installLargeModel`, and whether editors should offer it."""

import asyncio
import importlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lsprotocol import types

from foreword import __version__
from foreword.errors import ForewordError
from foreword.large_model import store
from foreword.lsp.progress import Progress
from foreword.lsp.server import Server

COMMAND = "foreword.installLargeModel"
OFFER = "foreword/largeModelOffer"

_NICENESS = 10


def register(server: Server) -> "LargeModelInstaller":
    installer = LargeModelInstaller(server)
    server.on_exit.append(installer.stop)

    @server.command(COMMAND)
    async def install_large_model(*arguments: Any) -> dict[str, bool]:
        return {"installed": await installer.install()}

    has_settings = asyncio.Event()
    server.on_ready.append(has_settings.set)

    async def offer() -> str | None:
        await has_settings.wait()
        return _offer(server)

    server.protocol.direct[OFFER] = lambda _: asyncio.ensure_future(offer())
    return installer


def _offer(server: Server) -> str | None:
    """A name under which an editor offers the model once, or None if there is nothing to offer."""
    settings = server.settings
    if not settings.prediction_enabled or not settings.large_model_enabled or store.installed():
        return None
    # An upgrade may leave an installed model without its libraries, or in an older form.
    return f"repair for {__version__}" if store.root().exists() else "install"


class LargeModelInstaller:
    """Runs `foreword large-model install` as a child, since the server has no network code."""

    def __init__(self, server: Server) -> None:
        self.on_installed: list[Callable[[], None]] = []
        """After each success, also when the model was there already."""
        self._server = server
        self._task: asyncio.Task[None] | None = None
        self._child: asyncio.subprocess.Process | None = None
        self._succeeded = False

    async def install(self) -> bool:
        """Install the libraries and the model, or join the installation that is under way."""
        if self._task is None or self._task.done():
            self._task = self._server.spawn(self._install())
        await asyncio.wait([self._task])  # which goes on if this request is cancelled
        return self._succeeded

    def stop(self) -> None:
        if self._child and self._child.returncode is None:
            self._child.terminate()

    async def _install(self) -> None:
        self._succeeded = False
        progress = Progress(self._server, "Installing the large model")
        progress.begin()
        try:
            try:
                await self._run(progress)
            finally:
                await progress.end()
        except (ForewordError, OSError) as error:
            self._server.tell(str(error), types.MessageType.Error)
            return
        self._succeeded = True
        importlib.invalidate_caches()  # so that the new libraries are found
        self._server.tell("The large model is installed.")
        for listener in self.on_installed:
            listener()

    async def _run(self, progress: Progress) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        # -P, and only absolute paths: the working folder may be a workspace with code in it.
        search_path = os.pathsep.join(filter(os.path.isabs, sys.path))
        self._child = child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "foreword", "large-model", "install", "--for-server"),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": search_path, "PYTHONIOENCODING": "utf-8"},
            creationflags=flags,
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + _NICENESS)
        assert child.stdout
        assert child.stderr
        errors = asyncio.ensure_future(child.stderr.read())
        async for line in child.stdout:
            with suppress(ValueError, TypeError):  # A library may print too.
                progress.report(*json.loads(line))
        last_line = (await errors).decode(errors="replace").strip().rpartition("\n")[2]
        if status := await child.wait():
            if last_line.startswith("Error: "):
                raise ForewordError(last_line.removeprefix("Error: "))
            reason = last_line or f"exit status {status}"
            raise ForewordError(f"The large model could not be installed ({reason}).")
