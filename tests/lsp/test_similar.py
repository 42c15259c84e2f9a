"""Similar documents and background indexing, through the real server and its real worker."""

import ast
import asyncio
import os
import subprocess
import sys

import psutil
import pytest
from lsprotocol import types

from foreword.workspace.cache import cache_folder
from lsp_session import eventually, session
from notes import BREAD, CAKE, CATS, KITTENS, STARS, made_up_word, write
from processes import has_ended

START = types.Position(0, 0)
END = types.Position(999, 0)


@pytest.fixture
def folder(tmp_path):
    files = {"cats.md": CATS, "pets/kittens.md": f"# Kittens\n\n{KITTENS}", "bread.txt": BREAD}
    return write(tmp_path / "my notes #1 100% é", files)


async def similar(editor, path, *more):
    found = await editor.execute("foreword.findSimilar", path.as_uri(), *more)
    return [match["uri"].rpartition("/")[2] for match in found]


async def actions(editor, uri, end=START, trigger=types.CodeActionTriggerKind.Invoked):
    context = types.CodeActionContext([], trigger_kind=trigger)
    params = types.CodeActionParams(
        types.TextDocumentIdentifier(uri), types.Range(START, end), context
    )
    offered = await editor.client.text_document_code_action_async(params)
    return [action for action in offered if not action.title.startswith("Redact")]


def workers(editor):
    return psutil.Process(editor.client._server.pid).children(recursive=True)


def progress(editor):
    return [
        report.kind for reports in editor.client.progress_reports.values() for report in reports
    ]


def cached():
    return b"".join(path.read_bytes() for path in cache_folder().glob("*.index"))


async def test_the_command_and_the_code_actions(folder):
    cats, kittens = (folder / "cats.md").as_uri(), (folder / "pets/kittens.md").as_uri()
    async with session([folder]) as editor:
        await eventually(lambda: "end" in progress(editor))
        assert progress(editor)[0] == "begin"

        [match] = await editor.execute("foreword.findSimilar", cats)  # It need not be open.
        assert (match["uri"], match["title"]) == (kittens, "Kittens")
        assert {"kitten", "barn"} & set(match["terms"])

        editor.open(CATS, cats)
        assert await actions(editor, cats, trigger=types.CodeActionTriggerKind.Automatic) == []
        [action] = await actions(editor, cats)
        assert action.title == f"Similar: Kittens (pets/kittens.md), {match['score']:.0%}"
        # lsprotocol's client side takes any action with a command for a bare command.
        command = ast.literal_eval(action.command)
        await editor.execute(command["command"], *command["arguments"])
        assert [shown.uri for shown in editor.client.shown_documents] == [kittens]

        assert await editor.execute("foreword.findSimilar") == [match]
        assert editor.messages == [f"Foreword: {action.title}"]

        editor.open(f"    {BREAD}\n\n{CATS}")
        [action] = await actions(editor, "untitled:draft", end=types.Position(1, 0))
        assert action.title == "Similar: bread (bread.txt), 100%"

        editor.open(STARS)
        assert [a.title for a in await actions(editor, "untitled:draft")] == [
            "No similar documents"
        ]
        assert await editor.execute("foreword.findSimilar", "untitled:draft") == []
        assert editor.messages[-1] == "Foreword: No similar documents."

        for uri in ("untitled:other", "file:///c%3A/Users/nobody/a%20b.md", "", folder.as_uri()):
            assert await editor.execute("foreword.findSimilar", uri) == []
            assert "not open" in editor.messages[-1]


async def test_changes_are_noticed_though_the_editor_reports_none(folder):
    bread = folder / "bread.txt"
    async with session([folder]) as editor:
        assert await similar(editor, bread) == []
        write(folder, {"new/cake.md": CAKE})
        assert await similar(editor, bread) == ["cake.md"]
        (folder / "new/cake.md").rename(folder / "sponge.md")
        assert await similar(editor, bread) == ["sponge.md"]
        write(folder, {".gitignore": "sponge.md"})
        assert await similar(editor, bread) == []
        (folder / ".gitignore").unlink()
        await eventually(lambda: b"sugar" in cached())
        write(folder, {"sponge.md": STARS})
        await eventually(lambda: b"galaxies" in cached())
        assert b"sugar" not in cached()
        assert await similar(editor, bread) == []


