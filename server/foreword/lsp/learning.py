"""Keeps the workspace's n-grams in step with the index."""

import asyncio
import os
from pathlib import Path

from foreword.lsp.completion import Completion
from foreword.lsp.documents import Document
from foreword.lsp.indexing import Indexing
from foreword.lsp.server import Server
from foreword.prediction.workspace_counting import learn_workspace


class Learning:
    """They leave out the file being typed in, so what is deleted there is gone at once."""

    def __init__(self, server: Server, completion: Completion, index: Indexing) -> None:
        self._server, self._completion, self._index = server, completion, index
        self._typed_in: Path | None = None
        self._digest: int | None = None
        self._is_indexed = False
        self._turn = asyncio.Lock()
        completion.on_use.append(self._use)
        index.on_change.append(self._index_changed)
        server.on_settings.append(self._refresh_soon)

    def _use(self, document: Document) -> None:
        if document.path is not self._typed_in:
            self._typed_in = document.path
            self._refresh_soon()

    async def _index_changed(self) -> None:
        self._is_indexed = True
        await self._refresh()

    @property
    def _is_wanted(self) -> bool:
        settings = self._server.settings
        return settings.prediction_enabled and settings.prediction_workspace

    def _refresh_soon(self) -> None:
        if not self._is_wanted:
            self._digest = None
            self._completion.learn_from(None)
        elif self._is_indexed:
            self._server.spawn(self._refresh())

    async def _refresh(self) -> None:
        typed_in = self._typed_in
        async with self._turn:
            if not self._is_wanted or typed_in is not self._typed_in:
                return  # a later call has the newer file
            without = typed_in and Path(os.path.realpath(typed_in))
            digest, ngrams = await self._index.run(learn_workspace, without, self._digest)
            if digest != self._digest and self._is_wanted:
                self._digest = digest
                self._completion.learn_from(ngrams)


def register(server: Server, completion: Completion, index: Indexing) -> None:
    Learning(server, completion, index)
