import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from editors.rig import environment
from editors.steps import make_workspace

pytest.register_assert_rewrite("editors.promises", "editors.spacing")


def pytest_addoption(parser):
    parser.addoption("--shared", metavar="DIR", help="the folder that holds plugins/neovim.tar.xz")


@pytest.fixture(scope="session")
def plugins(request, tmp_path_factory):
    """A folder with lazy.nvim, blink.cmp, nvim-cmp and cmp-nvim-lsp."""
    shared = request.config.getoption("--shared")
    if not shared:
        pytest.skip("needs Neovim's completion plugins: make test-editors SHARED=DIR")
    folder = tmp_path_factory.mktemp("plugins")
    subprocess.run(["tar", "-xf", Path(shared, "plugins/neovim.tar.xz"), "-C", folder], check=True)
    return folder


@pytest.fixture
def launch(tmp_path):
    """Starts an editor on a new workspace, with a home of its own."""
    with ExitStack() as stack:

        def start(kind, *options, server=True, python=True, under=tmp_path):
            env = environment(under / "home", server=server, python=python)
            return stack.enter_context(closing(kind(make_workspace(under), env, *options)))

        yield start
