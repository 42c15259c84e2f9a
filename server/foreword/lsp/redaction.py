"""The commands that redact, and the code actions that offer them."""

import asyncio
import re
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

from lsprotocol import types

from foreword.errors import ForewordError
from foreword.lsp.applying import Change
from foreword.lsp.documents import Document
from foreword.lsp.progress import Progress
from foreword.lsp.server import Server, span_of
from foreword.redaction.findings import Span, Verdict, apply
from foreword.redaction.kinds import Style

if TYPE_CHECKING:
    from foreword.redaction.planning import Plan

POSTCODES, PERSONAL = "foreword.redactPostcodes", "foreword.redactPersonalData"

_NAMED_LINES = 30
_UNASKED_LENGTH = 1_000_000  # In a longer document, a pause of the cursor is not looked into.
_DIGIT = re.compile(r"\d")
_LONG_SEARCH = 0.5  # seconds
# Editors' names for the formats that only a name tells.
_FORMATS = ("csv", "tsv", "json", "jsonl", "html", "xml")


def register(server: Server) -> None:
    commands = Commands(server)
    server.code_action_sources.append(commands.code_actions)

    @server.command(POSTCODES)
    async def redact_postcodes(*arguments: Any) -> dict[str, int]:
        return await commands.run(arguments, is_personal=False)

    @server.command(PERSONAL)
    async def redact_personal_data(*arguments: Any) -> dict[str, int]:
        return await commands.run(arguments, is_personal=True)


