import os
import sys

import pytest

import tiny_transformer
from mock_hub import Hub


@pytest.fixture
def hub(tmp_path_factory, monkeypatch):
    """A hub that holds the tiny model, which every process started from now on takes as pinned."""
    folder = tmp_path_factory.mktemp("published")
    hub = Hub(tiny_transformer.publish(folder), folder)
    hub.startup = tmp_path_factory.mktemp("startup") / "sitecustomize.py"
    hub.startup.write_text(
        "from foreword.large_model import release\n"
        "from foreword.large_model.release import Config, File, Release\n"
        f"release.RELEASE = {hub.release!r}\n"
    )
    sources = [os.path.dirname(os.path.dirname(sys.modules["foreword"].__file__))]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(hub.startup.parent), *sources]))
    for name in [name for name in os.environ if name.startswith(("HF_", "ORT_", "PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield hub
    hub.close()
