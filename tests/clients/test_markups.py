"""Each client repeats the server's list of markups, in its editor's own names."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from foreword.text.markup import Markup, is_prose_file, markup_of

CLIENTS = Path(__file__).parents[2] / "clients"
PLAIN_TEXT = {"text", "plaintext"}


def source(path):
    return (CLIENTS / path).read_text(encoding="utf-8")


def strings_in(path, pattern):
    return re.findall(r"""["'](.+?)["']""", re.search(pattern, source(path), re.DOTALL)[1])


def helix_languages():
    languages = tomllib.loads(source("helix/languages.toml"))["language"]
    return [language for language in languages if "foreword" in language["language-servers"]]


def activation_languages():
    events = json.loads(source("vscode/package.json"))["activationEvents"]
    return [
        event.removeprefix("onLanguage:") for event in events if event.startswith("onLanguage:")
    ]


LANGUAGE_IDS = {
    "neovim": lambda: strings_in("neovim/lsp/foreword.lua", r"filetypes = \{(.*?)\}"),
    "helix": lambda: [language["name"] for language in helix_languages()],
    "vscode": lambda: strings_in("vscode/src/prose.ts", r"LANGUAGES = \[(.*?)\]"),
    "vscode-activation": activation_languages,
}
# Helix opens these files under another markup's id, and the server goes by their names.
KNOWN_BY_NAME = {"helix": {markup_of("a.mdx", "markdown")}}


@pytest.mark.parametrize("client", LANGUAGE_IDS)
def test_a_client_serves_every_markup(client):
    served = {markup_of("", language_id) for language_id in LANGUAGE_IDS[client]()}
    assert served | KNOWN_BY_NAME.get(client, set()) == set(Markup)


@pytest.mark.parametrize("client", LANGUAGE_IDS)
def test_the_server_knows_every_language_that_a_client_serves(client):
    plain = {name for name in LANGUAGE_IDS[client]() if markup_of("", name) is Markup.PLAIN}
    assert plain
    assert plain <= PLAIN_TEXT


def test_the_file_types_that_helix_is_taught_are_the_servers():
    for language in helix_languages():
        for extension in language.get("file-types", []):
            assert is_prose_file(f"a.{extension}")
            assert markup_of(f"a.{extension}") is markup_of("", language["name"])


def test_vs_code_serves_the_files_that_it_takes_for_plain_text():
    """It needs an extension for any language but these, and the user may have none."""
    built_in = {Markup.MARKDOWN, Markup.LATEX, Markup.HTML}
    listed = re.search(r"PROSE_EXTENSIONS =.*?([\w|]+\|\w+)", source("vscode/src/prose.ts"), re.S)
    expected = {name for markup in set(Markup) - built_in for name in markup.syntax.extensions}
    assert set(listed[1].split("|")) == expected
