import pytest
from lsprotocol import types

from foreword.lsp.clients import invites_list, trigger_characters


@pytest.mark.parametrize(
    "name", ["helix", "Foreword for Neovim", "Foreword for Visual Studio Code"]
)
def test_a_space_opens_the_list_where_enter_is_safe(name):
    assert trigger_characters(types.ClientInfo(name)) == [" ", "'", "’", "-"]


@pytest.mark.parametrize("client", [None, *map(types.ClientInfo, ["Visual Studio Code", "Neovim"])])
def test_other_editors_get_no_triggers(client):
    assert trigger_characters(client) == []


@pytest.mark.parametrize(
    "line",
    ["Hello ", "Hello, ", "Done. ", "- buy ", "In 1961 ", "H", "don'", "don’", "well-", "по-", "é"],
)
def test_the_list_is_invited(line):
    assert invites_list(line)


@pytest.mark.parametrize(
    "line",
    ["", " ", "\t", "-", "- ", "  * ", "12. ", "> - ", "- [ ] ", "Hi  ", "| a | ", "said '", "Hi,"],
)
def test_the_list_is_not_invited(line):
    assert not invites_list(line)
