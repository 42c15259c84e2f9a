"""Typing with a tiny random model installed, in the real server and the programs."""

import asyncio
import json
import subprocess
import sys

import pytest
from lsprotocol import types

import tiny_transformer
from foreword.large_model import store
from lsp_session import eventually, position_after, session
from processes import has_ended, large_model_workers

UNHURRIED = {"largeModel": {"wait": 60_000}}
TEXT = "We have seen that "


@pytest.fixture
def model(private_data):
    return tiny_transformer.install(private_data)


async def labels(editor, text=TEXT):
    return [item.label for item in await editor.complete(editor.open(text))]


@pytest.fixture
async def bundled():
    async with session(options={"largeModel": {"enabled": False}}) as editor:
        return await labels(editor)


def run(*arguments, program="foreword.cli"):
    command = [sys.executable, "-c", f"from {program}.main import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def predict(*options):
    return [row["word"] for row in json.loads(run("predict", "--json", *options, TEXT).stdout)]


async def test_the_server_and_the_command_agree_and_loading_is_reported(model, bundled):
    async with session(options=UNHURRIED) as editor:
        found = await labels(editor)
        assert found != bundled
        assert [word for word in found if " " not in word][:5] == predict()[:5]
        [reports] = editor.client.progress_reports.values()
        assert reports[0].title == "Loading the large model"
        await eventually(lambda: reports[-1].kind == "end")
    assert predict("--no-large") == bundled


async def test_the_bundled_model_answers_until_it_has_loaded(model, bundled):
    async with session() as editor:
        assert await labels(editor) == bundled

        async def has_changed():
            return await labels(editor) != bundled

        await eventually(has_changed)


async def test_other_languages_do_not_load_it(model):
    async with session(options=UNHURRIED) as editor:
        assert await labels(editor, "Мы купили хлеб и ")
        assert await labels(editor, "Je ne sais pas pourquoi il est parti hier soir, mais je ")
        assert not large_model_workers()
        assert await labels(editor)
        assert large_model_workers()


async def test_a_stuck_model_holds_up_nothing_and_the_next_key_cancels(model, bundled):
    async with session(options=UNHURRIED) as editor:
        await labels(editor, "It ")
        [worker] = large_model_workers()
        worker.suspend()
        try:
            at = editor.open("Thank you very ")
            document = types.TextDocumentIdentifier("untitled:draft")
            context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
            params = types.InlineCompletionParams(context, document, at)
            ghost = asyncio.ensure_future(
                editor.client.text_document_inline_completion_async(params)
            )
            listed = asyncio.ensure_future(editor.complete(at))
            await editor.complete(at, "untitled:other")  # answered after both have been read
            await editor.complete(at, "untitled:other")
            assert not ghost.done()
            editor.edit(at, at, "m")
            assert list(await ghost) == []
            assert (await listed)[0].label == "much"

            editor.configure({"largeModel": {"wait": 30}})
            pending = asyncio.ensure_future(editor.complete(position_after("Thank you very m")))
            await eventually(lambda: editor.open("") and pending.done())
            assert await eventually(lambda: labels(editor)) == bundled
        finally:
            worker.kill()


async def test_it_starts_again_after_a_crash(model):
    async with session(options=UNHURRIED) as editor:
        before = await labels(editor)
        [worker] = large_model_workers()
        worker.kill()
        assert await labels(editor, "Another text, so that ")
        assert await labels(editor) == before


async def test_a_damaged_copy_gives_one_message_and_the_bundled_words(model, bundled):
    with (model / store.WEIGHTS).open("r+b") as weights:
        weights.write(b"damage")
    async with session(options=UNHURRIED) as editor:
        for _ in range(5):
            assert await labels(editor) == bundled
        [message] = editor.messages
        assert "large-model install" in message
    assert "damaged" in run("predict", TEXT).stderr


async def test_switching_it_off_ends_its_process(model, bundled):
    async with session(options=UNHURRIED) as editor:
        await labels(editor)
        [worker] = large_model_workers()
        editor.configure({"largeModel": {"enabled": False}})
        await eventually(lambda: has_ended(worker))
        assert await labels(editor) == bundled


async def test_it_is_unloaded_when_idle_and_comes_back(model, tmp_path, monkeypatch):
    shorter = "import foreword.lsp.large_model as module\nmodule.IDLE = 1\n"
    (tmp_path / "sitecustomize.py").write_text(shorter)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    async with session(options=UNHURRIED) as editor:
        before = await labels(editor)
        await eventually(lambda: not large_model_workers())
        assert await labels(editor) == before


async def test_it_is_offered_until_installed_and_then_used_at_once(hub, bundled):
    async with session(options=UNHURRIED) as editor:

        def offer():
            return editor.client.protocol.send_request_async("foreword/largeModelOffer", {})

        assert await offer() == "install"
        assert await labels(editor) == bundled
        await editor.execute("foreword.installLargeModel")
        assert await labels(editor) != bundled
        assert await offer() is None


async def test_it_is_not_offered_to_someone_who_has_turned_it_off(private_data):
    def prepare(client):
        client.set_configuration({"largeModel": {"enabled": False}}, section="foreword")

    async with session(prepare=prepare) as editor:
        offer = editor.client.protocol.send_request_async("foreword/largeModelOffer", {})
        assert await offer is None


def test_evaluate_uses_it_only_when_asked(private_data, tmp_path):
    (tmp_path / "text.txt").write_text("Thank you very much for all of your help. " * 3)

    def evaluate(*options):
        arguments = "evaluate", "--json", *options, tmp_path / "text.txt"
        return run(*arguments, program="foreword_builder.cli")

    assert "not installed" in evaluate("--large").stderr
    without = json.loads(evaluate().stdout)
    tiny_transformer.install(private_data)
    assert json.loads(evaluate().stdout) == without != json.loads(evaluate("--large").stdout)
