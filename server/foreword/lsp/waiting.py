"""Holding an answer back for the large model, for a limited time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from foreword.lsp.large_model import BackgroundModel

_AFTER_KEY = 0.008  # seconds; in a burst of keys, there is no point in working ahead


class Waiting:
    def __init__(self, model: BackgroundModel) -> None:
        self._model = model
        self._edits = 0
        self._ahead: asyncio.TimerHandle | None = None

    def text_changed(self) -> None:
        self._edits += 1
        self._model.drop_queue()
        if self._ahead:
            self._ahead.cancel()

    def answer(self, compute: Callable[[], Any], seconds: float, if_overtaken: Any = None) -> Any:
        """What `compute` gives, or a future of it if the model could improve on that in time.

        When the text changes first, the future gives `if_overtaken`, or else the best so far.
        """
        best, missing = self._attempt(compute)
        if missing is None or not self._model.could_answer(missing, seconds):
            return best
        deadline, edits = asyncio.get_running_loop().time() + seconds, self._edits

        async def improve(best: Any, missing: str | None) -> Any:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    while missing is not None and await self._model.wait_for(missing):
                        if edits != self._edits:
                            break
                        best, missing = self._attempt(compute)
            return best if edits == self._edits or if_overtaken is None else if_overtaken

        return asyncio.ensure_future(improve(best, missing))

    def work_ahead(self, texts: Callable[[], list[str]]) -> None:
        """Unless another key comes at once, have the model read what may be wanted next."""

        def read() -> None:
            for text in texts():
                self._model.read(text)

        if self._ahead:
            self._ahead.cancel()
        self._ahead = asyncio.get_running_loop().call_later(_AFTER_KEY, read)

    def _attempt(self, compute: Callable[[], Any]) -> tuple[Any, str | None]:
        self._model.missing = None
        return compute(), self._model.missing
