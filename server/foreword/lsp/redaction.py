"""The command `foreword.redactPostcodes`, and the code actions that offer it."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any, cast
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from foreword.errors import ForewordError
from foreword.lsp.documents import Document
from foreword.lsp.server import Server, span_of
from foreword.postcodes.redaction import Edit, Plan, Style, apply, merge, plans_over
from foreword.postcodes.report import counted, name_look_alikes

COMMAND = "foreword.redactPostcodes"

_TURN = 0.001  # Seconds of searching before other messages get their turn.
_SEPARATE_EDITS = 500  # Editors are slow with many edits, so neighbours past this many are merged.
_NAMED_LOOK_ALIKES = 30
_UNASKED_LENGTH = 1_000_000  # In a longer document, a pause of the cursor is not looked into.
_CONFIRMATION_WAIT = 3  # Seconds to wait for the editor to report the change.

Span = tuple[int, int]


def register(server: Server) -> None:
    redactor = Redactor(server)
    server.code_action_sources.append(redactor.code_actions)

    @server.command(COMMAND)
    async def redact_postcodes(*arguments: Any) -> dict[str, int]:
        try:
            return {"redacted": await redactor.redact(*_target(server, arguments))}
        except ForewordError as error:
            server.tell(str(error), types.MessageType.Warning)
            return {"redacted": 0}


class Redactor:
    def __init__(self, server: Server) -> None:
        self._server = server
        # For each document, the version last searched and whether it had a postcode.
        self._searched: WeakKeyDictionary[Document, tuple[int, bool]] = WeakKeyDictionary()

    async def code_actions(
        self, document: Document, params: types.CodeActionParams
    ) -> list[types.CodeAction]:
        """Unasked, they are offered only on a postcode, so that no light bulb stays lit."""
        unasked = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if unasked and document.length > _UNASKED_LENGTH:
            return []
        start, end = document.span(params.range)
        here = (unasked or start < end) and await _has_postcode(document.text, (start, end))
        actions = []
        if here and start < end:
            actions.append(_action("Redact postcodes in the selection", document.uri, params.range))
        if here or (not unasked and await self._has_any(document)):
            actions.append(_action("Redact postcodes in this file", document.uri))
        return actions

    async def redact(self, document: Document, selection: Span | None) -> int:
        """Redact the document or a part of it, tell the user, and give the number redacted."""
        text, version = document.text, document.version
        style = cast(Style, self._server.settings.redaction_style)
        found, edits = Plan(), list[Edit]()
        async for part in _search(text, selection or (0, len(text)), style):
            self._require_unchanged(document, version)
            found.extend(part)
            few = len(found.edits) <= _SEPARATE_EDITS
            edits += part.edits if few else merge(text, part.edits)

        where = "the selection" if selection else document.name or "this file"
        if edits:
            await self._send(document, version, edits)
            await self._confirm(document, version, text, edits, len(found.edits))
            message = f"Redacted {counted(len(found.edits))} in {where}."
        else:
            message = f"No postcodes in {where}."
        if found.look_alikes:
            left = name_look_alikes(text, found.look_alikes, found.wraps, _NAMED_LOOK_ALIKES)
            message += f" Left {left}."
        self._server.tell(message)
        return len(found.edits)

    async def _has_any(self, document: Document) -> bool:
        version = document.version
        searched, found = self._searched.get(document, (None, False))
        if searched != version:
            found = await _has_postcode(document.text, (0, document.length))
            self._searched[document] = version, found
        return found

    def _require_unchanged(self, document: Document, version: int) -> None:
        if document.version != version or self._server.documents.get(document.uri) is not document:
            raise ForewordError("Nothing was redacted, because the text changed. Try again.")

    async def _send(self, document: Document, version: int, edits: list[Edit]) -> None:
        workspace = self._server.client_capabilities.workspace
        if not (workspace and workspace.apply_edit):
            raise ForewordError("This editor takes no edits from a server; use `foreword redact`.")
        places = document.positions(offset for edit in edits for offset in edit[:2])
        changes = []
        turn = _Turn()
        for edit in edits:
            self._require_unchanged(document, version)
            changes.append(
                types.TextEdit(types.Range(next(places), next(places)), edit.replacement)
            )
            await turn.share()
        self._require_unchanged(document, version)
        target = types.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=version)
        whole = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, changes)])
        try:
            params = types.ApplyWorkspaceEditParams(whole, label="Redact postcodes")
            applied = (await self._server.workspace_apply_edit_async(params)).applied
        except JsonRpcException:
            applied = False
        if not applied:
            self._require_unchanged(document, version)
            raise ForewordError("Nothing was redacted, because the editor refused the edit.")

    async def _confirm(
        self, document: Document, version: int, text: str, edits: list[Edit], count: int
    ) -> None:
        """Neovim answers "applied" for an edit that it skips, so see what became of the text."""
        if not self._checks_versions():
            deadline = time.monotonic() + _CONFIRMATION_WAIT
            while document.version == version:
                if time.monotonic() > deadline:
                    raise ForewordError(
                        f"The editor has not confirmed the edit; look whether the {counted(count)} "
                        "went."
                    )
                await asyncio.sleep(0.01)
        if document.version != version:
            now = document.text
            if now != apply(text, edits) and await _count(now) > await _count(text) - count:
                raise ForewordError("The text changed, and postcodes remain. Redact again.")

    def _checks_versions(self) -> bool:
        """Whether the editor has promised to refuse an edit for an old version."""
        workspace = self._server.client_capabilities.workspace
        return bool(
            workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes
        )


class _Turn:
    """Lets a long job share the event loop, so that typing stays quick."""

    def __init__(self) -> None:
        self._began = time.perf_counter()

    async def share(self) -> None:
        if time.perf_counter() - self._began > _TURN:
            for _ in range(4):  # A message takes several rounds of the loop to be answered.
                await asyncio.sleep(0)
            self._began = time.perf_counter()


async def _search(text: str, span: Span, style: Style = "outward") -> AsyncIterator[Plan]:
    turn = _Turn()
    for part in plans_over(text, style, *span):
        yield part
        await turn.share()


async def _has_postcode(text: str, span: Span) -> bool:
    async for part in _search(text, span):
        if part.edits:
            return True
    return False


async def _count(text: str) -> int:
    return sum([len(part.edits) async for part in _search(text, (0, len(text)))])


def _target(server: Server, arguments: tuple[Any, ...]) -> tuple[Document, Span | None]:
    """The document and the selection that the command's arguments name."""
    uri, where = (*arguments, None, None)[:2]
    document = server.last_used if uri is None else server.use(str(uri))
    if document is None:
        raise ForewordError("Nothing was redacted: open the file in the editor first.")
    if where is None:
        return document, None
    try:
        start, end = span_of(document, where)
    except (KeyError, TypeError):
        raise ForewordError(f"{COMMAND} takes a URI and, optionally, a range.") from None
    return document, (start, end) if start < end else None


def _action(title: str, *arguments: Any) -> types.CodeAction:
    command = types.Command(title=title, command=COMMAND, arguments=list(arguments))
    return types.CodeAction(title, kind=types.CodeActionKind.RefactorRewrite, command=command)
