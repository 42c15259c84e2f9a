from contextlib import ExitStack, closing

import pytest

from editors.rig import environment
from editors.steps import make_workspace

pytest.register_assert_rewrite("editors.promises")


@pytest.fixture
def launch(tmp_path):
    """Starts an editor on a new workspace, with a home of its own."""
    with ExitStack() as stack:

        def start(kind, *options, server=True, python=True):
            env = environment(tmp_path / "home", server=server, python=python)
            return stack.enter_context(closing(kind(make_workspace(tmp_path), env, *options)))

        yield start
