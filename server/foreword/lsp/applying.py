"""Asking the editor to change a document, in the form that it takes, and seeing whether it did."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from foreword.errors import ForewordError
from foreword.lsp.documents import Document
from foreword.lsp.server import Server
from foreword.redaction.findings import Replacement, merge

_SEPARATE_EDITS = 500  # Editors are slow with many edits, so neighbours past this many are merged.
_MERGED_LENGTH = 4096
_CONFIRMATION_WAIT = 3  # Seconds to wait for the editor to report the change.
_ANNOTATION = "redaction"
# It honours `documentChanges`, and so the version in them, without announcing that.
_HONOURS_VERSIONS = "neovim"


class Change:
    """Replacements for one version of a document."""

    def __init__(self, server: Server, document: Document) -> None:
        self._server, self._document = server, document
        self.text, self._version = document.text, document.version
        workspace = server.client_capabilities.workspace
        self._can_apply = bool(workspace and workspace.apply_edit)
        edits = workspace and workspace.workspace_edit
        self._announces_versions = bool(edits and edits.document_changes)
        self._has_versions = self._announces_versions or _HONOURS_VERSIONS in server.client_name
        self.can_preview = self._has_versions and bool(edits and edits.change_annotation_support)

    @property
    def is_outdated(self) -> bool:
        is_open = self._server.documents.get(self._document.uri) is self._document
        return self._document.version != self._version or not is_open

    async def apply(self, replacements: Sequence[Replacement], label: str, preview: str) -> bool:
        """False if the editor or the user declined. With a `preview`, the user is asked first."""
        if not self._can_apply:
            raise ForewordError("This editor takes no edits from a server; use `foreword redact`.")
        self._require_current()
        params = types.ApplyWorkspaceEditParams(self._edit(replacements, preview), label)
        try:
            is_applied = (await self._server.workspace_apply_edit_async(params)).applied
        except JsonRpcException:
            is_applied = False
        if not is_applied:
            self._require_current()
        return is_applied

    async def is_confirmed(self, was_previewed: bool) -> bool:
        """Neovim answers "applied" for an edit that it skips, and a preview may be emptied."""
        if self._announces_versions and not was_previewed:
            return True
        deadline = time.monotonic() + _CONFIRMATION_WAIT
        while not self.is_outdated and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        return self.is_outdated

    def _require_current(self) -> None:
        if self.is_outdated:
            raise ForewordError("Nothing was redacted, because the text changed. Try again.")

    def _edit(self, replacements: Sequence[Replacement], preview: str) -> types.WorkspaceEdit:
        few, uri = list(self._merged(replacements)), self._document.uri
        places = self._document.positions(offset for one in few for offset in (one.start, one.end))
        ranges = ((types.Range(next(places), next(places)), one.text) for one in few)
        edits: list[Any] = [
            types.AnnotatedTextEdit(_ANNOTATION, *edit) if preview else types.TextEdit(*edit)
            for edit in ranges
        ]
        if not self._has_versions:
            return types.WorkspaceEdit(changes={uri: edits})
        target = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=self._version)
        asking = {_ANNOTATION: types.ChangeAnnotation(preview, needs_confirmation=True)}
        return types.WorkspaceEdit(
            document_changes=[types.TextDocumentEdit(target, edits)],
            change_annotations=asking if preview else None,
        )

    def _merged(self, replacements: Sequence[Replacement]) -> Iterator[Replacement]:
        yield from replacements[:_SEPARATE_EDITS]
        rest = groupby(replacements[_SEPARATE_EDITS:], lambda one: one.start // _MERGED_LENGTH)
        yield from (merge(self.text, list(neighbours)) for _, neighbours in rest)
