"""One piece of background work, as the editor shows it."""

import asyncio
from contextlib import suppress
from itertools import count

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from foreword.lsp.server import Server

_numbers = count()
_WAIT = 5  # seconds for the editor to accept a token


class Progress:
    """Nothing shows before `begin`, or in an editor that did not announce progress."""

    def __init__(self, server: Server, title: str) -> None:
        self._server, self._title = server, title
        self._token = f"foreword-{next(_numbers)}"
        self._beginning: asyncio.Task[None] | None = None
        self._shown = False
        self._percentage = 0

    def begin(self) -> None:
        window = self._server.client_capabilities.window
        if window and window.work_done_progress and not self._beginning:
            self._beginning = self._server.spawn(self._begin())

    def report(self, message: str, percentage: int) -> None:
        if self._shown and percentage > self._percentage:
            self._percentage = percentage
            self._send(types.WorkDoneProgressReport(message=message, percentage=percentage))

    async def end(self) -> None:
        if self._beginning:
            await self._beginning
        if self._shown:
            self._shown = False
            self._send(types.WorkDoneProgressEnd())

    async def _begin(self) -> None:
        wish = types.WorkDoneProgressCreateParams(self._token)
        with suppress(JsonRpcException, TimeoutError):
            async with asyncio.timeout(_WAIT):
                await asyncio.shield(self._server.window_work_done_progress_create_async(wish))
            self._send(types.WorkDoneProgressBegin(title=self._title, percentage=0))
            self._shown = True

    def _send(self, value: object) -> None:
        self._server.progress(types.ProgressParams(self._token, value))
