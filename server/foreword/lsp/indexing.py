"""Drives the indexing process: tells it the folders and the unsaved text, and when to look."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types

from foreword.errors import ForewordError
from foreword.lsp.documents import Document, Edit, path_of
from foreword.lsp.progress import Progress
from foreword.lsp.server import Server
from foreword.text.markup import is_prose_file, markup_of
from foreword.workspace.process import Process, ProcessEndedError, RemoteError
from foreword.workspace.remote import ask
from foreword.workspace.scope import LARGEST_FILE, Scope, is_too_wide

log = logging.getLogger(__name__)

Result = TypeVar("Result")

_POLL = 2.0  # seconds between looks at the disk; editors do not report outside changes reliably
_PAUSE = 1.0  # seconds without a keystroke before unsaved text is sent
_REST, _LONGEST_REST = 0.25, 5.0  # seconds between updates
_WORTH_SHOWING = 200  # files
_MOST_FAILURES = 3


def register(server: Server) -> "Indexing":
    return Indexing(server)


class Indexing:
    def __init__(self, server: Server) -> None:
        self.on_change: list[Callable[[], Awaitable[None]]] = []
        """Awaited when the corpus has changed, before the progress ends."""
        self.scope = Scope()
        self.folders: list[Path] = []
        """The folders of `scope` as the editor spells them, which may be through a link."""

        self._server = server
        self._process: Process | None = None
        self._announced = Scope()  # the last scope whose indexing the user was shown
        self._progress = Progress(server, "")
        self._had_folders = False
        self._lone_file: Path | None = None
        self._unsent: set[Document] = set()
        self._last_keystroke = 0.0
        self._told: set[str] = set()
        self._ready, self._wake = asyncio.Event(), asyncio.Event()

        server.on_ready.append(self._start)
        server.on_settings.append(self._rescope)
        server.on_open.append(self._opened)
        server.on_edit.append(self._edited)
        server.on_close.append(self._closed)
        server.on_exit.append(self._stop)
        server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(lambda _: self._rescope())
        server.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda _: self._wake.set())

    async def run(self, function: Callable[..., Result], *args: Any) -> Result:
        """What `function(corpus, *args)` returns in the indexing process."""
        result: Result = await self._call("run", function, *args)
        return result

    async def search(self, file: Path | None, *args: Any) -> Any:
        """Call `Worker.similar` on behalf of `file`, with all unsaved text in place."""
        await self._ready.wait()
        self._follow(file)
        if not self.scope.folders:
            raise ForewordError("No similar documents: open a folder to search in")
        try:
            return await self._call("similar", *args, send_unsaved=True)
        except (ProcessEndedError, RemoteError, OSError) as error:
            log.error("A search failed: %s\n%s", type(error).__name__, error)
            raise ForewordError("The search failed; see the server's log") from error
        finally:
            self._wake.set()  # A large workspace is checked after the answer, not before.

    # Which folders

    def _rescope(self) -> None:
        workspace, exclude = self._server.workspace, self._server.settings.exclude
        self._had_folders = self._had_folders or bool(workspace.folders)
        uris = [folder.uri for folder in workspace.folders.values()]
        if not self._had_folders:
            uris = [workspace.root_uri or ""]
        opened = [path for uri in uris if (path := path_of(uri))]
        for folder in filter(is_too_wide, opened):
            self._tell_once(
                f"wide {folder}",
                f"{folder} is too wide to index, so each file's own folder is used instead.",
            )
        self.folders, scope = opened, Scope.of(opened, exclude)
        if not scope.folders and self._lone_file:
            self.folders, scope = [self._lone_file.parent], Scope.beside(self._lone_file, exclude)
        if scope != self.scope:
            self.scope = scope
            if self._process:
                self._process.tell(ask, "set_scope", scope)
            self._wake.set()

    def _follow(self, file: Path | None) -> None:
        """With no workspace, the file in use decides the folder."""
        if file and file != self._lone_file:
            self._lone_file = file
            if self._ready.is_set() and not (self.scope.folders and self.scope.subfolders):
                self._rescope()

    # Unsaved text

    def _opened(self, document: Document) -> None:
        self._edited(document)
        self._wake.set()

    def _edited(self, document: Document, _: Edit | None = None) -> None:
        self._unsent.add(document)
        self._last_keystroke = time.monotonic()
        path = document.path
        if path is not self._lone_file and path and is_prose_file(path.name):
            self._follow(path)
            self._lone_file = path

    def _closed(self, document: Document) -> None:
        self._unsent.discard(document)
        if self._process and document.path:
            self._process.tell(ask, "set_unsaved", {os.path.realpath(document.path): None})
            self._wake.set()

    async def _send_unsaved(self, process: Process) -> None:
        while self._unsent:
            document = self._unsent.pop()
            if document.path and is_prose_file(document.name):
                markup = markup_of(document.name, document.language_id)
                draft = (document.text, markup) if document.length <= LARGEST_FILE else None
                process.tell(ask, "set_unsaved", {os.path.realpath(document.path): draft})
                await asyncio.sleep(0)  # Keystrokes go first.

    # The process

    def _start(self) -> None:
        self._rescope()
        self._ready.set()
        self._server.spawn(self._keep_up())

    def _stop(self) -> None:
        if self._process:
            self._process.close()

    def _living_process(self) -> Process:
        if not (self._process and self._process.alive):
            loop = asyncio.get_running_loop()

            def on_event(event: tuple[int, int]) -> None:
                with suppress(RuntimeError):  # the loop closed first
                    loop.call_soon_threadsafe(self._show, *event)

            self._process = Process(low_priority=True, on_event=on_event)
            self._process.tell(ask, "set_scope", self.scope)
            self._unsent.update(self._server.documents.values())
        return self._process

    async def _call(self, method: str, *args: Any, send_unsaved: bool = False) -> Any:
        """If the process was killed, a new one gets one more try."""

        async def attempt() -> Any:
            process = self._living_process()
            if send_unsaved:
                await self._send_unsaved(process)
            return await asyncio.wrap_future(process.call(ask, method, *args))

        try:
            return await attempt()
        except ProcessEndedError:
            return await attempt()

    # Keeping up with the disk

    async def _keep_up(self) -> None:
        failures = 0
        while True:
            urgent, began = self._wake.is_set(), time.monotonic()
            routine = self.scope == self._announced
            self._wake.clear()
            try:
                started = self._process is not None
                if started or await asyncio.to_thread(self.scope.may_hold_prose):
                    await self._update(urgent)
                failures = 0
            except (ProcessEndedError, RemoteError, OSError) as error:
                log.error("Indexing failed: %s\n%s", type(error).__name__, error)
                failures += 1
            if failures >= _MOST_FAILURES:
                self._tell_once("failed", "Indexing keeps failing; see the server's log.")
            # Automatic saves in a large workspace must not keep a core busy.
            await asyncio.sleep(_REST + routine * min(time.monotonic() - began, _LONGEST_REST))
            wait = _REST if self._unsent and self._process else _POLL
            with suppress(TimeoutError):
                async with asyncio.timeout(None if failures >= _MOST_FAILURES else wait):
                    await self._wake.wait()

    async def _update(self, urgent: bool) -> None:
        self._progress = Progress(self._server, "Indexing")
        if self.scope != self._announced:
            self._announced = self.scope
            self._progress.begin()
        try:
            paused = time.monotonic() > self._last_keystroke + _PAUSE
            if await self._call("update", urgent, send_unsaved=paused):
                for listener in self.on_change:
                    try:
                        await listener()
                    except RemoteError as error:
                        log.error("Could not use the index:\n%s", error)
                    except Exception:
                        log.exception("Could not use the index")
            for kind, notice in (await self._call("tidy")).items():
                self._tell_once(kind, notice)
        finally:
            await self._progress.end()

    def _show(self, done: int, total: int) -> None:
        if total >= _WORTH_SHOWING:
            self._progress.begin()
        self._progress.report(f"{done:,} of {total:,} files", 99 * done // total)

    def _tell_once(self, kind: str, message: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            self._server.tell(message, types.MessageType.Warning)
