"""Similar documents in the editor: a code action for each, and a command that lists them."""

import asyncio
import os
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from foreword.errors import ForewordError
from foreword.lsp.documents import Document, path_of
from foreword.lsp.indexing import Indexing
from foreword.lsp.server import Server, span_of
from foreword.text.markup import markup_of
from foreword.workspace.scope import LARGEST_FILE, as_spelled

FIND = "foreword.findSimilar"
OPEN = "foreword.openSimilar"

_LISTED, _ACTIONS = 10, 5
_MENU_WAIT = 8  # seconds that the menu of code actions waits for the index
_NOTHING = "No similar documents"
_TOO_LARGE = f"Text over {LARGEST_FILE / 1e6:g} MB is not compared; select a part"


class _Similar(NamedTuple):
    path: Path
    title: str
    score: float
    terms: list[str]


def register(server: Server, indexing: Indexing) -> None:
    async def find(uri: str, span: tuple[int, int], limit: int) -> list[_Similar]:
        """For the selection, or the whole document, or the file if it is not open."""
        document, path = server.use(uri), path_of(uri)
        text = _query_text(document, span) if document else None
        markup = markup_of(document.name, document.language_id) if document else markup_of(uri)
        real = path and os.path.realpath(path)
        if not document and not (real and os.path.isfile(real)):
            raise ForewordError("That document is not open, and is not a file")
        if not document and real and os.path.getsize(real) > LARGEST_FILE:
            raise ForewordError(_TOO_LARGE)
        matches = await indexing.search(path, text, markup, real, limit)
        return [_Similar(as_spelled(found, indexing.folders), *rest) for found, *rest in matches]

    def describe(match: _Similar) -> str:
        holders = (folder for folder in indexing.folders if match.path.is_relative_to(folder))
        folder = next(holders, match.path.parent)
        where = match.path.relative_to(folder.parent if indexing.folders[1:] else folder)
        shown = where.as_posix().encode(errors="replace").decode()
        return f"{match.title} ({shown}), {match.score:.0%}"

    @server.command(FIND)
    async def find_similar(*arguments: Any) -> list[dict[str, Any]]:
        """Takes a URI and perhaps a range. Helix sends neither, and does not show the result."""
        uri = arguments[0] if arguments else server.last_used.uri if server.last_used else ""
        if not isinstance(uri, str):
            raise JsonRpcInvalidParams(f"{FIND} takes a document's URI")
        try:
            matches = await find(uri, _span(server.documents.get(uri), arguments[1:]), _LISTED)
        except ForewordError as error:
            server.tell(f"{error}.")
            return []
        if not matches:
            server.tell(f"{_NOTHING}.")
        elif not arguments:
            server.tell(f"Similar: {'; '.join(map(describe, matches[:_ACTIONS]))}")
        return [
            {"uri": path.as_uri(), "title": title, "score": score, "terms": terms}
            for path, title, score, terms in matches
        ]

    @server.command(OPEN)
    async def open_similar(uri: str) -> None:
        path = path_of(uri)
        if not (path and path.is_file()):
            server.tell("That file is no longer there.")
            return
        # Helix can show a document but does not announce it, so every editor is asked.
        try:
            wish = types.ShowDocumentParams(uri, take_focus=True)
            opened = (await server.window_show_document_async(wish)).success
        except JsonRpcException:
            opened = False
        if not opened:
            server.tell(f"The editor did not open {path}.")

    async def actions(document: Document, params: types.CodeActionParams) -> list[types.CodeAction]:
        # Answering the requests that an editor makes unasked would keep its light bulb on.
        if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
            return []
        if params.context.only and types.CodeActionKind.Refactor not in params.context.only:
            return []
        try:
            async with asyncio.timeout(_MENU_WAIT):
                matches = await find(document.uri, document.span(params.range), _ACTIONS)
        except TimeoutError:
            return [_action("Still indexing for similar documents", FIND, document.uri)]
        except ForewordError:
            matches = []
        found = [_action(f"Similar: {describe(m)}", OPEN, m.path.as_uri()) for m in matches]
        return found or [_action(_NOTHING, FIND, document.uri)]

    server.code_action_sources.append(actions)


def _action(title: str, command: str, uri: str) -> types.CodeAction:
    run = types.Command(title=title, command=command, arguments=[uri])
    return types.CodeAction(title=title, kind=types.CodeActionKind.Refactor, command=run)


def _span(document: Document | None, ranges: tuple[Any, ...]) -> tuple[int, int]:
    if not (document and ranges and ranges[0]):
        return 0, 0
    try:
        return span_of(document, ranges[0])
    except (KeyError, TypeError) as error:
        raise JsonRpcInvalidParams(f"The second argument of {FIND} must be a range") from error


def _query_text(document: Document, span: tuple[int, int]) -> str:
    start, end = span
    if (end - start if end - start > 1 else document.length) > LARGEST_FILE:
        raise ForewordError(_TOO_LARGE)
    text = document.text
    # An indented passage is not code, and Helix's cursor is a selection of one character.
    passage = textwrap.dedent(text[start:end]).strip()
    return passage if len(passage) > 1 else text
