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
_OUTDATED = "Nothing was redacted, because the text changed. Try again."
# It honours `documentChanges`, and so the version in them, without announcing that.
_HONOURS_VERSIONS = "neovim"


class Change:
    """Replacements for one version of a document."""

    def __init__(self, server: Server, document: Document) -> None:
        self._server, self._document = server, document
        self.text, self._version = document.text, document.version
        self._sent: list[Replacement] = []
        workspace = server.client_capabilities.workspace
        self._can_apply = bool(workspace and workspace.apply_edit)
        edits = workspace and workspace.workspace_edit
        self._announces_versions = bool(edits and edits.document_changes)
        self._has_versions = self._announces_versions or _HONOURS_VERSIONS in server.client_name
        self.can_preview = self._has_versions and bool(edits and edits.change_annotation_support)

    @property
    def current_text(self) -> str:
        """By its address, since a preview may close the document and open it again."""
        return self._server.documents.get(self._document.uri, self._document).text

    async def apply(self, replacements: Sequence[Replacement], label: str, preview: str) -> None:
        """With a `preview`, the user is asked first. ForewordError if either declines."""
        if not self._can_apply:
            raise ForewordError("This editor takes no edits from a server; use `foreword redact`.")
        is_open = self._server.documents.get(self._document.uri) is self._document
        if self._document.version != self._version or not is_open:
            raise ForewordError(_OUTDATED)
        self._sent = list(self._merged(replacements))
        params = types.ApplyWorkspaceEditParams(self._edit(preview), label)
        try:
            answer = await self._server.workspace_apply_edit_async(params)
        except JsonRpcException:
            answer = types.ApplyWorkspaceEditResult(applied=False)
        if answer.applied:
            return
        if self.current_text != self.text:
            raise ForewordError(_OUTDATED)
        cause = "the change was not accepted" if preview else "the editor refused the edit"
        if answer.failure_reason:
            cause = f"the editor refused the edit ({answer.failure_reason})"
        raise ForewordError(f"Nothing was redacted, because {cause}.")

    async def is_confirmed(self, was_previewed: bool) -> bool:
        """Neovim answers "applied" for an edit that it skips, and a preview may be emptied."""
        if self._announces_versions and not was_previewed:
            return True
        deadline = time.monotonic() + _CONFIRMATION_WAIT
        while self._is_under_way() and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        return self.current_text != self.text

    def left_out(self) -> tuple[int, int]:
        """How many edits were unticked in a preview, and of how many. 0 if the user typed too."""
        text, count = self.current_text, 0
        place = self._sent[0].start
        ends = [*(one.start for one in self._sent[1:]), len(self.text)]
        for one, end in zip(self._sent, ends, strict=True):
            old, new = self.text[one.start : end], one.text + self.text[one.end : end]
            # One may begin with the other, as "N1 9GU" does with "N1".
            fitting = [form for form in (old, new) if text.startswith(form, place)]
            if not fitting:
                return 0, len(self._sent)
            found = max(fitting, key=len)
            count += found != new
            place += len(found)
        return count, len(self._sent)

    def _is_under_way(self) -> bool:
        """Neovim may report one change in pieces, and the first would pass for an unticked rest."""
        if self.current_text == self.text:
            return True
        return not self._announces_versions and self.left_out()[0] > 0

    def _edit(self, preview: str) -> types.WorkspaceEdit:
        few, uri = self._sent, self._document.uri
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
