"""Runs the large model in a process of its own, so that typing never depends on it."""

import asyncio
import logging
import os
from pathlib import Path
from time import monotonic

from lsprotocol import types

from foreword.large_model import store, worker
from foreword.large_model.next_tokens import NextTokens, WordStarts
from foreword.lsp.progress import Progress
from foreword.lsp.server import Server
from foreword.workspace.process import Process, ProcessEndedError, RemoteError

log = logging.getLogger(__name__)

IDLE = 300.0  # seconds without English typing, after which the model is unloaded

_LOOK_AGAIN = 5.0  # seconds between looks for a model that another program installs or removes
_ANSWERS_KEPT = 24
_MOST_FAILURES = 3
# Rough costs in seconds, to tell a wait that can succeed from one that cannot.
_LOADING, _READING_A_CHARACTER = 1.0, 0.0005


class BackgroundModel:
    """A `LargeModel` that answers from what it has read, and queues what it has not."""

    word_starts: WordStarts

    def __init__(self, server: Server) -> None:
        self.missing: str | None = None
        """The last text that `next_tokens` had no answer for. Callers reset it."""
        self._server = server
        self._folder: Path | None = None
        self._looked_at: float | None = None
        self._failures = 0
        self._answers: dict[str, NextTokens] = {}
        self._queue: list[str] = []
        self._last_read: str | None = None
        self._task: asyncio.Task[None] | None = None
        self._has_work, self._has_news = asyncio.Event(), asyncio.Event()
        server.on_settings.append(self._apply_settings)

    @property
    def is_available(self) -> bool:
        if not self._is_enabled or self._failures >= _MOST_FAILURES:
            return False
        if self._looked_at is None or monotonic() - self._looked_at > _LOOK_AGAIN:
            self._folder, self._looked_at = store.installed(), monotonic()
            if not self._folder:
                self._unload()
        return self._folder is not None

    def installed(self) -> None:
        """Take up a model that has just been installed or repaired."""
        self._looked_at, self._failures = None, 0

    def next_tokens(self, text: str) -> NextTokens | None:
        if text not in self._answers:
            self.missing = text
            self.read(text)
        return self._answers.get(text)

    def read(self, text: str) -> None:
        if text in self._answers or text in self._queue or not self.is_available:
            return
        self._queue.append(text)
        self._has_work.set()
        if self._folder and (not self._task or self._task.done()):
            self._task = self._server.spawn(self._run(self._folder))

    def drop_queue(self) -> None:
        """The text has changed, so what is not yet begun is no longer wanted."""
        self._queue.clear()
        self._announce()

    def could_answer(self, text: str, seconds: float) -> bool:
        """False while it loads, or catches up with a jump or a paste, unless the wait is long."""
        known = os.path.commonprefix([text, self._last_read or ""])  # noqa: RUF071
        loading = _LOADING if self._last_read is None else 0
        return loading + (len(text) - len(known)) * _READING_A_CHARACTER < seconds

    async def wait_for(self, text: str) -> bool:
        """Whether an answer came. None does if the queue is dropped or the process fails."""
        while text in self._queue:
            await self._has_news.wait()
        return text in self._answers

    @property
    def _is_enabled(self) -> bool:
        settings = self._server.settings
        return settings.prediction_enabled and settings.large_model_enabled

    def _apply_settings(self) -> None:
        if not self._is_enabled:
            self._unload()

    def _unload(self) -> None:
        if self._task:
            self._task.cancel()

    def _announce(self) -> None:
        self._has_news.set()
        self._has_news = asyncio.Event()

    async def _run(self, folder: Path) -> None:
        """Load the model, and read what is queued until nothing has been for a long while."""
        process = None
        try:
            process = Process()
            await self._load(process, folder)
            while await self._await_work():
                await self._read_next(process, folder)
        except (ProcessEndedError, RemoteError, OSError) as error:
            self._report(error)
        finally:
            self._answers, self._last_read = {}, None
            self.drop_queue()
            if process:
                asyncio.get_running_loop().run_in_executor(None, process.close)

    async def _load(self, process: Process, folder: Path) -> None:
        progress = Progress(self._server, "Loading the large model")
        progress.begin()
        try:
            self.word_starts = await asyncio.wrap_future(process.call(worker.word_starts, folder))
        finally:
            self._server.spawn(progress.end())
        self._last_read = ""

    async def _await_work(self) -> bool:
        try:
            async with asyncio.timeout(IDLE):
                while not self._queue:
                    self._has_work.clear()
                    await self._has_work.wait()
        except TimeoutError:
            return False
        return True

    async def _read_next(self, process: Process, folder: Path) -> None:
        text = self._queue[0]
        answer = await asyncio.wrap_future(process.call(worker.next_tokens, folder, text))
        self._answers[text], self._last_read = answer, text
        if len(self._answers) > _ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        self._queue = [queued for queued in self._queue if queued != text]
        self._announce()

    def _report(self, error: Exception) -> None:
        """The next word starts it again, up to a few times."""
        log.error("The large model failed: %s\n%s", type(error).__name__, error)
        self._failures += 1
        if self._failures == _MOST_FAILURES:
            self._server.tell(
                "The large model keeps failing, so predictions go on without it. "
                "`foreword large-model install` checks and repairs it.",
                types.MessageType.Warning,
            )
