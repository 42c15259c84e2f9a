import ast
import asyncio
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types

from foreword.lsp.documents import Document
from lsp_session import capabilities, eventually, session

COMMAND, PERSONAL = "foreword.redactPostcodes", "foreword.redactPersonalData"
URI = "untitled:draft"
START = types.Position(0, 0)


def between(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


class Editor:
    """Applies the server's edits, and reports them back as an editor does."""

    def __init__(self):
        self.requests = []
        self.answer = self.apply

    def prepare(self, client):
        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params):
            self.requests.append(params.edit)
            if params.edit.changes:
                edits = params.edit.changes[URI]
            else:
                (change,) = params.edit.document_changes
                assert change.text_document.version == self.session.version
                edits = change.edits
            return types.ApplyWorkspaceEditResult(applied=self.answer(edits))

    def open(self, text, language="log"):
        self.session.open(text, language=language)
        self.document = Document(URI, text, encoding=self.session.encoding)

    def apply(self, edits):
        for edit in reversed(edits):
            ends = (edit.range.start, edit.range.end)
            self.document.replace(tuple((at.line, at.character) for at in ends), edit.new_text)
        self.session.edit(START, types.Position(10**6, 0), self.document.text)
        return True

    async def redact(self, *arguments, command=COMMAND):
        """What the user is told."""
        told = len(self.session.messages)
        await self.session.execute(command, *arguments)
        (message,) = await eventually(lambda: self.session.messages[told:])
        return message.removeprefix("Foreword: ")

    async def actions(self, where, kind=types.CodeActionTriggerKind.Invoked, command=COMMAND):
        context = types.CodeActionContext([], trigger_kind=kind)
        params = types.CodeActionParams(types.TextDocumentIdentifier(URI), where, context)
        actions = await self.session.client.text_document_code_action_async(params)
        # lsprotocol's client side turns an action's command into a string.
        commands = (ast.literal_eval(action.command) for action in actions)
        return {one["title"]: one["arguments"] for one in commands if one["command"] == command}


@asynccontextmanager
async def editing(**options):
    editor = Editor()
    async with session(prepare=editor.prepare, **options) as editor.session:
        yield editor


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_one_edit_redacts_the_file(encoding):
    async with editing(encoding=encoding) as editor:
        editor.open("\f😀 ж \ud83d N1 9GU, E1\r\n4NS\u2028😀 g128qq\r\nM1 8GB laptop")
        told = await editor.redact(URI)
        assert told == "Redacted 3 postcodes in draft. Left 1 look-alike on line 2."
        assert editor.document.text == "\f😀 ж \ud83d N1, E1\u2028😀 g12\r\nM1 8GB laptop"
        assert (await editor.redact()).startswith("No postcodes in draft.")
        assert len(editor.requests) == 1


async def test_code_actions():
    whole, part = "Redact postcodes in this file", "Redact postcodes in the selection"
    unasked = types.CodeActionTriggerKind.Automatic
    async with editing(options={"redaction": {"style": "full"}}) as editor:
        editor.open("Nothing here.\nN1 9GU or E1 4NS\n")
        assert list(await editor.actions(between(0, 0, 7))) == [whole]
        assert list(await editor.actions(between(0, 3, 3), unasked)) == []
        assert list(await editor.actions(between(1, 3, 3), unasked)) == [whole]

        offered = await editor.actions(between(1, 7, 12))
        assert list(offered) == [part, whole]
        told = await editor.redact(*offered[part])
        assert told == "Redacted 1 postcode in the selection."
        assert editor.document.text == "Nothing here.\nN1 9GU or [postcode]\n"

        await editor.redact(*offered[whole])
        assert editor.document.text == "Nothing here.\n[postcode] or [postcode]\n"
        assert await editor.actions(between(0, 0, 0)) == {}


async def test_failures_are_told():
    async with editing() as editor:
        assert "open the file" in await editor.redact()
        editor.open("N1 9GU")
        assert "open the file" in await editor.redact("file:///unopened.txt")
        assert "range" in await editor.redact(URI, "everything")
        editor.answer = lambda change: False
        assert (
            await editor.redact(URI) == "Nothing was redacted, because the editor refused the edit."
        )


async def test_an_editor_that_skips_an_old_edit_is_not_believed():
    able = capabilities()
    able.workspace.workspace_edit = None
    async with editing(able=able) as editor:

        def skip(change):  # As Neovim does, which reports typing a little later.
            asyncio.get_running_loop().call_later(0.1, editor.session.edit, START, START, "To ")
            return True

        editor.open("N1 9GU")
        assert await editor.redact(URI) == "Redacted 1 postcode in draft."
        editor.open("N1 9GU")
        editor.answer = skip
        assert "postcodes remain" in await editor.redact(URI)


