"""Drives the real server process, as an editor would."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import ClientServerConfig

SERVER = [sys.executable, "-m", "foreword", "serve"]
CURSOR = "$0"


def capabilities(encoding="utf-16"):
    return types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        window=types.WindowClientCapabilities(
            work_done_progress=True, show_document=types.ShowDocumentClientCapabilities(True)
        ),
        workspace=types.WorkspaceClientCapabilities(
            apply_edit=True,
            configuration=True,
            workspace_folders=True,
            workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=True),
        ),
        text_document=types.TextDocumentClientCapabilities(
            completion=types.CompletionClientCapabilities(),
            inline_completion=types.InlineCompletionClientCapabilities(),
        ),
    )


def position_after(text, encoding="utf-16"):
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    codec, unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[
        encoding
    ]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // unit)


class Session:
    """`client` is pytest-lsp's client, for anything not covered here."""

    def __init__(self, client, result, encoding):
        self.client, self.result, self.encoding = client, result, encoding
        self.version = 1

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    def open(self, text, uri="untitled:draft", language="plaintext"):
        """Open `text`. Gives the position of `$0` in it, or of its end."""
        item = types.TextDocumentItem(uri, language, self.version, text.replace(CURSOR, ""))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return position_after(text.partition(CURSOR)[0], self.encoding)

    def edit(self, start, end, text, uri="untitled:draft"):
        self.version += 1
        change = types.TextDocumentContentChangePartial(types.Range(start, end), text)
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def configure(self, settings):
        self.client.set_configuration(settings, section="foreword")
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    async def complete(self, position, uri="untitled:draft"):
        params = types.CompletionParams(types.TextDocumentIdentifier(uri), position)
        return list((await self.client.text_document_completion_async(params)).items)

    async def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command=command, arguments=list(arguments))
        return await self.client.workspace_execute_command_async(params)


async def eventually(check, seconds=30):
    """Poll `check`, plain or async, until it gives something true."""
    async with asyncio.timeout(seconds):
        while True:
            found = check()
            if found := (await found if asyncio.iscoroutine(found) else found):
                return found
            await asyncio.sleep(0.02)


@asynccontextmanager
async def session(folders=(), options=None, encoding="utf-16", able=None, name=None, prepare=None):
    """A running, initialised server. `prepare(client)` may add handlers first."""
    client = await ClientServerConfig(SERVER, server_env=dict(os.environ)).start()
    try:
        if prepare:
            prepare(client)
        result = await client.initialize_session(
            types.InitializeParams(
                capabilities=able or capabilities(encoding),
                client_info=types.ClientInfo(name) if name else None,
                workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders]
                or None,
                initialization_options=options,
            )
        )
        yield Session(client, result, encoding)
    finally:
        await client.shutdown_session()
        await client.stop()
