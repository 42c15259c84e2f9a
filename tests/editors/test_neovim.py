import re
import shutil
import subprocess

import pytest

from editors.neovim import PLUGIN, Neovim
from editors.promises import EditorWithPlugin
from editors.rig import INSTALL_PATIENCE, REPOSITORY, SERVER, eventually
from editors.steps import await_ghost, await_text, start_file


@pytest.fixture
def neovim(launch):
    return launch(Neovim)


class TestNeovim(EditorWithPlugin):
    @pytest.fixture
    def editor(self, neovim):
        return neovim


def copy_repository(target):
    """A repository of the working tree's files, for a plugin manager to clone."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=REPOSITORY, encoding="utf-8").split("\0"):
        if (REPOSITORY / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, target / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run(["git", *command], cwd=target, check=True, capture_output=True)
    return target


def test_one_line_of_vim_pack_installs_the_plugin_and_its_server(launch, tmp_path):
    source = copy_repository(tmp_path / "foreword")
    neovim = launch(Neovim, f"vim.pack.add({{ '{source}' }}, {{ confirm = false }})", server=False)
    (neovim.folder / "numpy.py").write_text("raise SystemExit('not the library')")
    start_file(neovim, served=False)
    eventually(neovim.messages, lambda told: "installing the server, once" in told)
    eventually(neovim.messages, re.compile("ready|failed").search, patience=INSTALL_PATIENCE)
    assert "ready" in neovim.messages(), neovim.health()
    await_ghost(neovim)
    assert "is running" in neovim.health()


def test_without_python_it_says_what_to_install(launch):
    neovim = launch(Neovim, server=False, python=False)
    start_file(neovim, served=False)
    eventually(neovim.messages, lambda told: "install Python 3.11 or newer" in told)
    assert "install Python 3.11 or newer" in neovim.health()


def test_a_configured_command_is_used(launch):
    init = f"{PLUGIN}\nvim.lsp.config('foreword', {{ cmd = {{ '{SERVER}', 'serve' }} }})"
    neovim = launch(Neovim, init, server=False, python=False)
    start_file(neovim)
    assert f"Command: {SERVER} serve" in neovim.health()


def test_the_help_tags_are_current(neovim, tmp_path):
    shipped = REPOSITORY / "clients/neovim/doc"
    shutil.copy(shipped / "foreword.txt", tmp_path)
    neovim.nvim.command(f"helptags {tmp_path}")
    assert (tmp_path / "tags").read_text() == (shipped / "tags").read_text()
    neovim.nvim.command("help :Foreword")
    assert neovim.name() == "foreword.txt"


@pytest.mark.parametrize("suffix", [".eml", ".EML", ".typ", ".html", ".qmd", ".Rmd", ".mdx"])
def test_it_helps_in(neovim, suffix):
    start_file(neovim, suffix=suffix)
    await_ghost(neovim)


def test_an_mdx_file_is_served_when_the_plugin_loads_after_it(launch):
    neovim = launch(Neovim, "")
    start_file(neovim, "# Notes\n", ".mdx", served=False)
    neovim.lua(f"{PLUGIN}; vim.cmd.runtime('plugin/foreword.lua')")
    eventually(neovim.is_served)


def test_toggle(neovim):
    start_file(neovim)
    await_ghost(neovim)
    neovim.keys("<Esc>:Foreword toggle<CR>o")
    eventually(neovim.messages, lambda told: "predictions are off" in told)
    neovim.type("Zorvath zhvi")
    assert (neovim.ghost(), neovim.words()) == ("", [])
    neovim.keys("<Esc>:Foreword toggle<CR>")
    start_file(neovim)
    await_ghost(neovim)


@pytest.mark.parametrize("filetype", ["", "markdown"])
def test_unnamed_buffers_are_kept_apart(neovim, filetype):
    for text in ("At WC1E 7HX", "We live at SW1A 1AA"):
        neovim.nvim.command(f"new | set filetype={filetype}")
        neovim.nvim.current.line = text
        eventually(neovim.is_served, bool(filetype))
    neovim.nvim.command("wincmd p")
    neovim.redact()
    await_text(neovim, "At WC1E")
    neovim.nvim.command("wincmd p")
    assert neovim.text() == "We live at SW1A 1AA"
