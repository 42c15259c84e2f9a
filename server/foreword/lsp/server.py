"""What every feature builds on: open documents, settings, messages and code actions."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from foreword import __version__
from foreword.lsp.documents import Document, Edit, Place
from foreword.lsp.protocol import Json, Protocol
from foreword.lsp.settings import Settings, read_settings

log = logging.getLogger(__name__)

CodeActionSource = Callable[[Document, types.CodeActionParams], Awaitable[list[types.CodeAction]]]

_SETTINGS_WAIT = 3  # seconds to wait for a client that announced workspace/configuration


class Server(LanguageServer):
    """pygls takes one handler for a method, so features add listeners to the lists here."""

    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("foreword", __version__, protocol_cls=Protocol)
        self.documents: dict[str, Document] = {}
        self.last_used: Document | None = None
        self.settings = Settings()
        self.client_name = ""
        """In lower case."""

        self.on_initialize: list[Callable[[types.InitializeParams], None]] = []
        self.on_ready: list[Callable[[], None]] = []
        """After `initialized`, once the client's settings are known."""
        self.on_settings: list[Callable[[], None]] = []
        self.on_open: list[Callable[[Document], None]] = []
        self.on_edit: list[Callable[[Document, Edit], None]] = []
        """At every keystroke: take microseconds."""
        self.on_close: list[Callable[[Document], None]] = []
        self.on_exit: list[Callable[[], None]] = []
        self.code_action_sources: list[CodeActionSource] = []

        self._initial_options: Any = None
        self._faults: list[str] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._listen()

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        """Show the user a message."""
        # VS Code makes "[text](command:...)" a link, and a message may quote a file's name.
        text = f"Foreword: {message}".replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(type=kind, message=text))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run `work` on the event loop, and log its failure."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def use(self, uri: str) -> Document | None:
        """The open document at `uri`, which becomes the one last used."""
        document = self.documents.get(uri)
        self.last_used = document or self.last_used
        return document

    def report_server_error(self, error: Exception, source: Any) -> None:
        log.error("A message could not be handled", exc_info=error)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())

    def _listen(self) -> None:
        self.protocol.direct |= {
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
        }

        @self.feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            self.client_name = params.client_info.name.lower() if params.client_info else ""
            self._initial_options = params.initialization_options
            self._configure(None)
            for listener in self.on_initialize:
                listener(params)

        @self.feature(types.INITIALIZED)
        async def initialized(params: types.InitializedParams) -> None:
            self._subscribe_to_settings()
            await self._fetch_settings(None)
            for listener in self.on_ready:
                listener()

        @self.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
        async def settings_changed(params: types.DidChangeConfigurationParams) -> None:
            await self._fetch_settings(params.settings)

        kinds = [types.CodeActionKind.Refactor, types.CodeActionKind.RefactorRewrite]

        @self.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(kinds))
        async def code_actions(params: types.CodeActionParams) -> list[Any]:
            document = self.use(params.text_document.uri)
            only = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
            able = getattr(self.client_capabilities.text_document, "code_action", None)
            wants_commands = able and not able.code_action_literal_support
            return [
                action.command if wants_commands else action
                for source in self.code_action_sources
                if document
                for action in await source(document, params)
                if not only or f"{getattr(action.kind, 'value', action.kind)}.".startswith(only)
            ]

    def _open(self, params: Json) -> None:
        self._close(params)
        item = params["textDocument"]
        encoding = self.workspace.position_encoding or "utf-16"
        document = Document(
            item["uri"], item["text"], item["languageId"], item["version"], encoding
        )
        self.documents[document.uri] = self.last_used = document
        for listener in self.on_open:
            listener(document)

    def _change(self, params: Json) -> None:
        if document := self.use(params["textDocument"]["uri"]):
            document.version = params["textDocument"]["version"]
            for change in params["contentChanges"]:
                where = change.get("range")
                span = (place_of(where["start"]), place_of(where["end"])) if where else None
                edit = document.replace(span, change["text"])
                for listener in self.on_edit:
                    listener(document, edit)

    def _close(self, params: Json) -> None:
        if document := self.documents.pop(params["textDocument"]["uri"], None):
            if document is self.last_used:
                self.last_used = next(reversed(self.documents.values()), None)
            for listener in self.on_close:
                listener(document)

    def _subscribe_to_settings(self) -> None:
        workspace = self.client_capabilities.workspace
        changes = workspace and workspace.did_change_configuration
        if changes and changes.dynamic_registration:
            method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
            wish = types.Registration("settings", method, {"section": "foreword"})
            self.client_register_capability(types.RegistrationParams([wish]))

    async def _fetch_settings(self, pushed: Any) -> None:
        """Ask the client where it can be asked; else take what it sent along."""
        configured = pushed.get("foreword") if isinstance(pushed, dict) else None
        workspace = self.client_capabilities.workspace
        if workspace and workspace.configuration:
            wanted = types.ConfigurationParams([types.ConfigurationItem(section="foreword")])
            with suppress(JsonRpcException, TimeoutError):
                async with asyncio.timeout(_SETTINGS_WAIT):
                    answers = await self.workspace_configuration_async(wanted)
                configured = answers[0] if answers and answers[0] else configured
        self._configure(configured)

    def _configure(self, configured: Any) -> None:
        settings, faults = read_settings(self._initial_options, configured)
        if new := [fault for fault in faults if fault not in self._faults]:
            self.tell(" ".join(new), types.MessageType.Warning)
        self._faults = faults
        if settings != self.settings:
            self.settings = settings
            for listener in self.on_settings:
                listener()


def span_of(document: Document, where: Json) -> tuple[int, int]:
    """The offsets of a JSON range's ends, in order. KeyError or TypeError if it is no range."""
    start, end = sorted(document.offset(*place_of(where[key])) for key in ("start", "end"))
    return start, end


def place_of(position: Json) -> Place:
    return position["line"], position["character"]
