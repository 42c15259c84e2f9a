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


def test_each_language_starts_the_extension_and_keeps_its_keys():
    source = (EXTENSION / "src/prose.ts").read_text(encoding="utf-8")
    languages = re.findall(r'"(.+?)"', re.search(r"LANGUAGES = \[(.*?)\]", source, re.DOTALL)[1])
    assert MANIFEST["activationEvents"] == [f"onLanguage:{language}" for language in languages]
    defaults = MANIFEST["contributes"]["configurationDefaults"]
    for language in set(languages) - {"html"}:
        assert defaults[f"[{language}]"]["editor.suggest.selectionMode"] == "never"