async def test_an_edit_may_be_reported_in_pieces():
    able = capabilities()
    able.workspace.workspace_edit = None
    async with editing(able=able, name="Neovim") as editor:

        def in_pieces(edits):
            asyncio.get_running_loop().call_later(0.1, editor.apply, edits[:1])
            return editor.apply(edits[1:])

        editor.open("N1 9GU or E1 4NS")
        editor.answer = in_pieces
        assert await editor.redact(URI) == "Redacted 2 postcodes in draft."


async def test_many_postcodes_take_few_edits_and_give_way_to_typing():
    async with editing() as editor:
        editor.open("é N1-9GU, " * 30_000 + "\nand so on.")
        redacting = asyncio.ensure_future(editor.redact(URI))
        await asyncio.sleep(0)
        unasked = types.CodeActionTriggerKind.Automatic
        await editor.actions(between(1, 9, 9), unasked)  # Answered while the search goes on.
        editor.session.edit(START, START, "")
        assert await redacting == "Nothing was redacted, because the text changed. Try again."
        assert editor.requests == []

        assert await editor.redact(URI) == "Redacted 30,000 postcodes in draft."
        assert editor.document.text == "é N1, " * 30_000 + "\nand so on."
        assert len(editor.requests[0].document_changes[0].edits) < 600


async def test_every_selection_counts():
    async with editing() as editor:
        editor.open("N1 9GU a\nE1 4NS b\nG12 8QQ c\n")
        told = await editor.redact(URI, between(2, 0, 7), between(1, 2, 2), between(0, 0, 6))
        assert told == "Redacted 2 postcodes in the 2 selections."
        assert editor.document.text == "N1 a\nE1 4NS b\nG12 c\n"


async def test_the_language_tells_a_table():
    async with editing() as editor:
        editor.open("code\nLS6\n1AN\n", "csv")
        assert await editor.redact() == "No postcodes in draft. Left 1 possible postcode on line 2."


@pytest.mark.parametrize(("client", "has_versions"), [("Neovim", True), ("Kate", False)])
async def test_the_edit_has_the_form_that_the_editor_takes(client, has_versions):
    able = capabilities()
    able.workspace.workspace_edit = None
    async with editing(able=able, name=client) as editor:
        editor.open("N1 9GU")
        assert await editor.redact() == "Redacted 1 postcode in draft."
        (edit,) = editor.requests
        assert (bool(edit.document_changes), bool(edit.changes)) == (has_versions, not has_versions)


LETTER = "Dear Mr Lee,\nring 020 7946 0000 about N1 9GU.\n"


async def test_personal_data_goes_in_one_edit():
    async with editing() as editor:
        editor.open(LETTER)
        offered = await editor.actions(between(0, 0, 0), command=PERSONAL)
        told = await editor.redact(*offered["Redact personal data in this file"], command=PERSONAL)
        assert told.startswith(
            "Redacted 1 postcode, 1 name and 1 phone number in draft. Names that"
        )
        assert editor.document.text == "Dear Mr [name 1],\nring [phone 1] about N1.\n"
        (edit,) = editor.requests
        assert not edit.change_annotations


async def test_a_setting_chooses_the_kinds():
    async with editing(options={"redaction": {"kinds": ["phone"]}}) as editor:
        editor.open(LETTER)
        told = await editor.redact(command=PERSONAL)
        assert told == "Redacted 1 phone number in draft. Names were not looked for."
        assert editor.document.text == LETTER.replace("020 7946 0000", "[phone 1]")


async def test_an_editor_that_can_asks_first_and_a_part_is_not_called_the_whole():
    able = capabilities()
    able.workspace.workspace_edit.change_annotation_support = (
        types.ChangeAnnotationsSupportOptions()
    )
    async with editing(able=able) as editor:
        editor.open(LETTER)
        editor.answer = lambda edits: False
        assert "not accepted" in await editor.redact(command=PERSONAL)
        (annotation,) = editor.requests[0].change_annotations.values()
        assert annotation.needs_confirmation

        editor.answer = lambda edits: editor.apply(edits[1:])
        assert "personal data remains" in await editor.redact(command=PERSONAL)
        editor.answer = editor.apply
        assert (await editor.redact(command=PERSONAL)).startswith("Redacted 1 name in draft.")

        editor.open("Dear Mr Okafor,\nOkafor is a fine name.\n")
        editor.answer = lambda edits: editor.apply(edits[:1])
        assert "left out 1 of the 2 changes" in await editor.redact(command=PERSONAL)
        assert editor.document.text == "Dear Mr [name 1],\nOkafor is a fine name.\n"
