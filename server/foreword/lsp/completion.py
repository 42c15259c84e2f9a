"""The list of completions, and ghost text."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types

from foreword.errors import ForewordError
from foreword.lsp.clients import ListRequests, invites_list, trigger_characters
from foreword.lsp.documents import Document, Edit, path_of
from foreword.lsp.large_model import BackgroundModel
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server, place_of
from foreword.lsp.waiting import Waiting
from foreword.prediction.draft import Cursor, Draft, Suggestion, cursor_at
from foreword.prediction.languages import Language, Languages
from foreword.prediction.predictor import Predictor
from foreword.prediction.workspace_ngrams import WorkspaceNgrams
from foreword.text.markup import markup_of

LONGEST_DOCUMENT = 100_000_000  # characters

_GHOST_WAIT = 0.1  # seconds for the large model; nothing is held up while ghost text is on its way
_PAUSE = 0.05  # seconds without a request, before the rest of a long file is learnt
_SLICE = 1  # characters to learn at a time, which means one piece


class Completion:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._drafts: dict[Document, Draft | None] = {}
        self._model_names: tuple[str, ...] = ()
        self._languages = Languages()
        self._workspace: WorkspaceNgrams | None = None
        self._predictor = Predictor(self._languages)
        self.large_model = BackgroundModel(server)
        self._has_large_model = False
        self._waiting = Waiting(self.large_model)
        self._requests = ListRequests()
        self._catching_up: asyncio.TimerHandle | None = None
        self.on_use: list[Callable[[Document], None]] = []

        server.on_initialize.append(self._announce)
        server.on_settings.append(self._configure)
        server.on_open.append(lambda document: self._text_changed())
        server.on_edit.append(self._edit)
        server.on_close.append(self._close)
        server.protocol.direct[types.TEXT_DOCUMENT_COMPLETION] = self._list
        server.protocol.direct[types.TEXT_DOCUMENT_INLINE_COMPLETION] = self._ghost_text

    def learn_from(self, workspace: WorkspaceNgrams | None) -> None:
        self._workspace = workspace
        self._configure()

    def _list(self, params: Json) -> Any:
        kind = (params.get("context") or {}).get("triggerKind", 1)
        place = params["textDocument"]["uri"], params["position"]
        is_asked = self._requests.is_asked(place, kind)
        seconds = self._server.settings.large_model_wait / 1000
        return self._waiting.answer(lambda: self._list_now(params, kind, is_asked), seconds)

    def _list_now(self, params: Json, kind: int, is_asked: bool) -> Json:
        items = []
        if found := self._find(params):
            document, draft, cursor = found
            is_triggered = kind == types.CompletionTriggerKind.TriggerCharacter
            is_invited = not is_triggered or invites_list(cursor.line + cursor.typed)
            if is_asked or (is_invited and not self._predictor.would_intrude(draft, cursor)):
                where = _typed_range(document, params, cursor)
                listing = enumerate(self._predictor.listing(draft, cursor))
                items = [
                    self._item(suggestion, rank, cursor, where) for rank, suggestion in listing
                ]
        return {"isIncomplete": True, "items": items}

    def _item(self, suggestion: Suggestion, rank: int, cursor: Cursor, where: Json) -> Json:
        text = cursor.insertion(suggestion, self._server.settings.trailing_space)
        return {
            "label": suggestion.word,
            "kind": 1,
            # Editors sort by how well this matches the typed text, then by sortText.
            "filterText": cursor.typed + suggestion.word[len(cursor.typed) :],
            "sortText": str(rank),
            "textEdit": {"range": where, "newText": text},
        }

    def _ghost_text(self, params: Json) -> Any:
        seconds = max(self._server.settings.large_model_wait / 1000, _GHOST_WAIT)
        return self._waiting.answer(lambda: self._ghost_text_now(params), seconds, if_overtaken=[])

    def _ghost_text_now(self, params: Json) -> list[Json]:
        """Never null: Neovim would leave the last ghost text on the screen."""
        settings = self._server.settings
        if settings.ghost_text_enabled and (found := self._find(params)):
            document, draft, cursor = found
            space = settings.trailing_space
            if ghost := self._predictor.ghost(draft, cursor, settings.ghost_text_threshold, space):
                where = _typed_range(document, params, cursor)
                return [{"insertText": cursor.insertion(ghost, space), "range": where}]
        return []

    def _find(self, params: Json) -> tuple[Document, Draft, Cursor] | None:
        document = self._server.use(params["textDocument"]["uri"])
        if not document or not self._server.settings.prediction_enabled:
            return None
        if document not in self._drafts:
            self._drafts[document] = self._start_draft(document)
        if not (draft := self._drafts[document]):
            return None
        for listener in self.on_use:
            listener(document)
        self._catch_up_after(_PAUSE, draft)
        cursor = cursor_at(draft, document.offset(*place_of(params["position"])))
        if self._has_large_model != self.large_model.is_available:
            self._configure()
        if self._has_large_model:
            self._waiting.work_ahead(lambda: self._predictor.likely_next_texts(draft, cursor))
        return document, draft, cursor

    def _start_draft(self, document: Document) -> Draft | None:
        if document.length <= LONGEST_DOCUMENT:
            return Draft(document.blocks(), markup_of(document.name, document.language_id))
        limit = f"{LONGEST_DOCUMENT:,} characters"
        self._server.tell(f"{document.name} has over {limit}, so it gets no predictions.")
        return None

    def _catch_up_after(self, seconds: float, draft: Draft) -> None:
        """Learn a long file a piece at a time, in the gaps between keystrokes."""
        if self._catching_up:
            self._catching_up.cancel()
            self._catching_up = None
        if draft.is_behind:
            loop = asyncio.get_running_loop()
            self._catching_up = loop.call_later(seconds, self._catch_up, draft)

    def _catch_up(self, draft: Draft) -> None:
        if draft in self._drafts.values():
            draft.catch_up(_SLICE)
            self._catch_up_after(0.001, draft)

    def _text_changed(self) -> None:
        self._requests.text_changed()
        self._waiting.text_changed()

    def _edit(self, document: Document, edit: Edit) -> None:
        self._text_changed()
        if edit.end - edit.start > document.length:
            self._close(document)  # most of the text has gone: start afresh, and free its words
        elif draft := self._drafts.get(document):
            draft.edit(*edit)

    def _close(self, document: Document) -> None:
        if self._drafts.pop(document, None):
            self._text_changed()
            self._configure()  # a fresh predictor holds nothing of the closed file

    def _configure(self) -> None:
        settings = self._server.settings
        if settings.models != self._model_names:
            self._model_names = settings.models
            self._languages = Languages([*filter(None, map(self._open, settings.models))])
        self._has_large_model = self.large_model.is_available
        large_model = self.large_model if self._has_large_model else None
        self._predictor = Predictor(
            self._languages, self._workspace, settings.blocked_words, large_model=large_model
        )

    def _open(self, name: str) -> Language | None:
        """A relative name starts at the first workspace folder."""
        workspace = self._server.workspace
        root = path_of(next(iter(workspace.folders), workspace.root_uri or "")) or Path()
        try:
            return Language.open(root / os.path.expanduser(name))
        except ForewordError as error:
            self._server.tell(f"{error}. Going on without this model.", types.MessageType.Error)
            return None

    def _announce(self, params: types.InitializeParams) -> None:
        triggers = trigger_characters(params.client_info) or None
        for method, options in (
            (types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(triggers)),
            (types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions()),
        ):
            # pygls announces the features that have handlers; the direct ones are what runs.
            self._server.feature(method, options)(lambda params: None)


def register(server: Server) -> Completion:
    return Completion(server)


def _typed_range(document: Document, params: Json, cursor: Cursor) -> Json:
    """The letters before the cursor. What stands after it is never replaced."""
    line, end = document.clamp(*place_of(params["position"]))
    return {
        "start": {"line": line, "character": end - document.width(cursor.typed)},
        "end": {"line": line, "character": end},
    }
