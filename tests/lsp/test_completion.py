import subprocess
import sys

import pytest
from lsprotocol import types

from lsp_session import eventually, position_after, session


async def labels(editor, at, uri="untitled:draft"):
    return [item.label for item in await editor.complete(at, uri)]


async def ghost_text(editor, at):
    context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
    params = types.InlineCompletionParams(
        context, types.TextDocumentIdentifier("untitled:draft"), at
    )
    return list(await editor.client.text_document_inline_completion_async(params))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_an_item_replaces_the_typed_letters_and_nothing_else(encoding):
    async with session(encoding=encoding) as editor:
        head = "Page one\f\u2028.\r\n\r\n😀 Большое "
        start = editor.open(head + "$0 всем")
        editor.edit(start, start, "спаси")
        end = position_after(head + "спаси", encoding)
        items = await editor.complete(end)
        assert items[0].text_edit == types.TextEdit(types.Range(start, end), "спасибо")
        assert sorted(items, key=lambda item: item.sort_text) == items
        assert all(item.filter_text.startswith("спаси") for item in items)


async def test_ghost_text_and_its_settings():
    async with session() as editor:
        assert editor.result.capabilities.inline_completion_provider
        at = editor.open("Thank you very m")
        [item] = await ghost_text(editor, at)
        assert (item.insert_text, item.range.start.character) == ("much", 15)
        editor.configure({"ghostText": {"threshold": 1}})

        async def is_gone():
            return await ghost_text(editor, at) == []

        await eventually(is_gone)


@pytest.mark.parametrize(("options", "text"), [({}, "much"), ({"trailingSpace": True}, "much ")])
async def test_the_trailing_space(options, text):
    async with session(options={"prediction": options}) as editor:
        at = editor.open("Thank you very m")
        [first, *_], [ghost] = await editor.complete(at), await ghost_text(editor, at)
        assert (first.label, first.text_edit.new_text, ghost.insert_text) == ("much", text, text)


async def test_the_middle_of_a_word_is_inserted():
    async with session() as editor:
        at = editor.open("For more inf$0tion")
        [first, *_] = await editor.complete(at)
        assert first.label == "information"
        assert first.text_edit == types.TextEdit(types.Range(types.Position(0, 9), at), "informa")


async def test_a_finished_word_gets_a_list_only_when_it_is_asked_for():
    async with session(name="Eglot") as editor:
        at = editor.open("I drink te")
        assert "tea" in await labels(editor, at)
        editor.edit(at, at, "a")
        at = position_after("I drink tea")
        assert await labels(editor, at) == []
        assert "team" in await labels(editor, at)


@pytest.mark.parametrize("options", [{"enabled": False}, {"blockedWords": ["much"]}])
async def test_prediction_settings(options):
    async with session(options={"prediction": options}) as editor:
        assert "much" not in await labels(editor, editor.open("Thank you very "))


async def test_positions_out_of_range_unopened_documents_and_lone_surrogates():
    async with session() as editor:
        editor.open("\ud800 Thank you very m")
        [item, *_] = await editor.complete(types.Position(7, 900))
        assert item.text_edit.range == types.Range(types.Position(0, 17), types.Position(0, 18))
        assert await editor.complete(types.Position(0, 0), "untitled:other") == []


async def test_the_users_own_model_and_a_bad_one(tmp_path):
    (tmp_path / "corpus.log").write_text("the cat sat on the zorblax\n" * 5)
    build = [sys.executable, "-c", "from foreword_builder.cli.main import main; main()", "build"]
    subprocess.run([*build, "corpus.log", "-o", "own.msgpack"], cwd=tmp_path, check=True)
    (tmp_path / "empty.msgpack").touch()
    async with session([tmp_path], {"models": ["own.msgpack"]}) as editor:
        at = editor.open("The cat sat on the ")
        assert (await labels(editor, at))[0] == "zorblax"
        (tmp_path / "own.msgpack").write_bytes(b"overwritten while in use")
        assert await labels(editor, editor.open("A zo")) == ["zorblax"]

        editor.configure({"models": ["empty.msgpack"]})
        [message] = await eventually(lambda: editor.messages)
        assert "empty.msgpack: the file is empty" in message
        assert "much" in await labels(editor, editor.open("Thank you very "))


async def test_the_workspace_is_learnt_and_forgotten(tmp_path):
    (tmp_path / ".gitignore").write_text("private.md\n")
    (tmp_path / "private.md").write_text("Ask Zorbprivate. Ask Zorbprivate.")
    (tmp_path / "team.md").write_text("Ask Zorblax. Ask Zorblax.")
    own = tmp_path / "own.md"
    own.write_text("Ask Zorbown. Ask Zorbown.")
    async with session([tmp_path]) as editor:
        at = editor.open("Ask Zorb", own.as_uri(), "markdown")

        async def offered(*words):
            return tuple(await labels(editor, at, own.as_uri())) == words

        await eventually(lambda: offered("Zorblax"))
        editor.configure({"prediction": {"workspace": False}})
        await eventually(offered)
        editor.configure({"prediction": {"workspace": True}})
        await eventually(lambda: offered("Zorblax"))
        (tmp_path / "team.md").unlink()
        await eventually(offered)
