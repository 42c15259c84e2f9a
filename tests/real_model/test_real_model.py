"""Downloads the real large model and types with it: `make test-large`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types

from lsp_session import position_after, session

TEXTS = Path(__file__).parents[1] / "prediction" / "texts" / "en"
PROGRAMS = Path(sys.executable).parent


@pytest.fixture(scope="module")
def data_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    command = [PROGRAMS / "foreword", "large-model", "install"]
    subprocess.run(command, env=os.environ | {"XDG_DATA_HOME": str(folder)}, check=True)
    return folder


@pytest.fixture(autouse=True)
def installed(private_data, data_home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(data_home))


async def test_typing_gets_words_that_need_the_whole_sentence_and_a_phrase():
    text = "The doctor listened to my chest, and told me to take a deep "
    options = {"largeModel": {"wait": 60_000}, "prediction": {"trailingSpace": True}}
    async with session(options=options) as editor:
        editor.open("")
        for length, key in enumerate(text):
            editor.edit(*[position_after(text[:length])] * 2, key)
            items = await editor.complete(position_after(text[: length + 1]))
        assert items[0].label == "breath"

        params = types.InlineCompletionParams(
            types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic),
            types.TextDocumentIdentifier("untitled:draft"),
            editor.open("We shop on four days: Monday, Tuesday, Wed"),
        )
        [ghost] = await editor.client.text_document_inline_completion_async(params)
        assert ghost.insert_text.startswith("Wednesday")
        params.position = editor.open("If you have any questions, please do not hes")
        [ghost] = await editor.client.text_document_inline_completion_async(params)
        assert ghost.insert_text.startswith("hesitate to contact")


def test_it_gets_many_more_words_right():
    def top1(*options):
        command = [PROGRAMS / "foreword-model", "evaluate", "--json", "--words", "600", *options]
        return json.loads(subprocess.check_output([*command, TEXTS]))[0]["top1"]

    assert top1("--large") > 1.25 * top1()