class Commands:
    def __init__(self, server: Server) -> None:
        self._server = server
        # For each document, the version last searched and where its postcodes were.
        self._searched: WeakKeyDictionary[Document, tuple[int, list[Span]]] = WeakKeyDictionary()

    async def code_actions(
        self, document: Document, params: types.CodeActionParams
    ) -> list[types.CodeAction]:
        """Unasked, they are offered only on a postcode, so that no light bulb stays lit."""
        unasked = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        start, end = document.span(params.range)
        if unasked and (document.length > _UNASKED_LENGTH or not _has_digit(document, start, end)):
            return []
        postcodes = await self._postcodes(document)
        here = any(first < end and start < last for first, last in postcodes)
        if unasked and not here:
            return []
        selection = (document.uri, params.range)
        offers = (
            (here and start < end, "postcodes in the selection", POSTCODES, selection),
            (postcodes, "postcodes in this file", POSTCODES, selection[:1]),
            (start < end, "personal data in the selection", PERSONAL, selection),
            (document.length, "personal data in this file", PERSONAL, selection[:1]),
        )
        return [_action(f"Redact {what}", name, on) for fits, what, name, on in offers if fits]

    async def run(self, arguments: Sequence[Any], is_personal: bool) -> dict[str, int]:
        try:
            return {"redacted": await self._redact(*_target(self._server, arguments), is_personal)}
        except ForewordError as error:
            self._server.tell(str(error), types.MessageType.Warning)
            return {"redacted": 0}

    async def _redact(self, document: Document, selections: list[Span], is_personal: bool) -> int:
        """Redact the document or parts of it, tell the user, and give the number redacted."""
        from foreword.redaction import report

        kinds = self._server.settings.redaction_kinds if is_personal else ("postcode",)
        what = "personal data" if is_personal else "postcodes"
        where = document.name or "this file"
        if selections:
            where = f"the {len(selections):,} selections" if selections[1:] else "the selection"
        change = Change(self._server, document)
        plan = await self._plan(document, kinds, selections)
        sentences = [f"No {what} {'found ' * is_personal}in {where}."]
        if plan.redacted:
            tally = report.tally(plan.redacted)
            preview = f"Redact {tally}" if is_personal and change.can_preview else ""
            await change.apply(plan.replacements, f"Redact {what}", preview)
            if not await change.is_confirmed(bool(preview)):
                raise ForewordError(f"The editor has not confirmed the edit; look for the {tally}.")
            if change.current_text not in (change.text, apply(change.text, plan.replacements)):
                # A new search cannot tell: it misses a name once the title that marked it is gone.
                left, offered = change.left_out()
                if preview and left:
                    raise ForewordError(
                        f"Redacted only a part: you left out {left:,} of the {offered:,} changes,"
                        " so personal data remains."
                    )
                await self._require_gone(document, change, kinds, len(plan.redacted), what)
            sentences = [f"Redacted {tally} in {where}."]
        remains = report.remains(change.text, plan, True, _NAMED_LINES)
        sentences += (f"{sentence[0].upper()}{sentence[1:]}." for sentence in remains)
        sentences += [report.caveat(kinds)] * is_personal
        needs_look = plan.unread or any(one.verdict is Verdict.DOUBTFUL for one in plan.left)
        level = types.MessageType.Warning if needs_look else types.MessageType.Info
        self._server.tell(" ".join(sentences), level)
        return len(plan.redacted)

    async def _require_gone(
        self, document: Document, change: Change, kinds: Collection[str], count: int, what: str
    ) -> None:
        """The text is not what was planned, because the user typed."""
        old, text, extension = change.text, change.current_text, _extension(document)

        def remaining() -> int:
            from foreword.redaction.planning import Redactor

            redactor = Redactor(kinds)
            before, now = (redactor.read(one, extension) for one in (old, text))
            return len(redactor.plan(now).redacted) - len(redactor.plan(before).redacted) + count

        if await asyncio.to_thread(remaining) > 0:
            remain = "remains" if what == "personal data" else "remain"
            raise ForewordError(f"The text is not as planned, and {what} {remain}. Redact again.")

    async def _postcodes(self, document: Document) -> list[Span]:
        version = document.version
        if self._searched.get(document, (None,))[0] != version:
            plan = await self._plan(document, ("postcode",), [])
            self._searched[document] = version, [(one.start, one.end) for one in plan.redacted]
        return self._searched[document][1]

    async def _plan(
        self, document: Document, kinds: Collection[str], selections: list[Span]
    ) -> "Plan":
        """On a thread, so that typing goes on. The whole text is context for the selections."""
        style = cast(Style, self._server.settings.redaction_style)
        text, extension = document.text, _extension(document)

        def search() -> "Plan":
            from foreword.redaction.planning import Redactor  # It would delay the server's start.

            redactor = Redactor(kinds, style)
            return redactor.plan(redactor.read(text, extension), selections or None)

        progress = Progress(self._server, "Searching for what to redact")
        slow = asyncio.get_running_loop().call_later(_LONG_SEARCH, progress.begin)
        try:
            return await asyncio.to_thread(search)
        finally:
            slow.cancel()
            await progress.end()


def _has_digit(document: Document, start: int, end: int) -> bool:
    """A quick look, since the cursor pauses all the time and nearly always far from a postcode."""
    return _DIGIT.search(document.text, max(start - 8, 0), end + 8) is not None


def _extension(document: Document) -> str:
    language = document.language_id.lower()
    return language if language in _FORMATS else PurePosixPath(document.name).suffix[1:]


def _target(server: Server, arguments: Sequence[Any]) -> tuple[Document, list[Span]]:
    """The document and the selections that the command's arguments name."""
    uri = arguments[0] if arguments else None
    document = server.last_used if uri is None else server.use(str(uri))
    if document is None:
        raise ForewordError("Nothing was redacted: open the file in the editor first.")
    ranges = [
        one for given in arguments[1:] for one in (given if isinstance(given, list) else [given])
    ]
    try:
        spans = [span_of(document, where) for where in ranges if where is not None]
    except (KeyError, TypeError):
        raise ForewordError("Redacting takes a URI and, optionally, ranges.") from None
    selections: list[Span] = []
    for start, end in sorted(spans):
        if start < end and (not selections or end > selections[-1][1]):
            selections.append((start, end))
    return document, selections


def _action(title: str, command: str, arguments: Sequence[Any]) -> types.CodeAction:
    call = types.Command(title=title, command=command, arguments=list(arguments))
    return types.CodeAction(title, kind=types.CodeActionKind.RefactorRewrite, command=call)