async def test_unsaved_text_counts_but_is_not_stored(folder):
    cats, bread = folder / "cats.md", folder / "bread.txt"
    async with session([folder]) as editor:
        editor.open(CATS, cats.as_uri())
        editor.edit(START, END, CAKE, cats.as_uri())
        assert await similar(editor, cats) == ["bread.txt"]
        assert await similar(editor, bread) == ["cats.md"]
        assert await similar(editor, folder / "pets/kittens.md") == []
        write(folder, {"stars.md": STARS})
        await eventually(lambda: b"galaxies" in cached())
        assert b"sugar" not in cached()

        closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(cats.as_uri()))
        editor.client.text_document_did_close(closed)
        assert await similar(editor, bread) == []


async def test_folders_come_and_go_and_exclusions_apply(folder, tmp_path):
    other = write(tmp_path / "real", {"cake.md": CAKE, "private/loaf.md": BREAD})
    link = tmp_path / "link"
    link.symlink_to(other)
    bread, added = folder / "bread.txt", [types.WorkspaceFolder(link.as_uri(), "link")]

    def change(editor, added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        params = types.DidChangeWorkspaceFoldersParams(event)
        editor.client.workspace_did_change_workspace_folders(params)

    async with session([folder], {"exclude": ["private/"]}) as editor:
        assert await similar(editor, bread) == []
        change(editor, added, [])
        [match] = await editor.execute("foreword.findSimilar", bread.as_uri())
        assert match["uri"] == (link / "cake.md").as_uri()

        async def both():
            return await similar(editor, bread) == ["loaf.md", "cake.md"]

        editor.configure({"exclude": []})
        await eventually(both)
        change(editor, [], added)
        assert await similar(editor, bread) == []


async def test_with_no_workspace_the_files_own_folder_is_used(folder, monkeypatch):
    write(folder, {"cake.md": CAKE, "home/a.md": CATS, "home/b.md": KITTENS})
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("USERPROFILE", str(folder / "home"))
    own = write(folder.parent / "own", {"a.md": BREAD, "b.md": CAKE, "below/c.md": BREAD})
    async with session([folder / "home"]) as editor:
        editor.open(CATS, (folder / "home/a.md").as_uri())
        assert await similar(editor, folder / "home/a.md") == []
        assert workers(editor) == []
        assert ["too wide" in editor.messages[0], "open a folder" in editor.messages[1]] == [1, 1]
        editor.open(BREAD, (own / "a.md").as_uri())
        assert await similar(editor, own / "a.md") == ["b.md"]


async def test_an_empty_workspace_starts_no_worker(tmp_path):
    async with session([tmp_path]) as editor:
        await asyncio.sleep(0.3)
        assert workers(editor) == []
        write(tmp_path, {"a.md": CATS, "b.md": KITTENS})
        assert await similar(editor, tmp_path / "a.md") == ["b.md"]


async def test_a_killed_worker_is_replaced_and_none_outlives_the_server(folder):
    cats = folder / "cats.md"
    async with session([folder]) as editor:
        editor.open(CAKE, cats.as_uri())
        assert await similar(editor, folder / "bread.txt") == ["cats.md"]
        [first] = workers(editor)
        assert first.nice() > psutil.Process().nice() or psutil.Process().nice() >= 10
        first.kill()
        assert await similar(editor, folder / "bread.txt") == ["cats.md"]
        [second] = workers(editor)
        assert editor.messages == []
    await eventually(lambda: has_ended(second), 5)


async def test_limits_and_a_broken_cache_get_one_message_each(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write(tmp_path, {"file": ""}) / "file"))
    os.truncate(write(folder, {"huge.txt": ""}) / "huge.txt", 50_000_000)
    async with session([folder]) as editor:
        await eventually(lambda: "end" in progress(editor))
        write(folder, {f"many/{n}.md": made_up_word(n) for n in range(300)})
        await eventually(lambda: progress(editor).count("end") == 2)
        assert await similar(editor, folder / "cats.md") == ["kittens.md"]
        size, cache = editor.messages
        assert size == "Foreword: Files over 10 MB are not indexed: huge.txt."
        assert "cannot be written" in cache


def test_the_server_does_not_load_the_workers_code():
    code = "import sys, foreword.lsp.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nltk", "pathspec", "foreword.similarity.index"} & set(loaded)
