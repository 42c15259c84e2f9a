"""The extension's manifest repeats facts that live in the server and in the extension's code."""

import json
import re
from pathlib import Path

from foreword import __version__
from foreword.lsp.settings import KEYS, Settings, read_settings

EXTENSION = Path(__file__).parents[2] / "clients/vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
PROPERTIES = MANIFEST["contributes"]["configuration"]["properties"]


def test_it_describes_every_setting():
    assert set(PROPERTIES) == {f"foreword.{key}" for key in [*KEYS, "path"]}
    assert all(setting["markdownDescription"] for setting in PROPERTIES.values())


def test_its_defaults_are_the_servers_with_a_trailing_space():
    defaults = {key: setting["default"] for key, setting in PROPERTIES.items()}
    assert read_settings(defaults) == (Settings(trailing_space=True), [])


def test_its_version_is_the_servers():
    assert MANIFEST["version"] == __version__


def test_each_language_starts_the_extension():
    source = (EXTENSION / "src/prose.ts").read_text(encoding="utf-8")
    languages = re.findall(r'"(.+?)"', re.search(r"LANGUAGES = \[(.*?)\]", source, re.DOTALL)[1])
    assert MANIFEST["activationEvents"] == [f"onLanguage:{language}" for language in languages]


def test_its_language_defaults_leave_other_providers_their_list():
    defaults = MANIFEST["contributes"]["configurationDefaults"]
    assert "[html]" not in defaults
    changed = {setting for block in defaults.values() for setting in block}
    assert changed == {"editor.wordBasedSuggestions", "editor.snippetSuggestions"}


def test_its_key_bindings_name_only_commands_and_context_keys_that_it_has():
    source = "".join(file.read_text(encoding="utf-8") for file in EXTENSION.glob("src/*.ts"))
    bindings = MANIFEST["contributes"]["keybindings"]
    assert all("foreword." in binding["when"] for binding in bindings)
    for name in re.findall(r"foreword\.\w+", json.dumps(bindings)):
        assert name in source
