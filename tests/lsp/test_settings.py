import pytest

from foreword.lsp.settings import Settings, read_settings
from lsp_session import eventually, session


@pytest.mark.parametrize(
    "given",
    [
        {"ghostText": {"threshold": 0.9}},
        {"ghostText.threshold": 0.9},
        {"foreword": {"ghostText": {"threshold": 0.9}, "prediction": [], "models": {}}},
        {"foreword.ghostText.threshold": 0.9, "path": "/bin/foreword"},
    ],
)
def test_keys_may_be_nested_or_dotted(given):
    assert read_settings(given) == (Settings(ghost_text_threshold=0.9), [])


def test_a_later_layer_wins():
    settings, _ = read_settings({"exclude": ["a"], "models": ["m"]}, {"exclude": []})
    assert settings == Settings(models=("m",))


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"models": "my.msgpack"}, "foreword.models must be a list of strings"),
        ({"ghostText": {"threshold": True}}, "must be a number from 0 to 1"),
        ({"redaction": {"style": {"a": 1}}}, 'must be "outward" or "full"'),
        ({"model": ["a"]}, "foreword.model is not a setting"),
        ("text", "must be an object"),
    ],
)
def test_a_bad_value_leaves_the_default(given, fault):
    settings, [message] = read_settings(given)
    assert settings == Settings()
    assert fault in message


async def test_a_bad_setting_is_reported_once():
    async with session(options={"exclude": 3}) as editor:
        editor.configure({"exclude": 3, "models": 4})
        await eventually(lambda: len(editor.messages) > 1)
        assert editor.messages == [
            "Foreword: foreword.exclude must be a list of strings; using the default, [].",
            "Foreword: foreword.models must be a list of strings; using the default, [].",
        ]
